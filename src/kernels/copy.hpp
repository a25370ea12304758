// Bringing a piece of a stored matrix into a block of doubles.
#pragma once

#include "kernels/block.hpp"

namespace robsvd::kernels {

void copy(MatrixView<double> from, Block<double> to);
void copy(MatrixView<float> from, Block<double> to);

// x = (x - center) * gain, with one center and one gain a column.
void shift_and_scale(Block<double> x, const double* center, const double* gain);

}  // namespace robsvd::kernels
