#include "kernels/residuals.hpp"

#include <gmock/gmock.h>

#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

using Places = std::vector<std::int32_t>;

ROBSVD_SUITE_ON_EVERY_TARGET(ResidualKernel);

TEST_P(ResidualKernel, WhiteningListsTheHolesAndZeroesThem) {
  constexpr std::array<double, 3> kHoles = {kNaN, kInfinity, -kInfinity};
  for_awkward_shapes([&](Index gap, Index size, Random& random) {
    Mat<double> x = noise(1, size, random);
    const Mat<double> center = noise(1, size, random);
    const Mat<double> gain = noise(1, size, random);
    Mat<double> expected = (x - center).cwiseProduct(gain);
    Places expected_holes;
    for (Index j = (size - 1) % gap; j < size; j += gap) {
      x(j) = kHoles[j % 3];
      expected(j) = 0;
      expected_holes.push_back(j);
    }
    Fenced z(noise(2, size, random));
    Places holes(size);
    for (const Index row : {0, 1}) {
      EXPECT_EQ(
          kernels::whiten_row(x.data(), center.data(), gain.data(), size, z.block().row(row), holes.data()),
          std::ssize(expected_holes));
    }
    holes.resize(expected_holes.size());
    EXPECT_EQ(holes, expected_holes);
    EXPECT_EQ(distance<double>(z.values(), expected.replicate(2, 1)), 0);
  });
}

TEST_P(ResidualKernel, WhiteningBoundsWhatWouldOverflow) {
  const std::array<double, 3> x = {1e300, -1e300, 1e-20};
  const std::array<double, 3> center = {};
  const std::array<double, 3> gain = {1e20, 1, 1e20};
  std::array<double, 3> z{};
  Places holes(3);
  EXPECT_EQ(kernels::whiten_row(x.data(), center.data(), gain.data(), 3, z.data(), holes.data()), 0);
  EXPECT_THAT(z, testing::ElementsAre(kernels::kLargestWhitened, -kernels::kLargestWhitened, 1e-20 * 1e20));
}

TEST_P(ResidualKernel, ResidualsLeaveOutTheCellsWithoutGain) {
  for_awkward_shapes([](Index rank, Index size, Random& random) {
    const Mat<double> z = noise(1, size, random);
    const Mat<double> scores = noise(1, rank, random);
    const Mat<double> basis = noise(rank, size, random);
    const Values gain = (noise(1, size, random).array() + 1).max(0);
    const Values residuals = (z - dot(scores, basis)).array();
    const Values expected = residuals * gain;

    Fenced t(z);
    const kernels::RowResiduals found =
        kernels::row_residuals(z.data(), scores.data(), Fenced(basis).input(), gain.data(), t.block().data);
    EXPECT_LE(distance<double>(t.values(), expected), 1e-13);
    EXPECT_NEAR(found.squares, (gain > 0).select(residuals.square(), 0).sum(), 1e-11);
    EXPECT_NEAR(found.largest, expected.abs().maxCoeff(), 1e-13);
    EXPECT_EQ(found.above_one, (expected.abs() > 1).count());
  });
}

TEST_P(ResidualKernel, FindsWhatIsStrictlyAboveTheBound) {
  for_awkward_shapes([](Index pick, Index size, Random& random) {
    const Mat<double> values = noise(1, size, random);
    const double bound = std::abs(values(pick % size));
    Places expected;
    for (Index j = 0; j < size; ++j) {
      if (std::abs(values(j)) > bound) expected.push_back(j);
    }
    Places places(size);
    places.resize(kernels::find_above(values.data(), size, bound, places.data()));
    EXPECT_EQ(places, expected);
  });
}

}  // namespace
}  // namespace robsvd::test
