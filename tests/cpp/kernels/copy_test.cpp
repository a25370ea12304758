#include "kernels/copy.hpp"

#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(CopyKernel);

template <class T>
void expect_exact_copies(MatrixView<T> from, Random& random) {
  const Mat<double> center = noise(1, from.cols, random);
  const Mat<double> gain = noise(1, from.cols, random);
  Mat<double> unchanged(from.rows, from.cols);
  Mat<double> standardized(from.rows, from.cols);
  for (Index i = 0; i < from.rows; ++i) {
    for (Index j = 0; j < from.cols; ++j) {
      unchanged(i, j) = from(i, j);
      standardized(i, j) = (from(i, j) - center(j)) * gain(j);
    }
  }
  Fenced to(noise(from.rows, from.cols, random));
  kernels::copy(from, nullptr, nullptr, to.block());
  EXPECT_EQ(distance(to.values(), unchanged), 0);
  kernels::copy(from, center.data(), gain.data(), to.block());
  EXPECT_EQ(distance(to.values(), standardized), 0);
}

template <class T>
void check_layouts(Index rows, Index cols, Random& random) {
  const Mat<T> memory = noise(2 * rows, 3 * cols, random).cast<T>();
  const T* const end = memory.data() + memory.size();
  expect_exact_copies(row_major(end - rows * cols, rows, cols), random);
  expect_exact_copies(column_major(end - rows * cols, rows, cols), random);
  expect_exact_copies<T>({memory.data() + 1, rows, cols, 6 * cols, 3}, random);
  expect_exact_copies<T>({end - 1, rows, cols, -cols, -1}, random);
  expect_exact_copies<T>({end - cols, rows, cols, 0, 1}, random);
}

TEST_P(CopyKernel, CopiesDoublesFromEveryLayout) {
  for_awkward_shapes(&check_layouts<double>);
}

TEST_P(CopyKernel, WidensFloatsFromEveryLayout) {
  for_awkward_shapes(&check_layouts<float>);
}

}  // namespace
}  // namespace robsvd::test
