// What holds for every method of the public `svd`.
#include "robsvd/svd.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "robsvd/datasets.hpp"
#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

using EveryMethod = testing::TestWithParam<Method>;
INSTANTIATE_TEST_SUITE_P(Svd, EveryMethod,
                         testing::Values(Method::automatic, Method::plain, Method::l1_csvd,
                                         Method::l1l2_csvd),
                         [](const auto& method) {
                           std::string label(name(method.param));
                           std::replace(label.begin(), label.end(), '-', '_');
                           return label;
                         });

void expect_identical(const SvdResult<double>& a, const SvdResult<double>& b) {
  EXPECT_EQ(a.s, b.s);
  EXPECT_EQ(distance(dense(a.U), dense(b.U)), 0);
  EXPECT_EQ(distance(dense(a.Vt), dense(b.Vt)), 0);
  EXPECT_EQ(a.center, b.center);
  EXPECT_EQ(a.scale, b.scale);
  EXPECT_EQ(a.outlier_rows, b.outlier_rows);
  EXPECT_EQ(a.summary.objective, b.summary.objective);
}

TEST_P(EveryMethod, GivesTheSameBitsForAnyThreadCount) {
  // Each has many runs of blocks. The first has long medians, and the last takes the Lanczos route.
  for (const auto& [rows, cols] : {std::pair(20000, 12), {30, 9000}, {700, 500}}) {
    const datasets::Contaminated data = datasets::contaminated({.rows = rows, .cols = cols});
    for (const bool standardize : {false, true}) {
      SvdOptions options{.rank = 3, .method = GetParam(), .center = standardize, .scale = standardize};
      options.threads = 1;
      const SvdResult<double> alone = svd(data.X.view(), options);
      for (const int threads : {2, 5}) {
        SCOPED_TRACE(testing::Message() << rows << " x " << cols << " on " << threads << " threads");
        options.threads = threads;
        expect_identical(svd(data.X.view(), options), alone);
      }
    }
  }
}

TEST_P(EveryMethod, ReadsEigenMatricesInPlace) {
  Random random(1);
  const Mat<double> x = noise(40, 9, random);
  Eigen::MatrixXd larger = Eigen::MatrixXd::Constant(50, 12, kNaN);
  larger.block(3, 2, 40, 9) = x;
  const SvdOptions options{.rank = 3, .method = GetParam()};
  const SvdResult<double> expected = svd(view(x), options);
  expect_identical(svd(view(larger.block(3, 2, 40, 9)), options), expected);
  expect_identical(svd(view(dagger(x).transpose()), options), expected);
}

TEST_P(EveryMethod, GivesOrthonormalFactorsForDegenerateMatrices) {
  for (const auto& [rows, cols] : {std::pair(1, 1), {1, 6}, {6, 1}, {9, 4}, {4, 9}}) {
    for (const float value : {0.0F, 2.0F}) {
      SCOPED_TRACE(testing::Message() << rows << " x " << cols << " of " << value);
      const Mat<float> x = Mat<float>::Constant(rows, cols, value);
      const SvdResult<float> result = svd(view(x), {.rank = std::min(rows, cols), .method = GetParam()});
      std::vector<float> expected(result.rank);
      expected[0] = value * std::sqrt(static_cast<float>(x.size()));
      EXPECT_THAT(result.s, testing::Pointwise(testing::FloatNear(1e-5), expected));
      EXPECT_LE(orthonormality_error<double>(dense(result.U).cast<double>().transpose()), 1e-6);
      EXPECT_LE(orthonormality_error<double>(dense(result.Vt).cast<double>()), 1e-6);
    }
  }
}

TEST(Svd, MethodsThatRepairNothingLocateTheFirstBadCell) {
  Mat<double> x = Mat<double>::Ones(5, 4);
  x(2, 3) = kNaN;
  x(4, 0) = kInfinity;
  for (const Method method : {Method::plain, Method::l1_csvd, Method::l1l2_csvd}) {
    EXPECT_THAT([&] { svd(view(x), {.rank = 1, .method = method}); },
                testing::Throws<CellError>(testing::AllOf(
                    testing::Property(&CellError::row, 2), testing::Property(&CellError::column, 3),
                    testing::Property(&CellError::problem, testing::StartsWith("is missing (NaN)")))));
  }
}

TEST_P(EveryMethod, CanBeCancelledAtEveryReport) {
  const datasets::Contaminated data = datasets::contaminated();
  int reports = 0;
  int allowed = 0;
  const SvdOptions options{
      .rank = 4, .method = GetParam(), .progress = [&](const Progress&) { return ++reports <= allowed; }};
  for (;; ++allowed) {
    reports = 0;
    try {
      svd(data.X.view(), options);
      break;
    } catch (const Cancelled&) {
      ASSERT_EQ(reports, allowed + 1);
    }
  }
  EXPECT_GT(allowed, 0);
  EXPECT_LE(reports, allowed);
}

}  // namespace
}  // namespace robsvd::test
