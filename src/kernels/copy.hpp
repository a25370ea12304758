// Bringing a piece of a stored matrix into a block of doubles.
#pragma once

#include "kernels/block.hpp"

namespace robsvd::kernels {

// to = (from - center) * gain, with one center and one gain a column, or to = from if they are null.
void copy(MatrixView<double> from, const double* center, const double* gain, Block<double> to);
void copy(MatrixView<float> from, const double* center, const double* gain, Block<double> to);

}  // namespace robsvd::kernels
