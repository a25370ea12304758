// The two matrix types of the API. Neither depends on compiler flags, so a caller built with
// -march=native or a sanitizer can own and free what the library returns.
#pragma once

#include <complex>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "robsvd/export.hpp"

namespace robsvd {

using Index = std::ptrdiff_t;

/// The element types that the library reads in place.
template <class T>
concept Element = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, std::complex<float>> ||
    std::same_as<T, std::complex<double>>;

/// `float` for `float` and `std::complex<float>`, and likewise for `double`.
template <class T>
using Real = decltype(std::abs(T{}));

/// Someone else's matrix, one sample a row. Strides count elements and may have any sign.
template <class T>
struct MatrixView {
  const T* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index row_stride = 0;
  Index col_stride = 1;

  const T& operator()(Index row, Index col) const { return data[row * row_stride + col * col_stride]; }
  [[nodiscard]] MatrixView transposed() const { return {data, cols, rows, col_stride, row_stride}; }
};

template <class T>
MatrixView<T> row_major(const T* data, Index rows, Index cols) {
  return {data, rows, cols, cols, 1};
}

template <class T>
MatrixView<T> column_major(const T* data, Index rows, Index cols) {
  return {data, rows, cols, 1, rows};
}

/// Views an Eigen matrix, map, block or transpose.
template <class Dense>
auto view(const Dense& matrix) -> MatrixView<typename Dense::Scalar> {
  return {matrix.data(), matrix.rows(), matrix.cols(), matrix.rowStride(), matrix.colStride()};
}

namespace detail {

ROBSVD_API void* allocate(std::size_t bytes);
ROBSVD_API void release(void* memory) noexcept;

// Leaves new numbers unset, so that the threads that fill a large result also fault in its pages.
template <class T>
struct UnsetAllocator {
  using value_type = T;

  UnsetAllocator() = default;
  template <class U>
  explicit UnsetAllocator(const UnsetAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { release(memory); }
  template <class U>
  void construct(U* /*place*/) noexcept {}
  bool operator==(const UnsetAllocator&) const = default;
};

}  // namespace detail

/// A `std::vector` of numbers that `resize` and the size constructor leave unset.
template <class T>
using Array = std::vector<T, detail::UnsetAllocator<T>>;

/// A row-major matrix that owns its elements.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  /// The elements are left unset.
  Matrix(Index rows, Index cols) : rows_(rows), cols_(cols), values_(static_cast<std::size_t>(rows * cols)) {}
  /// Takes over `rows * cols` elements in row-major order.
  Matrix(Index rows, Index cols, Array<T> values) : rows_(rows), cols_(cols), values_(std::move(values)) {}

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] T* data() { return values_.data(); }
  [[nodiscard]] const T* data() const { return values_.data(); }
  T& operator()(Index row, Index col) { return data()[row * cols_ + col]; }
  const T& operator()(Index row, Index col) const { return data()[row * cols_ + col]; }
  [[nodiscard]] MatrixView<T> view() const { return row_major(data(), rows_, cols_); }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  Array<T> values_;
};

}  // namespace robsvd
