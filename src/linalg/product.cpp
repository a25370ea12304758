#include "linalg/product.hpp"

#include <cblas.h>

#include <algorithm>

namespace robsvd {
namespace {

// From this size in every dimension, BLAS's packing pays for itself.
constexpr Index kLargeProduct = 256;

// A factor as row-major BLAS takes it. One of its strides must be 1.
struct BlasLayout {
  CBLAS_TRANSPOSE operation;
  blasint stride;
};

template <class S>
BlasLayout blas_layout(const Factor<S>& factor) {
  const MatrixView<S>& m = factor.matrix;
  const bool conjugated = kIsComplex<S> && factor.conjugated;
  if (m.col_stride == 1 && (m.row_stride >= m.cols || m.rows == 1)) {
    return {conjugated ? CblasConjNoTrans : CblasNoTrans,
            static_cast<blasint>(std::max({m.row_stride, m.cols, Index{1}}))};
  }
  return {conjugated ? CblasConjTrans : CblasTrans, static_cast<blasint>(std::max(m.col_stride, m.rows))};
}

template <class S>
void blas_multiply(const Factor<S>& a, const Factor<S>& b, Eigen::Ref<Mat<S>>& c, Update update) {
  const S alpha = update == Update::subtract ? -1 : 1;
  const S beta = update == Update::assign ? 0 : 1;
  const auto [a_operation, a_stride] = blas_layout(a);
  const auto [b_operation, b_stride] = blas_layout(b);
  const auto m = static_cast<blasint>(c.rows());
  const auto n = static_cast<blasint>(c.cols());
  const auto k = static_cast<blasint>(a.cols());
  const auto c_stride = static_cast<blasint>(c.outerStride());
  if constexpr (kIsComplex<S>) {
    cblas_zgemm(CblasRowMajor, a_operation, b_operation, m, n, k, &alpha, a.matrix.data, a_stride,
                b.matrix.data, b_stride, &beta, c.data(), c_stride);
  } else {
    cblas_dgemm(CblasRowMajor, a_operation, b_operation, m, n, k, alpha, a.matrix.data, a_stride,
                b.matrix.data, b_stride, beta, c.data(), c_stride);
  }
}

template <class S>
Mat<S> new_product(const Factor<S>& a, const Factor<S>& b) {
  Mat<S> c(a.rows(), b.cols());
  multiply(a, b, c);
  return c;
}

}  // namespace

template <class S>
Packed<S>::Packed(Factor<S> factor)
    : storage_(factor.rows(), kernels::round_up(factor.cols(), kernels::kWidestVector)),
      cols_(factor.cols()) {
  for (Index i = 0; i < storage_.rows(); ++i) {
    for (Index j = 0; j < cols_; ++j) {
      const S value = factor.matrix(i, j);
      storage_(i, j) = factor.conjugated ? Eigen::numext::conj(value) : value;
    }
    for (Index j = cols_; j < storage_.cols(); ++j) storage_(i, j) = S{};
  }
}

template <class S>
Packed<S>::operator Factor<S>() const {
  Factor<S> factor(MatrixView<S>{storage_.data(), storage_.rows(), cols_, storage_.cols(), 1});
  factor.padded = true;
  return factor;
}

template class Packed<double>;
template class Packed<Complex>;

void multiply(Factor<double> a, Factor<double> b, Eigen::Ref<Mat<double>> c, Update update) {
  if (std::min({c.rows(), c.cols(), a.cols()}) >= kLargeProduct) return blas_multiply(a, b, c, update);
  kernels::multiply({a.matrix, b.matrix, writing(c), update, b.padded});
}

void multiply(Factor<Complex> a, Factor<Complex> b, Eigen::Ref<Mat<Complex>> c, Update update) {
  if (c.size() == 0) return;
  if (a.cols() > 0) return blas_multiply(a, b, c, update);
  if (update == Update::assign) c.setZero();
}

Mat<double> product(Factor<double> a, Factor<double> b) {
  return new_product(a, b);
}

Mat<Complex> product(Factor<Complex> a, Factor<Complex> b) {
  return new_product(a, b);
}

void add_gram(Factor<double> x, Eigen::Ref<Mat<double>> gram) {
  kernels::multiply({x.matrix.transposed(), x.matrix, writing(gram), Update::add, x.padded, true});
}

void add_gram(Factor<Complex> x, Eigen::Ref<Mat<Complex>> gram) {
  // A strip at a time, as zherk cannot conjugate without transposing.
  constexpr Index kStrip = 64;
  const MatrixView<Complex>& m = x.matrix;
  for (Index first = 0; first < m.cols; first += kStrip) {
    const Index width = std::min(kStrip, m.cols - first);
    const Factor<Complex> left({m.data, m.rows, first + width, m.row_stride, m.col_stride}, x.conjugated);
    const Factor<Complex> right({&m(0, first), m.rows, width, m.row_stride, m.col_stride}, x.conjugated);
    multiply(left.adjoint(), right, gram.block(0, first, first + width, width), Update::add);
  }
}

}  // namespace robsvd
