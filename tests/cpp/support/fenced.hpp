#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/matrices.hpp"

namespace robsvd::test {

// On both sides of every vector width and tile height.
constexpr std::array<Index, 12> kAwkwardSizes = {1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 25, 33};

// A kernel's operand: unaligned rows with gaps between them. A stray write shows in the gaps, a stray read
// spoils the result, and nothing follows the last row, so that a sanitizer sees any overrun there.
class Fenced {
 public:
  explicit Fenced(const Mat<double>& values)
      : rows_(values.rows()), cols_(values.cols()), memory_(rows_ * (kGap + cols_), kFence) {
    for (Index i = 0; i < rows_; ++i) std::copy_n(values.data() + i * cols_, cols_, block().row(i));
  }

  kernels::Block<double> block() { return {memory_.data() + kGap, rows_, cols_, kGap + cols_}; }
  [[nodiscard]] kernels::Block<const double> input() const {
    return {memory_.data() + kGap, rows_, cols_, kGap + cols_};
  }
  [[nodiscard]] MatrixView<double> view() const { return {input().data, rows_, cols_, input().stride, 1}; }

  // The matrix as it now is, or NaNs if a gap was written to.
  [[nodiscard]] Mat<double> values() const {
    Mat<double> result(rows_, cols_);
    for (Index i = 0; i < rows_; ++i) {
      const double* const row = input().row(i);
      if (std::count(row - kGap, row, kFence) != kGap) return Mat<double>::Constant(rows_, cols_, kNaN);
      std::copy_n(row, cols_, result.data() + i * cols_);
    }
    return result;
  }

 private:
  static constexpr Index kGap = 3;
  static constexpr double kFence = 12345.678;  // Small enough that adding to it changes it.

  Index rows_;
  Index cols_;
  std::vector<double> memory_;
};

// Calls check(rows, cols, random) for every pair of awkward sizes.
template <class Check>
void for_awkward_shapes(const Check& check) {
  Random random(1);
  for (const Index rows : kAwkwardSizes) {
    for (const Index cols : kAwkwardSizes) {
      SCOPED_TRACE(testing::Message() << rows << " x " << cols);
      check(rows, cols, random);
    }
  }
}

}  // namespace robsvd::test
