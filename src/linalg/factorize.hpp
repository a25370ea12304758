// Factorisations of matrices that fit in one place.
#pragma once

#include "linalg/types.hpp"

namespace robsvd {

// gram v^H = value v^H for each row v of `vectors`, as with the rows of Vt. Values descend.
template <class S>
struct Eigenpairs {
  Values values;
  Mat<S> vectors;
};

// The `count` largest, from the upper triangle of a Hermitian matrix.
template <class S>
Eigenpairs<S> largest_eigenpairs(Mat<S> gram, Index count);

template <class S>
struct ThinSvd {
  Mat<S> u;
  Values s;
  Mat<S> vt;
};

template <class S>
ThinSvd<S> thin_svd(Mat<S> a);

// The matrix with orthonormal columns that is nearest to a: the solution of the Procrustes problem.
Mat<double> polar_factor(const Mat<double>& a);

}  // namespace robsvd
