// Orthonormal bases, one vector a row.
#pragma once

#include "base/random.hpp"
#include "linalg/product.hpp"

namespace robsvd {

template <class S>
Mat<S> gaussian(Index rows, Index cols, Random& random);

// Takes from each row of x its part in the span of the orthonormal rows of `basis`.
template <class S>
void project_out(Factor<S> basis, Eigen::Ref<Mat<S>> x);

// Gram-Schmidt on the rows from `first` on; those before are orthonormal already. A row that depends on the
// earlier ones becomes a random direction. Returns the length that each row had left, 0 for such a row.
template <class S>
Values orthonormalize_rows(Eigen::Ref<Mat<S>> rows, Index first, Random& random);

}  // namespace robsvd
