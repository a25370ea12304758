#include "linalg/factorize.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <stdexcept>
#include <vector>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "linalg/product.hpp"

namespace robsvd {
namespace {

void check(lapack_int status, const char* routine) {
  if (status != 0)
    throw std::runtime_error(fmt::format("LAPACK's {} failed with status {}", routine, status));
}

}  // namespace

// LAPACK reads our rows as its columns. It so sees conj(gram), whose eigenvectors are the rows we want.
template <class S>
Eigenpairs<S> largest_eigenpairs(Mat<S> gram, Index count) {
  const auto n = static_cast<lapack_int>(gram.rows());
  Values values(n);
  Mat<S> vectors;
  // Bisection and inverse iteration pay only for a small part of the spectrum.
  if (count * 5 > n) {
    if constexpr (kIsComplex<S>) {
      check(LAPACKE_zheevd(LAPACK_COL_MAJOR, 'V', 'L', n, gram.data(), n, values.data()), "zheevd");
    } else {
      check(LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'L', n, gram.data(), n, values.data()), "dsyevd");
    }
    return {values.tail(count).reverse(), gram.bottomRows(count).colwise().reverse()};
  }
  vectors.resize(count, n);
  const auto first = static_cast<lapack_int>(n - count + 1);
  lapack_int found = 0;
  std::vector<lapack_int> support(2 * gram.rows());
  if constexpr (kIsComplex<S>) {
    check(LAPACKE_zheevr(LAPACK_COL_MAJOR, 'V', 'I', 'L', n, gram.data(), n, 0, 0, first, n, 0, &found,
                         values.data(), vectors.data(), n, support.data()),
          "zheevr");
  } else {
    check(LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'L', n, gram.data(), n, 0, 0, first, n, 0, &found,
                         values.data(), vectors.data(), n, support.data()),
          "dsyevr");
  }
  check(static_cast<lapack_int>(count - found), "search for eigenvalues");
  return {values.head(count).reverse(), vectors.colwise().reverse()};
}

// LAPACK factors the transpose, so its U is our Vt and its Vt our U.
template <class S>
ThinSvd<S> thin_svd(Mat<S> a) {
  const Index k = std::min(a.rows(), a.cols());
  ThinSvd<S> svd{Mat<S>(a.rows(), k), Values(k), Mat<S>(k, a.cols())};
  const auto m = static_cast<lapack_int>(a.cols());
  const auto n = static_cast<lapack_int>(a.rows());
  if constexpr (kIsComplex<S>) {
    check(LAPACKE_zgesdd(LAPACK_COL_MAJOR, 'S', m, n, a.data(), m, svd.s.data(), svd.vt.data(), m,
                         svd.u.data(), std::min(m, n)),
          "zgesdd");
  } else {
    check(LAPACKE_dgesdd(LAPACK_COL_MAJOR, 'S', m, n, a.data(), m, svd.s.data(), svd.vt.data(), m,
                         svd.u.data(), std::min(m, n)),
          "dgesdd");
  }
  return svd;
}

Mat<double> polar_factor(const Mat<double>& a) {
  // Newton-Schulz needs only products, and on a well-conditioned matrix few enough to beat an SVD. It
  // converges while the largest singular value is under sqrt(3), which the scaling ensures.
  constexpr int kMaxSteps = 12;
  Mat<double> gram = product(adjoint(a), a);
  const double shrink = 2 / gram.cwiseAbs().rowwise().sum().maxCoeff();
  Mat<double> x = a * std::sqrt(shrink);
  Mat<double> next(a.rows(), a.cols());
  gram *= shrink;
  for (int step = 0; step < kMaxSteps && std::isfinite(shrink); ++step) {
    gram.diagonal().array() -= 1;
    const double defect = gram.squaredNorm();
    gram *= -0.5;
    gram.diagonal().array() += 1;
    multiply(x, gram, next);
    x.swap(next);
    if (defect < kEpsilon) return x;  // The step has squared the distance from orthonormal.
    multiply(adjoint(x), x, gram);
  }
  const ThinSvd<double> svd = thin_svd(a);
  return product(svd.u, svd.vt);
}

template Eigenpairs<double> largest_eigenpairs(Mat<double>, Index);
template Eigenpairs<Complex> largest_eigenpairs(Mat<Complex>, Index);
template ThinSvd<double> thin_svd(Mat<double>);
template ThinSvd<Complex> thin_svd(Mat<Complex>);

}  // namespace robsvd
