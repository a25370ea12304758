#include "solvers/l1csvd/l1_csvd.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "robsvd/datasets.hpp"
#include "robsvd/svd.hpp"
#include "solvers/l1pca/greedy.hpp"
#include "support/matrices.hpp"
#include "support/thesis.hpp"

namespace robsvd::test {
namespace {

constexpr Index kRank = 4;

TEST(SigmaStep, EqualsTheExhaustiveSearch) {
  Team team;
  Random random(1);
  for (Index rows = 1; rows <= 120; ++rows) {
    const Index count = 1 + random.below(11);
    Mat<double> basis = noise(rows, count + 1, random);
    if (rows % 3 == 0) basis.row(1).setZero();  // Its candidate is 0 / 0.
    const Mat<double> to_a = noise(count + 1, count, random);
    const Mat<double> to_v = noise(count + 1, count, random);
    const Values expected = thesis::exhaustive_search(dot(basis, to_a), dot(basis, to_v));
    EXPECT_LE(distance(l1_sigma_step(team, owned(basis), to_a, to_v) / expected, Values::Ones(count)), 1e-10)
        << rows << " rows";
  }
}

// Too long for the exhaustive search, but a convex function is least where its slope changes sign.
TEST(SigmaStep, MinimisesTheL1NormOfLongColumns) {
  Team team;
  Random random(2);
  const Mat<double> basis = noise(30000, 3, random);
  const Mat<double> to_a = noise(3, 3, random);
  const Mat<double> to_v = noise(3, 3, random);
  const Values sigma = l1_sigma_step(team, owned(basis), to_a, to_v);
  const Mat<double> a = dot(basis, to_a);
  const Mat<double> v = dot(basis, to_v);
  for (Index j = 0; j < 3; ++j) {
    const auto slope = [&](double s) { return v.col(j).dot((s * v.col(j) - a.col(j)).cwiseSign()); };
    EXPECT_LT(slope(sigma[j] - 1e-10), 0);
    EXPECT_GT(slope(sigma[j] + 1e-10), 0);
  }
}

// The thesis's output as `svd` would present it: the largest components, in descending order.
Decomposition<double> largest_of(const Mat<double>& u, const thesis::Fit& fit) {
  std::vector<Index> kept(u.cols());
  std::iota(kept.begin(), kept.end(), 0);
  std::sort(kept.begin(), kept.end(), [&](Index a, Index b) { return fit.sigma[a] > fit.sigma[b]; });
  kept.resize(kRank);
  return {owned<double>(fit.v(Eigen::all, kept)), fit.sigma(kept), dagger(u)(kept, Eigen::all), {}};
}

Mat<double> multiplied_out(const Decomposition<double>& svd) {
  return dot(dense(svd.u), dot(diagonal(svd.s), svd.vt));
}

void expect_the_printed_algorithm(SigmaNorm norm, thesis::SigmaStep& sigma_step) {
  Team team;
  Random random(3);
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const Mat<double> x = dense(datasets::contaminated({.probability = 0.1, .seed = seed}).X);
    const Mat<double> start = noise(seed % 2 == 0 ? kRank : 2 * kRank, x.cols(), random);
    const int sweeps = std::array{1, 2, 15}[seed % 3];

    const ArraySource source(view(x));
    const L1Components l1 = greedy_l1pca(team, source, start, {.together = false, .tolerance = 0}, random);
    const SweepOptions no_shortcuts{.rank = kRank,
                                    .norm = norm,
                                    .tolerance = 0,
                                    .max_iterations = sweeps,
                                    .patience = 0,
                                    .damped = false};
    const Decomposition<double> ours = fit_singular_values(team, source, l1.components, no_shortcuts, random);

    const Mat<double> u = thesis::greedy_l1pca(dagger(x), dagger(start));
    const thesis::Fit fit = thesis::alternate(dagger(x), u, sigma_step, sweeps);
    const Decomposition<double> printed = largest_of(u, fit);
    const Mat<double> misfit = dot(x, u) - dot(fit.v, diagonal(fit.sigma));

    EXPECT_LE(distance(ours.s, printed.s), 1e-10);
    EXPECT_LE(distance(multiplied_out(ours), multiplied_out(printed)), 1e-10);
    EXPECT_NEAR(ours.summary.objective, norm == SigmaNorm::l1 ? misfit.lpNorm<1>() : misfit.norm(), 1e-9);
  }
}

TEST(L1L2Csvd, MatchesAlgorithm1) {
  expect_the_printed_algorithm(SigmaNorm::l2, thesis::least_squares);
}

TEST(L1Csvd, MatchesAlgorithm2) {
  expect_the_printed_algorithm(SigmaNorm::l1, thesis::exhaustive_search);
}

// Section 4.2.1: 50 x 10, rank 4, and 4% of the rows corrupt.
double mean_error(Method method, double osr_db) {
  constexpr int kTrials = 200;
  double total = 0;
  for (std::uint64_t seed = 0; seed < kTrials; ++seed) {
    const datasets::Contaminated data = datasets::contaminated({.osr_db = osr_db, .seed = seed});
    const Values truth = values_of(data.s);
    const Values found = values_of(svd(data.X.view(), {.rank = kRank, .method = method}).s);
    total += (found - truth).matrix().norm() / truth.matrix().norm();
  }
  return total / kTrials;
}

TEST(L1Csvd, ReproducesTheExperimentOfTheThesis) {
  for (const auto& [osr_db, limit] : {std::pair(-5.0, 0.13), {0.0, 0.21}, {5.0, 0.32}}) {
    EXPECT_LE(mean_error(Method::l1_csvd, osr_db), limit) << osr_db << " dB";
    EXPECT_GT(mean_error(Method::plain, osr_db), limit) << osr_db << " dB";
  }
}

}  // namespace
}  // namespace robsvd::test
