#include "solvers/l1pca/greedy.hpp"

#include <gtest/gtest.h>

#include "robsvd/datasets.hpp"
#include "support/matrices.hpp"
#include "support/thesis.hpp"

namespace robsvd::test {
namespace {

constexpr Index kComponents = 5;

// Wide, tall, and tall enough for several blocks and for a start on a sample.
std::vector<Mat<double>> corrupt_matrices() {
  std::vector<Mat<double>> matrices;
  for (const auto& [rows, cols, count] : {std::tuple(12, 30, 5), {50, 10, 20}, {8200, 7, 1}}) {
    for (int i = 0; i < count; ++i) {
      matrices.push_back(
          dense(datasets::contaminated({.rows = rows, .cols = cols, .seed = matrices.size()}).X));
    }
  }
  return matrices;
}

TEST(GreedyL1Pca, OneAtATimeMatchesTheThesisFromTheSameStarts) {
  Team team;
  Random random(1);
  for (const Mat<double>& x : corrupt_matrices()) {
    const Mat<double> start = noise(kComponents, x.cols(), random);
    const L1Components fit =
        greedy_l1pca(team, ArraySource(view(x)), start, {.together = false, .tolerance = 0}, random);
    EXPECT_TRUE(fit.converged);
    EXPECT_LE(distance(dagger(fit.components), thesis::greedy_l1pca(dagger(x), dagger(start))), 1e-12);
  }
}

TEST(GreedyL1Pca, TogetherEndsAtAFixedPointOfTheThesis) {
  Team team;
  Random random(2);
  for (const Mat<double>& x : corrupt_matrices()) {
    const L1Components fit =
        greedy_l1pca(team, ArraySource(view(x)), kComponents, {.together = true, .tolerance = 0}, random);
    const Mat<double> u = dagger(fit.components);
    EXPECT_TRUE(fit.converged);
    EXPECT_LE(distance(thesis::greedy_l1pca(dagger(x), u), u), 1e-12);
  }
}

TEST(GreedyL1Pca, AdmitsThatItRanOutOfIterations) {
  Team team;
  Random random(3);
  const Mat<double> x = noise(500, 10, random);
  const L1Components fit =
      greedy_l1pca(team, ArraySource(view(x)), noise(3, 10, random), {.max_iterations = 1}, random);
  EXPECT_FALSE(fit.converged);
  EXPECT_LE(orthonormality_error(fit.components), 1e-14);
}

}  // namespace
}  // namespace robsvd::test
