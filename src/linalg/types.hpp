// The core's matrices. All are row-major, and their scalar S is double or Complex: narrower input is widened
// a block at a time.
#pragma once

#include <Eigen/Core>
#include <complex>
#include <limits>
#include <type_traits>

#include "kernels/block.hpp"
#include "robsvd/matrix.hpp"

namespace robsvd {

using Complex = std::complex<double>;

template <class S>
constexpr bool kIsComplex = !std::is_floating_point_v<S>;

// How many real numbers make one.
template <class S>
constexpr Index kParts = kIsComplex<S> ? 2 : 1;

// The scalar that elements of type T are computed in.
template <class T>
using Scalar = std::conditional_t<kIsComplex<T>, Complex, double>;

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

template <class S>
using Mat = Eigen::Matrix<S, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
template <class S>
using Row = Eigen::Matrix<S, 1, Eigen::Dynamic>;
using Values = Eigen::Array<double, 1, Eigen::Dynamic>;

// Borrowed rows.
template <class S>
using Tile = Eigen::Map<Mat<S>, Eigen::Unaligned, Eigen::OuterStride<>>;
template <class S>
using ConstTile = Eigen::Map<const Mat<S>, Eigen::Unaligned, Eigen::OuterStride<>>;

template <class S>
Tile<S> tile(Matrix<S>& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), Eigen::OuterStride<>(matrix.cols())};
}

template <class S>
ConstTile<S> tile(const Matrix<S>& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), Eigen::OuterStride<>(matrix.cols())};
}

// Computed values in the input's precision.
template <class T, class S>
Array<T> narrow(Array<S> values) {
  if constexpr (std::is_same_v<T, S>) {
    return values;
  } else {
    return Array<T>(values.begin(), values.end());
  }
}

template <class T, class S>
Matrix<T> narrow(Matrix<S> matrix) {
  if constexpr (std::is_same_v<T, S>) {
    return matrix;
  } else {
    return {matrix.rows(), matrix.cols(),
            Array<T>(matrix.data(), matrix.data() + matrix.rows() * matrix.cols())};
  }
}

// Row-major Eigen storage as a kernel reads it. A complex number is two columns.
template <class Dense>
kernels::Block<const double> reading(const Dense& x) {
  constexpr Index kWidth = kParts<typename Dense::Scalar>;
  return {reinterpret_cast<const double*>(x.data()), x.rows(), kWidth * x.cols(), kWidth * x.rowStride()};
}

// The same, for a kernel to write to.
template <class Dense>
kernels::Block<double> writing(Dense&& x) {
  const auto block = reading(x);
  return {reinterpret_cast<double*>(x.data()), block.rows, block.cols, block.stride};
}

}  // namespace robsvd
