#include "kernels/reduce.hpp"

#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(ReduceKernel);

TEST_P(ReduceKernel, SurveyContinuesEachColumnsSumAndExtremes) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> x = noise(1 + rows, cols, random);
    Fenced sums(x.topRows(1));
    Fenced lowest = sums;
    Fenced highest = sums;
    kernels::survey_columns(Fenced(x.bottomRows(rows)).input(), sums.block().data, lowest.block().data,
                            highest.block().data);
    EXPECT_LE(distance<double>(sums.values(), x.colwise().sum()), 1e-13);
    EXPECT_EQ(distance<double>(lowest.values(), x.colwise().minCoeff()), 0);
    EXPECT_EQ(distance<double>(highest.values(), x.colwise().maxCoeff()), 0);
  });
}

TEST_P(ReduceKernel, ANaNShowsInTheSumAlone) {
  const std::array column = {2.0, kNaN, -1.0, kNaN};
  double sum = 0;
  double lowest = kInfinity;
  double highest = -kInfinity;
  kernels::survey_columns({column.data(), 4, 1, 1}, &sum, &lowest, &highest);
  EXPECT_TRUE(std::isnan(sum));
  EXPECT_EQ(lowest, -1);
  EXPECT_EQ(highest, 2);
}

TEST_P(ReduceKernel, AddsSquaresByRowByColumnOrBoth) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> x = noise(rows, cols, random);
    Fenced by_row(Mat<double>::Zero(1, rows));
    Fenced by_column(Mat<double>::Zero(1, cols));
    kernels::add_squares(Fenced(x).input(), by_row.block().data, nullptr);
    kernels::add_squares(Fenced(x).input(), nullptr, by_column.block().data);
    kernels::add_squares(Fenced(x).input(), by_row.block().data, by_column.block().data);
    EXPECT_LE(distance<double>(by_row.values(), 2 * x.rowwise().squaredNorm().transpose()), 1e-12);
    EXPECT_LE(distance<double>(by_column.values(), 2 * x.colwise().squaredNorm()), 1e-12);
  });
}

}  // namespace
}  // namespace robsvd::test
