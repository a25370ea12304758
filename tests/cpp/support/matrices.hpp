// Matrices with known properties, and measures of them. Nothing here calls the core's linear algebra.
#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "linalg/types.hpp"

namespace robsvd::test {

template <class S = double>
Mat<S> noise(Index rows, Index cols, Random& random);

// U diag(s) Vt for random orthonormal factors.
template <class S = double>
Mat<S> with_singular_values(Index rows, Index cols, const Values& s, Random& random);

struct Spectrum {
  std::string name;
  Values values;
};

// Descending from 1: flat, slowly decaying, graded to 1e-12, repeated in threes, and of rank 3.
std::vector<Spectrum> hard_spectra(Index size);

// The textbook product and adjoint. They are compiled here once, as Eigen's expressions are slow to compile.
template <class S>
Mat<S> dot(const Mat<S>& a, const Mat<S>& b);
template <class S>
Mat<S> dagger(const Mat<S>& a);
template <class S = double>
Mat<S> diagonal(const Values& values);

// The largest absolute difference. It is infinite if the shapes differ or a NaN is met.
template <class S>
double distance(const Mat<S>& a, const Mat<S>& b);
double distance(const Values& a, const Values& b);

// The distance of rows rows^H from the identity.
template <class S>
double orthonormality_error(const Mat<S>& rows);

template <class S>
Mat<S> dense(const Matrix<S>& matrix) {
  return tile(matrix);
}

template <class S>
Matrix<S> owned(const Mat<S>& matrix) {
  return {matrix.rows(), matrix.cols(), Array<S>(matrix.data(), matrix.data() + matrix.size())};
}

Values values_of(const std::vector<double>& values);

}  // namespace robsvd::test
