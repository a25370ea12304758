// Many cells of a column may be off by about one amount. That can be a fault, such as a code for a missing
// value, or a second level of the column, which belongs to the data.
#pragma once

#include "data/by_column.hpp"
#include "solvers/auto/screen.hpp"

namespace robsvd {

// For each column, the size of the residuals at its second level, or 0 if it has none. A level belongs to the
// data if it is not very far off, or if the rows at such levels leave no clear majority.
Values find_second_levels(const ByColumn<float>& residuals, std::span<const Suspect> listed,
                          const RowFlags& kept, Index cols, Scratch& scratch);

}  // namespace robsvd
