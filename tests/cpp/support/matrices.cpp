#include "support/matrices.hpp"

#include <algorithm>
#include <cmath>

namespace robsvd::test {
namespace {

template <class S>
Mat<S> orthonormal_rows(Index rows, Index cols, Random& random) {
  Mat<S> q = noise<S>(rows, cols, random);
  for (Index i = 0; i < rows; ++i) {
    for (int round = 0; round < 2; ++round) {
      for (Index j = 0; j < i; ++j) q.row(i) -= q.row(j).dot(q.row(i)) * q.row(j);
    }
    q.row(i) /= q.row(i).norm();
  }
  return q;
}

}  // namespace

template <class S>
Mat<S> noise(Index rows, Index cols, Random& random) {
  Mat<S> result(rows, cols);
  std::generate_n(writing(result).data, rows * writing(result).cols, [&] { return random.normal(); });
  return result;
}

template <class S>
Mat<S> with_singular_values(Index rows, Index cols, const Values& s, Random& random) {
  const Mat<S> u = dagger(orthonormal_rows<S>(s.size(), rows, random));
  return dot(u, dot(diagonal<S>(s), orthonormal_rows<S>(s.size(), cols, random)));
}

std::vector<Spectrum> hard_spectra(Index size) {
  const Values i = Values::LinSpaced(size, 0, static_cast<double>(size - 1));
  return {{"flat", Values::Ones(size)},
          {"slowly decaying", 1 / (1 + i / 100)},
          {"graded", (-std::log(1e12) / 7 * i).exp()},  // The eighth value is 1e-12.
          {"repeated", 1 / (1 + (i / 3).floor())},
          {"rank-deficient", (1 - i / 3).max(0)}};
}

template <class S>
Mat<S> dot(const Mat<S>& a, const Mat<S>& b) {
  Mat<S> c = Mat<S>::Zero(a.rows(), b.cols());
  for (Index i = 0; i < a.rows(); ++i) {
    S* const sums = c.data() + i * c.cols();
    for (Index k = 0; k < a.cols(); ++k) {
      const S factor = a(i, k);
      const S* const terms = b.data() + k * b.cols();
      for (Index j = 0, count = b.cols(); j < count; ++j) sums[j] += factor * terms[j];
    }
  }
  return c;
}

template <class S>
Mat<S> dagger(const Mat<S>& a) {
  return a.adjoint();
}

template <class S>
Mat<S> diagonal(const Values& values) {
  return values.matrix().cast<S>().asDiagonal();
}

template <class S>
double distance(const Mat<S>& a, const Mat<S>& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return kInfinity;
  const Mat<S> difference = a - b;
  return difference.hasNaN() ? kInfinity : difference.template lpNorm<Eigen::Infinity>();
}

double distance(const Values& a, const Values& b) {
  return distance<double>(a.matrix(), b.matrix());
}

template <class S>
double orthonormality_error(const Mat<S>& rows) {
  return distance(dot(rows, dagger(rows)), diagonal<S>(Values::Ones(rows.rows())));
}

Values values_of(const std::vector<double>& values) {
  return Eigen::Map<const Values>(values.data(), std::ssize(values));
}

#define ROBSVD_INSTANTIATE(S)                                                 \
  template Mat<S> noise(Index, Index, Random&);                               \
  template Mat<S> with_singular_values(Index, Index, const Values&, Random&); \
  template Mat<S> dot(const Mat<S>&, const Mat<S>&);                          \
  template Mat<S> dagger(const Mat<S>&);                                      \
  template Mat<S> diagonal(const Values&);                                    \
  template double distance(const Mat<S>&, const Mat<S>&);                     \
  template double orthonormality_error(const Mat<S>&);
ROBSVD_INSTANTIATE(double)
ROBSVD_INSTANTIATE(Complex)

}  // namespace robsvd::test
