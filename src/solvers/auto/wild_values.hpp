// Cells that are wild by their own value. Measured in the standard deviation of the rest of its column, tail
// and all, an honest value is seldom beyond 20 whatever the distribution, so here all columns can be pooled.
#pragma once

#include "solvers/auto/factor_model.hpp"

namespace robsvd {

// For each column, the deviation from which a suspect cell is wild. Infinite if none is.
Values wild_cutoffs(std::span<const Suspect> listed, const RowFlags& kept, const Values& second_levels);

}  // namespace robsvd
