#pragma once

#include "robsvd/matrix.hpp"

namespace robsvd::kernels {

// Rows that are each contiguous in memory.
template <class T>
struct Block {
  T* data;
  Index rows;
  Index cols;
  Index stride;

  [[nodiscard]] T* row(Index i) const { return data + i * stride; }
};

// No target's vector holds more doubles.
constexpr Index kWidestVector = 8;

constexpr Index round_up(Index value, Index multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace robsvd::kernels
