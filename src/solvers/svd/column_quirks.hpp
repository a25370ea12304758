// Patterns in single columns that change no result, but that the user should hear of.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "data/source.hpp"
#include "robsvd/findings.hpp"

namespace robsvd {

struct ColumnQuirks {
  std::map<double, std::vector<Index>> codes;  // Repeated extreme values, and the columns that hold each.
  std::vector<Index> stuck;                    // They vary, but for one long stretch.
  bool suit_logs = false;                      // Most columns are positive and span orders of magnitude.
};

// From a sample of the rows, and of the outlying cells.
template <class T>
ColumnQuirks find_quirks(MatrixView<T> x, std::span<const OutlierCell> outlier_cells, Random& random,
                         Scratch& scratch);

}  // namespace robsvd
