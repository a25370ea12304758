#include "stats/quantile.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "data/passes.hpp"

namespace robsvd {
namespace {

using kernels::Partition;
using kernels::Weighted;

constexpr Index kLongSeries = 16384;

Weighted spare_for(const Weighted& items, Scratch& scratch) {
  return {scratch.array<double>(items.count),
          items.weights != nullptr ? scratch.array<double>(items.count) : nullptr, items.count};
}

Weighted series_in(Tile<double> values, Tile<double> weights, Index row) {
  return {&values(row, 0), weights.size() > 0 ? &weights(row, 0) : nullptr, values.cols()};
}

double choose_pivot(const Weighted& items, Random& random) {
  const auto draw = [&] { return items.values[random.below(items.count)]; };
  const double a = draw();
  const double b = draw();
  const double pivot = std::max(std::min(a, b), std::min(std::max(a, b), draw()));
  return std::isnan(pivot) ? 0 : pivot;
}

double least(const Weighted& items, double bound) {
  for (Index i = 0; i < items.count; ++i) {
    if (items.weights == nullptr || items.weights[i] > 0) bound = std::fmin(bound, items.values[i]);
  }
  return bound;
}

// The items of one series between two bounds, and the weight of the rest.
struct Window {
  double low = -kInfinity;
  double high = kInfinity;
  double below = 0;
  double at_low = 0;
  double inside = 0;
  double at_high = 0;
  double above = 0;
  std::vector<double> values{};
  std::vector<double> weights{};

  void add(Weighted items, Scratch& scratch) {
    const Scratch::Frame frame(scratch);
    const Partition lower = kernels::partition(items, low, spare_for(items, scratch));
    const Partition upper = kernels::partition(lower.greater, high, items);
    below += lower.less_weight;
    at_low += lower.equal_weight;
    inside += upper.less_weight;
    at_high += upper.equal_weight;
    above += upper.greater_weight;
    const Weighted& kept = upper.less;
    values.insert(values.end(), kept.values, kept.values + kept.count);
    if (kept.weights != nullptr) weights.insert(weights.end(), kept.weights, kept.weights + kept.count);
  }

  void add(const Window& other) {
    below += other.below;
    at_low += other.at_low;
    inside += other.inside;
    at_high += other.at_high;
    above += other.above;
    values.insert(values.end(), other.values.begin(), other.values.end());
    weights.insert(weights.end(), other.weights.begin(), other.weights.end());
  }

  [[nodiscard]] double half() const { return (below + at_low + inside + at_high + above) / 2; }
  [[nodiscard]] bool holds_median() const { return half() == 0 || std::max(below, above) < half(); }

  double median(Scratch& scratch) {
    weights.resize(values.size(), 1);
    for (const auto& [bound, weight] : {std::pair(low, below + at_low), std::pair(high, at_high + above)}) {
      if (weight == 0) continue;
      values.push_back(bound);
      weights.push_back(weight);
    }
    return quantile({values.data(), weights.data(), std::ssize(values)}, 0.5, scratch);
  }
};

struct Windows {
  std::vector<Window> each;

  Windows& operator+=(const Windows& other) {
    for (std::size_t j = 0; j < each.size(); ++j) each[j].add(other.each[j]);
    return *this;
  }
};

// Groups of series whose items fill about one block.
Blocks groups_of(Index count, Index length) {
  const Index group = std::clamp<Index>(32768 / std::max<Index>(length, 1) / 8 * 8, 8, 256);
  return {count, group, group};
}

// Bounds that hold each median unless a sample was off by four standard errors. The sample is many short
// stretches, which are far cheaper to produce than single items.
Windows windows_from_sample(Team& team, const Series& series) {
  constexpr Index kStretch = 8;
  Random random(0);
  const Index wanted = std::clamp<Index>(series.length / 16, 2048, 16384) / kStretch;
  const std::vector<Index> stretches = sample_indices(series.length / kStretch, wanted, random);
  const Index size = kStretch * std::ssize(stretches);
  const double margin = 2.5 / std::sqrt(static_cast<double>(size));
  Windows windows{std::vector<Window>(series.count)};
  team.for_each(groups_of(series.count, size), [&](Range which, Scratch& scratch) {
    Tile<double> values = scratch.tile<double>(which.count, size);
    Tile<double> weights = scratch.tile<double>(series.weighted ? which.count : 0, size);
    for (Index i = 0; i < std::ssize(stretches); ++i) {
      const Scratch::Frame frame(scratch);
      const auto piece = [&](Tile<double>& whole) {
        return Tile<double>(whole.data() + (whole.size() > 0 ? i * kStretch : 0), whole.rows(), kStretch,
                            Eigen::OuterStride<>(size));
      };
      series.fill(which, {stretches[i] * kStretch, kStretch}, piece(values), piece(weights), scratch);
    }
    for (Index j = 0; j < which.count; ++j) {
      const Scratch::Frame frame(scratch);
      const Weighted items = series_in(values, weights, j);
      const Weighted copy = spare_for(items, scratch);
      std::copy_n(items.values, size, copy.values);
      if (series.weighted) std::copy_n(items.weights, size, copy.weights);
      const double low = quantile(items, 0.5 - margin, scratch);
      if (std::isnan(low)) continue;
      windows.each[which.first + j] = {low, quantile(copy, 0.5 + margin, scratch)};
    }
  });
  return windows;
}

Windows fill_windows(Team& team, const Series& series, Range which, const Windows& empty) {
  // Long blocks, since each series pays a fixed price for each.
  const Index block = std::max<Index>(256, Blocks::of(series.length, 2 * which.count).block);
  const Blocks blocks{series.length, block, block * std::max<Index>(2, series.length / block / 64)};
  return team.sum(blocks, empty, [&](Range places, Windows& windows, Scratch& scratch) {
    const Tile<double> values = scratch.tile<double>(which.count, places.count);
    const Tile<double> weights = scratch.tile<double>(series.weighted ? which.count : 0, places.count);
    series.fill(which, places, values, weights, scratch);
    for (Index j = 0; j < which.count; ++j) windows.each[j].add(series_in(values, weights, j), scratch);
  });
}

Values medians_of_long(Team& team, const Series& series) {
  const Windows empty = windows_from_sample(team, series);
  Windows windows = fill_windows(team, series, {0, series.count}, empty);
  for (Index j = 0; j < series.count; ++j) {
    Window& window = windows.each[j];
    if (window.holds_median()) continue;
    // The sample misled us: go again, keeping the whole side on which the median lies.
    const Window side =
        window.below >= window.half() ? Window{-kInfinity, window.high} : Window{window.low, kInfinity};
    window = std::move(fill_windows(team, series, {j, 1}, {{side}}).each[0]);
    if (!window.holds_median()) window = std::move(fill_windows(team, series, {j, 1}, {{Window{}}}).each[0]);
  }
  Values result(series.count);
  team.for_each({series.count, 1, 1}, [&](Range which, Scratch& scratch) {
    result[which.first] = windows.each[which.first].median(scratch);
  });
  return result;
}

}  // namespace

double quantile(Weighted items, double fraction, Scratch& scratch) {
  const Scratch::Frame frame(scratch);
  Weighted spare = spare_for(items, scratch);
  Random random(0);
  double target = kNaN;  // The weight still to pass.
  double next = kNaN;    // The least value known to lie above the items.
  while (items.count > 0) {
    const double pivot = choose_pivot(items, random);
    const Partition split = kernels::partition(items, pivot, spare);
    const double through_pivot = split.less_weight + split.equal_weight;
    if (std::isnan(target)) {
      if (through_pivot + split.greater_weight == 0) break;
      target = fraction * (through_pivot + split.greater_weight);
    }
    // The tests of counts and weights keep rounding from leading us to a side with nothing on it.
    const bool pivot_counts = split.equal_weight > 0;
    const bool greater_counts = split.greater_weight > 0;
    if (split.less_weight > 0 && (target <= split.less_weight || !(pivot_counts || greater_counts))) {
      if (target == split.less_weight || pivot_counts)
        next = pivot_counts ? pivot : least(split.greater, next);
      items = split.less;
    } else if (pivot_counts && (target <= through_pivot || !greater_counts)) {
      if (target == through_pivot) next = least(split.greater, next);
      return target == through_pivot && !std::isnan(next) ? pivot / 2 + next / 2 : pivot;
    } else {
      target -= through_pivot;
      spare = items;
      items = split.greater;
    }
  }
  return kNaN;
}

double quantile_of(std::span<const double> values, double fraction, Scratch& scratch) {
  const Scratch::Frame frame(scratch);
  const Weighted copy{scratch.array<double>(std::ssize(values)), nullptr, std::ssize(values)};
  std::copy(values.begin(), values.end(), copy.values);
  return quantile(copy, fraction, scratch);
}

double median_of(const Values& values, Scratch& scratch) {
  return quantile_of({values.data(), static_cast<std::size_t>(values.size())}, 0.5, scratch);
}

Values medians(Team& team, const Series& series) {
  if (series.length >= kLongSeries) return medians_of_long(team, series);
  Values result(series.count);
  team.for_each(groups_of(series.count, series.length), [&](Range which, Scratch& scratch) {
    const Tile<double> values = scratch.tile<double>(which.count, series.length);
    const Tile<double> weights = scratch.tile<double>(series.weighted ? which.count : 0, series.length);
    series.fill(which, {0, series.length}, values, weights, scratch);
    for (Index j = 0; j < which.count; ++j) {
      result[which.first + j] = quantile(series_in(values, weights, j), 0.5, scratch);
    }
  });
  return result;
}

}  // namespace robsvd
