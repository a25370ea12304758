// NumPy arrays in and out, without copies.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/complex.h>

#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd::python {

namespace nb = nanobind;

template <class T>
using InputArray = nb::ndarray<const T, nb::ndim<2>, nb::device::cpu>;

template <class T>
MatrixView<T> view_of(const InputArray<T>& x) {
  return {x.data(), static_cast<Index>(x.shape(0)), static_cast<Index>(x.shape(1)), x.stride(0), x.stride(1)};
}

// These view memory that `owner` keeps alive.
template <class T>
nb::object array(Matrix<T>& matrix, nb::handle owner) {
  const auto rows = static_cast<std::size_t>(matrix.rows());
  const auto cols = static_cast<std::size_t>(matrix.cols());
  return nb::ndarray<nb::numpy, T>(matrix.data(), {rows, cols}, owner).cast();
}

template <class T, class Allocator>
nb::object array(std::vector<T, Allocator>& values, nb::handle owner) {
  return nb::ndarray<nb::numpy, T>(values.data(), {values.size()}, owner).cast();
}

// Records as bytes, for NumPy to view through a structured type.
template <class Record>
nb::object bytes(std::vector<Record>& records, nb::handle owner) {
  return nb::ndarray<nb::numpy, std::uint8_t>(records.data(), {records.size() * sizeof(Record)}, owner)
      .cast();
}

// A value that lives as long as any array that views it.
template <class T>
struct Owned {
  T* value;
  nb::capsule owner;

  explicit Owned(T moved)
      : value(new T(std::move(moved))), owner(value, [](void* p) noexcept { delete static_cast<T*>(p); }) {}
};

}  // namespace robsvd::python
