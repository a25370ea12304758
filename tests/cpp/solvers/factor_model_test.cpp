// The model's shortcuts, against the textbook conditioning of a Gaussian on its full covariance.
#include "solvers/auto/factor_model.hpp"

#include <gmock/gmock.h>

#include <Eigen/LU>
#include <algorithm>

#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

using Holes = std::vector<std::int32_t>;
constexpr Index kCols = 9;

FactorModel random_model(Index rank, Random& random) {
  return {.center = noise(1, kCols, random),
          .noise = noise(1, kCols, random).array().exp(),
          .basis = with_singular_values(rank + 1, kCols, Values::Ones(rank + 1), random),
          .signal = Values::LinSpaced(rank, 5, -1).exp()};
}

// Of the scores and the whitened cells, given the cells that are not holes.
struct Conditional {
  Mat<double> scores;
  Mat<double> cells;
  Values variances;

  Conditional(const FactorModel& model, const Mat<double>& z, const Holes& holes) {
    const Mat<double> basis = model.basis.topRows(model.rank());
    const Mat<double> score_covariance = dot(diagonal(model.signal), basis);
    const Mat<double> covariance = dot(dagger(basis), score_covariance) + Mat<double>::Identity(kCols, kCols);
    std::vector<Index> seen;
    for (Index j = 0; j < kCols; ++j) {
      if (std::ranges::count(holes, j) == 0) seen.push_back(j);
    }
    Mat<double> precision = Mat<double>::Zero(kCols, kCols);
    if (!seen.empty()) precision(seen, seen) = Mat<double>(Mat<double>(covariance(seen, seen)).inverse());
    scores = dot(dot(z, precision), dagger(score_covariance));
    cells = dot(dot(z, precision), covariance);
    variances = (covariance - dot(dot(covariance, precision), covariance)).diagonal().transpose();
  }
};

TEST(Posterior, AgreesWithTheFullCovariance) {
  Random random(1);
  for (const Index rank : {1, 2, 6}) {
    const FactorModel model = random_model(rank, random);
    const Whitener whitener(model);
    Scratch scratch;
    Posterior posterior(whitener, scratch);
    for (const Holes& holes : {Holes{4}, {}, {0, 3, 8}, {0, 1, 2, 3, 5, 6, 8}, {0, 1, 2, 3, 4, 5, 6, 7, 8}}) {
      SCOPED_TRACE(testing::Message() << "rank " << rank << ", " << holes.size() << " holes");
      Mat<double> z = 3 * noise(1, kCols, random);
      for (const Index j : holes) z(j) = 0;
      const Conditional expected(model, z, holes);
      posterior.solve(dot(z, dagger(model.basis)).data(), holes);
      for (Index k = 0; k < rank; ++k) EXPECT_NEAR(posterior.scores()[k], expected.scores(k), 1e-10);
      for (const Index j : holes) {
        EXPECT_NEAR(posterior.expected(j), expected.cells(j), 1e-10);
        EXPECT_NEAR(posterior.variance(j), expected.variances[j], 1e-10);
      }
    }
  }
}

TEST(Whitener, FillsMissingAndIgnoredCellsOfTheWantedRows) {
  Random random(2);
  const FactorModel model = random_model(3, random);
  const Mat<double> z = noise(4, kCols, random);
  Mat<double> x = (z.array().rowwise() * model.noise).rowwise() + model.center;
  x(1, 5) = kNaN;
  x(1, 7) = kInfinity;
  const std::vector<Suspect> ignored = {{0, 1}, {1, 2}, {1, 7}, {2, 0}};

  Scratch scratch;
  const Whitener whitener(model);
  const WhitenedRows rows =
      whitener.fill(ArraySource<double>(view(x)), {1, 3}, {1, 1, 0, 1}, ignored, scratch);
  ASSERT_EQ(rows.z.rows(), 2);
  EXPECT_THAT(std::span(rows.rows, 2), testing::ElementsAre(1, 3));
  EXPECT_THAT(rows.holes(0), testing::ElementsAre(2, 5, 7));
  EXPECT_TRUE(rows.holes(1).empty());
  EXPECT_LE(distance<double>(rows.z.row(0), Conditional(model, z.row(1), {2, 5, 7}).cells), 1e-11);
  EXPECT_LE(distance<double>(rows.z.row(1), z.row(3)), 1e-13);
  EXPECT_LE(distance<double>(rows.projections, dot<double>(rows.z, dagger(model.basis))), 1e-12);
}

}  // namespace
}  // namespace robsvd::test
