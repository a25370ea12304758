// Matrix products: thin real ones on our kernel, large or complex ones on BLAS.
#pragma once

#include "kernels/multiply.hpp"
#include "linalg/types.hpp"

namespace robsvd {

using kernels::Update;

// A factor of a product: any Eigen storage, perhaps transposed or conjugated.
template <class S>
struct Factor {
  MatrixView<S> matrix;
  bool conjugated = false;
  bool padded = false;

  Factor(MatrixView<S> source, bool conjugate = false) : matrix(source), conjugated(conjugate) {}
  template <class Dense>
  requires std::same_as<typename Dense::Scalar, S> Factor(const Dense& dense) : matrix(view(dense)) {}

  [[nodiscard]] Index rows() const { return matrix.rows; }
  [[nodiscard]] Index cols() const { return matrix.cols; }
  [[nodiscard]] Factor transpose() const { return {matrix.transposed(), conjugated}; }
  [[nodiscard]] Factor adjoint() const { return {matrix.transposed(), !conjugated}; }
};

template <class Dense>
Factor<typename Dense::Scalar> adjoint(const Dense& dense) {
  return Factor<typename Dense::Scalar>(dense).adjoint();
}

// A right factor that many blocks will be multiplied by, laid out once as the kernel wants it.
template <class S>
class Packed {
 public:
  explicit Packed(Factor<S> factor);
  operator Factor<S>() const;
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] const S* row(Index i) const { return storage_.data() + i * storage_.cols(); }

 private:
  Matrix<S> storage_;
  Index cols_;
};

// c = a b, c += a b or c -= a b.
void multiply(Factor<double> a, Factor<double> b, Eigen::Ref<Mat<double>> c, Update update = Update::assign);
void multiply(Factor<Complex> a, Factor<Complex> b, Eigen::Ref<Mat<Complex>> c,
              Update update = Update::assign);

Mat<double> product(Factor<double> a, Factor<double> b);
Mat<Complex> product(Factor<Complex> a, Factor<Complex> b);

// gram += x^H x. Only the upper triangle is meaningful afterwards.
void add_gram(Factor<double> x, Eigen::Ref<Mat<double>> gram);
void add_gram(Factor<Complex> x, Eigen::Ref<Mat<Complex>> gram);

}  // namespace robsvd
