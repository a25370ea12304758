#include "robsvd/datasets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "linalg/factorize.hpp"
#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

using datasets::Contaminated;
using datasets::contaminated;

Mat<double> outliers_of(const Contaminated& data) {
  return dense(data.X) - dense(data.uncorrupted);
}

double decibels(const Mat<double>& part, const Contaminated& data) {
  return 20 * std::log10(part.norm() / values_of(data.s).matrix().norm());
}

class EveryKind : public testing::TestWithParam<std::string> {
 protected:
  static datasets::ContaminationOptions options() {
    return {.rows = 2000,
            .cols = 12,
            .rank = 3,
            .kind = datasets::parse_outliers(GetParam()),
            .probability = 0.1,
            .osr_db = 7,
            .snr_db = 13,
            .seed = 5};
  }
};
INSTANTIATE_TEST_SUITE_P(Contaminated, EveryKind, testing::Values("subspace", "cluster", "leverage", "cells"),
                         [](const auto& kind) { return kind.param; });

TEST_P(EveryKind, IsAnSvdPlusNoisePlusOutliersAtTheStatedLevels) {
  const Contaminated data = contaminated(options());
  EXPECT_LE(orthonormality_error(dagger(dense(data.U))), 1e-14);
  EXPECT_LE(orthonormality_error(dense(data.Vt)), 1e-14);
  EXPECT_TRUE(std::is_sorted(data.s.begin(), data.s.end(), std::greater()));
  const Mat<double> clean = dot(dense(data.U), dot(diagonal(values_of(data.s)), dense(data.Vt)));
  EXPECT_NEAR(decibels(dense(data.uncorrupted) - clean, data), -13, 1e-10);
  EXPECT_NEAR(decibels(outliers_of(data), data), 7, 1e-10);
}

TEST_P(EveryKind, MarksExactlyWhatItHit) {
  const Contaminated data = contaminated(options());
  const Mat<double> outliers = outliers_of(data);
  for (Index i = 0; i < outliers.rows(); ++i) {
    for (Index j = 0; j < outliers.cols(); ++j) {
      ASSERT_EQ(data.outlier_rows[i] + data.outlier_cells(i, j), outliers(i, j) != 0 ? 1 : 0);
    }
  }
  const double share = static_cast<double>(outliers.count()) / static_cast<double>(outliers.size());
  EXPECT_NEAR(share, 0.1, 0.027);  // Four standard errors for 2,000 rows.
}

TEST_P(EveryKind, SharesItsCleanDataWithOtherCasesOfTheSameSeed) {
  datasets::ContaminationOptions other = options();
  const Mat<double> uncorrupted = dense(contaminated(other).uncorrupted);
  other.kind = datasets::Outliers::subspace;
  other.probability = 0;
  EXPECT_EQ(distance(dense(contaminated(other).X), uncorrupted), 0);
  ++other.seed;
  EXPECT_GT(distance(dense(contaminated(other).X), uncorrupted), 0);
}

TEST(Contaminated, SubspaceOutliersHaveTheStatedRank) {
  const Values s = thin_svd(outliers_of(contaminated({.probability = 0.5, .outlier_rank = 2}))).s;
  EXPECT_EQ((s > 1e-12).count(), 2);
}

TEST(Contaminated, LeverageOutliersLieInTheCleanRowSpace) {
  const Contaminated data = contaminated({.kind = datasets::Outliers::leverage, .probability = 0.5});
  const Mat<double> vt = dense(data.Vt);
  EXPECT_LE(distance(dot(outliers_of(data), dot(dagger(vt), vt)), outliers_of(data)), 1e-13);
}

TEST(Contaminated, ClusterOutliersJitterAboutOnePoint) {
  const Mat<double> rows =
      outliers_of(contaminated({.rows = 500, .kind = datasets::Outliers::cluster, .probability = 1}));
  const Row<double> middle = rows.colwise().mean();
  const double jitter = (rows.rowwise() - middle).norm() / std::sqrt(static_cast<double>(rows.size()));
  EXPECT_NEAR(jitter / middle.norm(), 0.02, 0.001);
}

TEST(Contaminated, SingularValuesAreLogUniformFromOneToTen) {
  const Values exponents = values_of(contaminated({.rows = 200, .cols = 200, .rank = 200}).s).log10();
  // Kolmogorov and Smirnov's bound at the 0.1% level.
  EXPECT_LE(distance(exponents, Values::LinSpaced(200, 1, 0)), 1.95 / std::sqrt(200));
}

}  // namespace
}  // namespace robsvd::test
