// Sums and extremes along the rows or down the columns of a block.
#pragma once

#include "kernels/block.hpp"

namespace robsvd::kernels {

// Adds each column to its sum, and widens its lowest and highest values. A NaN shows in the sum alone.
void survey_columns(Block<const double> x, double* sums, double* lowest, double* highest);

// Adds each row's sum of squares to `row_sums` and each column's to `column_sums`. Either may be null.
void add_squares(Block<const double> x, double* row_sums, double* column_sums);

}  // namespace robsvd::kernels
