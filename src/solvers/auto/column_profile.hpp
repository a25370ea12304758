// What each column looks like on its own, before there is a model.
#pragma once

#include <vector>

#include "data/source.hpp"

namespace robsvd {

struct ColumnProfiles {
  Values median;  // Zero for a column with no finite cell.
  Values spread;  // A robust standard deviation. Always positive.
  // A column is tied if much of it is one value: flags, counts, an idle sensor. Its noise could then seem to
  // be nothing, and every other value an outlier. So its noise is held up to where a usual departure from
  // that value looks ordinary. A column with a common value other than its median gets a lower floor, and the
  // rest get 0.
  Values least_noise;
  Values step;  // Between its levels, if it has levels.
  std::vector<std::uint8_t> empty;
  std::vector<std::uint8_t> never_negative;
  std::vector<std::uint8_t> departs_alike;  // It is tied, and mostly departs to one other value.
};

// From `sample`, some rows of x, and from all of x for the columns of which a sample says too little.
ColumnProfiles profile_columns(Team& team, const Source<double>& x, const Source<double>& sample);

}  // namespace robsvd
