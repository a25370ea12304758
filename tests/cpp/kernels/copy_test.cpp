#include "kernels/copy.hpp"

#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(CopyKernel);

template <class T>
void expect_exact_copies(MatrixView<T> from, Random& random) {
  Mat<double> expected(from.rows, from.cols);
  for (Index i = 0; i < from.rows; ++i) {
    for (Index j = 0; j < from.cols; ++j) expected(i, j) = from(i, j);
  }
  Fenced to(noise(from.rows, from.cols, random));
  kernels::copy(from, to.block());
  EXPECT_EQ(distance(to.values(), expected), 0);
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

TEST_P(CopyKernel, ShiftsAndScalesEachColumn) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> center = noise(1, cols, random);
    const Mat<double> gain = noise(1, cols, random);
    Mat<double> expected = noise(rows, cols, random);
    Fenced x(expected);
    for (Index i = 0; i < rows; ++i) expected.row(i) = (expected.row(i) - center).cwiseProduct(gain);
    kernels::shift_and_scale(x.block(), center.data(), gain.data());
    EXPECT_EQ(distance(x.values(), expected), 0);
  });
}

}  // namespace
}  // namespace robsvd::test
