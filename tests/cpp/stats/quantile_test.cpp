#include "stats/quantile.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>

#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

using testing::NanSensitiveDoubleEq;

// The definition, by sorting.
double sorted_quantile(const Values& values, const Values& weights, double fraction) {
  std::map<double, double> weight_at;
  double total = 0;
  for (Index i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i]) || weights[i] == 0) continue;
    weight_at[values[i]] += weights[i];
    total += weights[i];
  }
  double running = 0;
  for (auto item = weight_at.begin(); item != weight_at.end(); ++item) {
    running += item->second;
    if (running < fraction * total) continue;
    const auto next = std::next(item);
    const bool between = running == fraction * total && next != weight_at.end();
    return between ? item->first / 2 + next->first / 2 : item->first;
  }
  return kNaN;
}

// One row for each kind of series that troubles a selection or a sample.
Mat<double> hard_series(Index length, Random& random) {
  const auto n = static_cast<double>(length);
  const std::vector<std::function<double(double)>> kinds = {
      [&](double) { return random.normal(); },
      [&](double) { return std::round(random.normal()); },
      [&](double) { return random.uniform() < 0.3 ? kNaN : random.normal(); },
      [&](double) { return random.uniform() < 0.2 ? kInfinity : random.normal(); },
      [&](double) { return random.uniform() < 0.6 ? 0 : random.normal(); },
      [&](double i) { return i; },
      [&](double i) { return -i; },
      [&](double i) { return std::fmod(i, 2); },
      [&](double i) { return i < n / 2 ? random.uniform() : 100 + random.uniform(); },
      [&](double i) { return i == n - 1 ? 5 : kNaN; },
      [&](double) { return 7; },
      [&](double) { return kNaN; }};
  Mat<double> series(std::ssize(kinds), length);
  for (Index j = 0; j < series.rows(); ++j) {
    for (Index i = 0; i < length; ++i) series(j, i) = kinds[j](static_cast<double>(i));
  }
  return series;
}

// Whole numbers, so that sums are exact and running weights do land on the target.
Mat<double> whole_weights(Index rows, Index cols, Index least, Random& random) {
  Mat<double> weights(rows, cols);
  std::generate_n(weights.data(), weights.size(), [&] { return least + random.below(4); });
  return weights;
}

// Returns how many items were asked for.
Index expect_medians(const Mat<double>& values, const Mat<double>& weights, bool weighted) {
  std::atomic<Index> asked = 0;
  const auto fill = [&](Range which, Range places, Tile<double> to_values, Tile<double> to_weights,
                        Scratch&) {
    asked += to_values.size();
    to_values = values.block(which.first, places.first, which.count, places.count);
    if (weighted) to_weights = weights.block(which.first, places.first, which.count, places.count);
  };
  Team team;
  const Values found = medians(team, {values.rows(), values.cols(), weighted, fill});
  for (Index j = 0; j < values.rows(); ++j) {
    EXPECT_THAT(found[j], NanSensitiveDoubleEq(sorted_quantile(values.row(j), weights.row(j), 0.5)))
        << "series " << j << " of length " << values.cols();
  }
  return asked;
}

void expect_weighted_quantiles(Index least_weight) {
  Random random(2);
  Scratch scratch;
  for (Index length = 1; length <= 70; ++length) {
    const Mat<double> series = hard_series(length, random);
    for (Index j = 0; j < series.rows(); ++j) {
      for (const double fraction : {0.0, 0.25, 0.5, 0.9, 1.0}) {
        Values values = series.row(j);
        Values weights = whole_weights(1, length, least_weight, random);
        const double expected = sorted_quantile(values, weights, fraction);
        ASSERT_THAT(quantile({values.data(), weights.data(), length}, fraction, scratch),
                    NanSensitiveDoubleEq(expected))
            << "series " << j << " of length " << length << " at " << fraction;
      }
    }
  }
}

TEST(Quantile, MatchesSorting) {
  Random random(1);
  Scratch scratch;
  for (Index length = 0; length <= 70; ++length) {
    const Mat<double> series = hard_series(length, random);
    for (Index j = 0; j < series.rows(); ++j) {
      const Values values = series.row(j);
      for (const double fraction : {0.0, 0.25, 0.5, 0.9, 1.0}) {
        ASSERT_THAT(quantile_of({values.data(), values.data() + length}, fraction, scratch),
                    NanSensitiveDoubleEq(sorted_quantile(values, Values::Ones(length), fraction)))
            << "series " << j << " of length " << length << " at " << fraction;
      }
    }
  }
}

TEST(Quantile, MatchesSortingWithWeights) {
  expect_weighted_quantiles(1);
}

TEST(Quantile, IgnoresItemsOfNoWeight) {
  expect_weighted_quantiles(0);
}

TEST(Quantile, AMidpointDoesNotOverflow) {
  Scratch scratch;
  EXPECT_DOUBLE_EQ(quantile_of(std::vector{1.5e308, 1.7e308}, 0.5, scratch), 1.6e308);
}

TEST(Medians, MatchSortingOnShortAndLongSeries) {
  Random random(3);
  for (const Index length : {1, 2, 101, 16383, 16384, 40001}) {
    const Mat<double> values = hard_series(length, random);
    expect_medians(values, Mat<double>::Ones(values.rows(), length), false);
    expect_medians(values, whole_weights(values.rows(), length, 1, random), true);
  }
}

TEST(Medians, ReadOrdinaryLongSeriesLittleMoreThanOnce) {
  Random random(4);
  const Mat<double> values = noise(3, 50000, random);
  EXPECT_LT(expect_medians(values, Mat<double>::Ones(3, 50000), false), values.size() * 11 / 10);
}

TEST(Medians, RecoverFromAMisleadingSample) {
  // One item, which a sample will hardly ever hold, carries from a third of the weight to nearly all of it.
  constexpr Index kLength = 30000;
  Random random(5);
  for (const double place : {-9.0, 9.0}) {
    for (const Index weight : {kLength / 2, kLength - 1, 100 * kLength}) {
      Mat<double> values = noise(1, kLength, random);
      Mat<double> weights = Mat<double>::Ones(1, kLength);
      values(12345) = place;
      weights(12345) = static_cast<double>(weight);
      EXPECT_GE(expect_medians(values, weights, true), 2 * kLength) << "the sample was not misled";
    }
  }
}

}  // namespace
}  // namespace robsvd::test
