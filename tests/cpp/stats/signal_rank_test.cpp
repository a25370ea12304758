#include "stats/signal_rank.hpp"

#include <gtest/gtest.h>

#include "robsvd/svd.hpp"
#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

constexpr std::array<std::pair<Index, Index>, 3> kShapes = {{{200, 20}, {20, 200}, {50, 50}}};

// Of white noise plus components of these sizes, in units of the noise's largest singular value.
robsvd::Spectrum spiked_spectrum(Index rows, Index cols, const Values& spikes, Random& random) {
  Mat<double> x = noise(rows, cols, random);
  const double edge = std::sqrt(rows) + std::sqrt(cols);
  if (spikes.size() > 0) x += with_singular_values(rows, cols, spikes * edge, random);
  const Values squares = values_of(svd(view(x), {.rank = 10, .method = Method::plain}).s).square();
  return {squares, x.squaredNorm() - squares.sum(), rows, cols};
}

TEST(SignalRank, NoiseSeldomHasAComponent) {
  Random random(1);
  for (const auto& [rows, cols] : kShapes) {
    int alarms = 0;
    for (int trial = 0; trial < 400; ++trial) {
      const robsvd::Spectrum spectrum = spiked_spectrum(rows, cols, {}, random);
      alarms += signal_rank(spectrum, 1) > 0 ? 1 : 0;
      EXPECT_EQ(signal_rank(spectrum, optimal_margin(rows, cols)), 0);
    }
    EXPECT_LE(alarms, 12) << rows << " x " << cols;
  }
}

TEST(SignalRank, CountsComponentsThatMaskOrDwarfEachOther) {
  Random random(2);
  for (const auto& [rows, cols] : kShapes) {
    for (const Values& spikes : {Values{{2.0}}, Values{{1e4, 30, 2}}, Values(Values::Constant(8, 50))}) {
      EXPECT_EQ(signal_rank(spiked_spectrum(rows, cols, spikes, random), optimal_margin(rows, cols)),
                spikes.size())
          << rows << " x " << cols;
    }
  }
}

TEST(SignalRank, AWiderMarginDropsTheWeakOnes) {
  Random random(3);
  const robsvd::Spectrum spectrum = spiked_spectrum(200, 20, Values{{20, 10, 2}}, random);
  EXPECT_EQ(signal_rank(spectrum, 1), 3);
  EXPECT_EQ(signal_rank(spectrum, 4), 2);
}

TEST(SignalRank, WithoutNoiseItIsTheRank) {
  EXPECT_EQ(signal_rank({Values{{9, 1e-9, 0, 0}}, 0, 30, 4}, 1), 2);
  EXPECT_EQ(signal_rank({Values::Zero(4), 0, 30, 4}, 1), 0);
}

TEST(SignalRank, TheOptimalMarginHasGavishAndDonohosLimits) {
  EXPECT_NEAR(2 * optimal_margin(500, 500), 4 / std::sqrt(3), 1e-14);
  EXPECT_NEAR(optimal_margin(1, 1'000'000'000), std::sqrt(2), 1e-4);
  EXPECT_EQ(optimal_margin(30, 700), optimal_margin(700, 30));
}

}  // namespace
}  // namespace robsvd::test
