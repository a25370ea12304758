// One row against a low-rank model.
#pragma once

#include <cstdint>

#include "kernels/block.hpp"

namespace robsvd::kernels {

// Whitened values stop here, so that their squares can be summed.
constexpr double kLargestWhitened = 1e100;

// z = (x - center) * gain. Cells that are not finite become zero and are listed in `holes`. Returns how many.
Index whiten_row(const double* x, const double* center, const double* gain, Index size, double* z,
                 std::int32_t* holes);

struct RowResiduals {
  double squares = 0;   // Of z - scores basis, over the cells whose gain is not zero.
  double largest = 0;   // Of |t|.
  Index above_one = 0;  // How many |t| exceed 1.
};

// t = (z - scores basis) * gain.
RowResiduals row_residuals(const double* z, const double* scores, const Block<const double>& basis,
                           const double* gain, double* t);

// Lists the places where |values| exceeds `bound`, and returns how many there are.
Index find_above(const double* values, Index size, double bound, std::int32_t* places);

}  // namespace robsvd::kernels
