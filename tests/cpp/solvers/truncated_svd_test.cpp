#include "solvers/plain/truncated_svd.hpp"

#include <gmock/gmock.h>

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

using testing::HasSubstr;

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(TruncatedSvd);

// Large enough that the solver prefers Lanczos to the Gram matrix.
constexpr Index kLong = 520;
constexpr Index kShort = 460;

template <class S>
Decomposition<S> decompose(const Mat<S>& x, const TruncatedSvdOptions& options) {
  Team team;
  Random random(0);
  return truncated_svd<S>(team, ArraySource<S>(view(x)), options, random);
}

// Returns the summary's message, which tells the route.
template <class S>
std::string expect_triplets(const Mat<S>& x, const Values& s, double residual) {
  const Decomposition<S> svd = decompose(x, {.rank = s.size()});
  const Mat<S> u = dense(svd.u);
  EXPECT_TRUE(svd.summary.converged);
  EXPECT_LE(distance(svd.s, s), 1e-13);
  EXPECT_LE(orthonormality_error(dagger(u)), 1e-13);
  EXPECT_LE(orthonormality_error(svd.vt), 1e-13);
  EXPECT_LE(distance(dot(x, dagger(svd.vt)), dot(u, diagonal<S>(s))), residual);
  EXPECT_LE(distance(dot(dagger(u), x), dot(diagonal<S>(s), svd.vt)), residual);
  return svd.summary.message;
}

TYPED_TEST(TruncatedSvd, TheGramRouteRecoversDesignedSpectra) {
  Random random(1);
  for (const auto& [name, s] : hard_spectra(20)) {
    for (const auto& [rows, cols] : {std::pair(20, 20), {45, 20}, {20, 45}, {3500, 20}, {20, 3500}}) {
      const Mat<TypeParam> x = with_singular_values<TypeParam>(rows, cols, s, random);
      for (const Index rank : {1, 8, 20}) {
        SCOPED_TRACE(testing::Message() << name << ", " << rows << " x " << cols << ", rank " << rank);
        EXPECT_THAT(expect_triplets(x, s.head(rank), 1e-12), HasSubstr("directly"));
      }
    }
  }
}

TYPED_TEST(TruncatedSvd, TheLanczosRouteRecoversDesignedSpectra) {
  Random random(2);
  for (const auto& [name, s] : hard_spectra(24)) {
    SCOPED_TRACE(name);
    const Mat<TypeParam> x = with_singular_values<TypeParam>(kLong, kShort, s, random);
    EXPECT_THAT(expect_triplets(x, s.head(8), 1e-7), HasSubstr("residual"));
    EXPECT_THAT(expect_triplets(dagger(x), s.head(8), 1e-7), HasSubstr("residual"));
  }
}

// Singular values from 1 down to 1/2, the largest too close together for Lanczos to be worth its cost.
Mat<double> crowded() {
  Mat<double> x = Mat<double>::Zero(kLong, kShort);
  x.diagonal() = (1 - Values::LinSpaced(kShort, 0, 1).square() / 2).transpose();
  return x;
}

TEST(CrowdedSpectrum, MakesLanczosGiveWayToTheGramMatrix) {
  const Mat<double> x = crowded();
  EXPECT_THAT(expect_triplets(x, x.diagonal().head(5).transpose(), 1e-12), HasSubstr("directly"));
}

TEST(CrowdedSpectrum, ExhaustsASmallBudgetAndStillGivesOrthonormalFactors) {
  const Decomposition<double> svd = decompose(crowded(), {.rank = 5, .max_iterations = 2});
  EXPECT_FALSE(svd.summary.converged);
  EXPECT_EQ(svd.summary.stop_reason, StopReason::max_iterations);
  EXPECT_EQ(svd.summary.iterations, 2);
  EXPECT_LE(orthonormality_error(svd.vt), 1e-13);
}

}  // namespace
}  // namespace robsvd::test
