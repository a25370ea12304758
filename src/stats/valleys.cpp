// This is survival analysis with log(value) for time. Over a stretch, the exposure is the integral of the
// number of values still to come, and exposure / values met estimates the tail's scale: the mean log-excess.
#include "stats/valleys.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numbers>
#include <optional>

namespace robsvd {
namespace {

// A float's exponent and leading four bits give sixteen bins an octave, with no logarithm and no sorting.
constexpr int kBinShift = 19;
constexpr int kBinsPerOctave = 16;
constexpr int kOctavesBelow = 10;  // Of the least cut. Values beyond either end go in the end bins.
constexpr int kOctavesAbove = 30;

constexpr double kLeastScale = 0.08;    // Of a tail: however tight the bulk, a gap must be nearly twofold.
constexpr double kHeaviestScale = 0.7;  // What lies beyond a valley is never given a heavier tail than this.
constexpr double kPriorScale = 0.3;     // Stands in for the values that a small sample lacks.
constexpr double kLeastDepth = 3;       // A valley's scale over the tail's, however many values confirm it.
constexpr double kLeastRise = 3;
constexpr double kOnceFound = 3;  // The evidence asked for a lower valley when a higher one is certain.

int bin_of(float value) {
  return static_cast<int>(std::bit_cast<std::uint32_t>(value) >> kBinShift);
}

double lower_edge(int bin) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bin) << kBinShift);
}

double log_width(int bin) {
  static const auto widths = [] {
    std::array<double, kBinsPerOctave> table{};
    for (int i = 0; i < kBinsPerOctave; ++i) table.at(i) = std::log1p(1.0 / (kBinsPerOctave + i));
    return table;
  }();
  return widths[bin % kBinsPerOctave];
}

struct Stretch {
  int first = 0;
  int end = 0;

  [[nodiscard]] int size() const { return end - first; }
};

// The bins `range` of a histogram, as if there were no others.
class Tail {
 public:
  Tail(std::span<const double> counts, int origin, Stretch range) : counts_(counts), range_(range) {
    while (range_.end > range_.first && counts[range_.end - 1] == 0) --range_.end;
    above_.assign(range_.end + 1, 0);
    exposure_.assign(range_.end + 1, 0);
    for (int b = range_.end - 1; b >= range_.first; --b) {
      above_[b] = above_[b + 1] + counts[b];
      exposure_[b] = exposure_[b + 1] + log_width(origin + b) * (above_[b + 1] + counts[b] / 2);
    }
  }

  [[nodiscard]] double size() const { return above_[range_.first]; }
  [[nodiscard]] double above(int bin) const { return above_[std::clamp(bin, range_.first, range_.end)]; }

  // The most convincing valley that reaches past `least` and has at most `most_above` values beyond it.
  [[nodiscard]] std::optional<Stretch> best_valley(int least, double most_above, double evidence,
                                                   const ValleyOptions& options) const {
    std::optional<Stretch> best;
    double best_margin = 0;
    int reference = range_.first;
    for (int first = range_.first + 1; first + 1 < range_.end; ++first) {
      if (counts_[first - 1] == 0 || above_[first] > 1.25 * most_above) continue;
      // The tail's scale just below: from as many values as lie above, but none of the lowest fifth.
      const double reach = std::min(above_[first] + std::max(20.0, above_[first]), 0.8 * size());
      while (reference + 1 < first && above_[reference + 1] >= reach) ++reference;
      const double seen = above_[reference] - above_[first];
      const double weight = std::max(seen, 12.0);
      const double below = (exposure_[reference] - exposure_[first] + (weight - seen) * kPriorScale) / weight;

      for (int end = first + 1; end < range_.end; end += 1 + (end - first) / 3) {
        while (counts_[end] == 0) ++end;
        const double beyond = above_[end];
        const double met = above_[first] - beyond + 1;
        const double exposure = exposure_[first] - exposure_[end];
        if (end <= least || beyond > most_above || exposure < kLeastDepth * met * below) continue;
        // A light bulk may carry a heavy tail, so the values beyond have a say in the scale.
        const double heavy = std::min(exposure_[end], kHeaviestScale * (beyond - 1));
        const double scale = std::max({below, (heavy + 4 * below) / (beyond + 3), kLeastScale});
        const double depth = exposure / met / scale;
        if (depth < kLeastDepth) continue;
        const double rise = density_rise({first, end}, options.densest);
        const bool too_few_for_densities = met + beyond <= 10;
        if (rise < kLeastRise && exposure / met < options.heaviest_honest && !too_few_for_densities) continue;
        const double slowdown =
            (met + weight) * std::log((met * depth + weight) / (met + weight)) - met * std::log(depth);
        const double margin = std::max(slowdown - std::log(beyond) / 2, rise - kLeastRise) - evidence;
        if (margin > best_margin) {
          best_margin = margin;
          best = {std::max(first, least), end};
        }
      }
    }
    return best;
  }

  // The bin edge at which to cut a valley.
  [[nodiscard]] int cut_in(Stretch valley, double most_above, int light_end) const {
    while (above_[valley.first] > most_above) ++valley.first;
    const Stretch floor = longest_holding(valley, std::floor(count(valley) / 3));
    // Faults of one size begin with a step in the density, and all below it belongs to the tail.
    int step = 0;
    double steepest = 0;
    for (int edge = floor.first + 1; edge <= valley.end; ++edge) {
      const double rise = count({edge, edge + 3}) / (count({edge - 6, edge}) / 2 + 0.5);
      if (counts_[edge] > 0 && rise > steepest) {
        steepest = rise;
        step = edge;
      }
    }
    if (steepest >= (floor.first > light_end ? 6 : 15)) {
      int first = step;
      while (first > valley.first && counts_[first - 1] == 0) --first;
      return first + std::min((step - first) / 2, kBinsPerOctave);
    }
    const Stretch gap = longest_holding(valley, 0);
    if (gap.size() >= 12 || (count(floor) == 0 && gap.size() > 0))
      return gap.first + std::min(gap.size() / 2, kBinsPerOctave);
    // Near the end of a long tail every honest value counts, so the cut goes as high as the valley is thin.
    if (floor.first > light_end) return gap.size() >= 3 ? gap.first + gap.size() / 2 : floor.end;
    // Faults run all the way down to the tail, so the cut goes where the tail rises out of them.
    const double level = (count(floor) + 1) / floor.size();
    const auto is_tail = [&](int edge) { return count({edge, edge + 3}) > 3 * 1.25 * level; };
    int cut = floor.first;
    while (cut > valley.first && !is_tail(cut - 1)) --cut;
    while (cut < floor.end && is_tail(cut)) ++cut;
    return cut;
  }

 private:
  [[nodiscard]] double count(Stretch bins) const { return above(bins.first) - above(bins.end); }

  [[nodiscard]] Stretch longest_holding(Stretch within, double most) const {
    Stretch longest{within.first, within.first};
    for (Stretch next = longest; next.end < within.end;) {
      ++next.end;
      while (count(next) > most) ++next.first;
      if (next.size() > longest.size()) longest = next;
    }
    return longest;
  }

  // The log-likelihood ratio for the values just beyond a stretch being much denser than those in it.
  [[nodiscard]] double density_rise(Stretch valley, double densest) const {
    const auto bin_leaving = [&](double share) {
      const double left = share * above_[valley.end];
      const auto bin = std::lower_bound(above_.begin() + valley.end, above_.end(), left, std::greater());
      return static_cast<int>(bin - above_.begin());
    };
    const Stretch bump{bin_leaving(0.85) - 1, bin_leaving(0.25)};
    const double inside = count(valley);
    const double beyond = count(bump) - 1;  // One of them only marks the valley's end.
    const double chance = densest * valley.size() / (densest * valley.size() + std::max(bump.size(), 3));
    const double share = inside / (inside + beyond);
    if (beyond <= 0 || share >= chance) return 0;
    return (inside > 0 ? inside * std::log(share / chance) : 0) +
           beyond * std::log((1 - share) / (1 - chance));
  }

  std::span<const double> counts_;
  Stretch range_;
  std::vector<double> above_;     // From each bin up.
  std::vector<double> exposure_;  // Likewise.
};

struct Histogram {
  int origin;
  const ValleyOptions& options;
  std::vector<double> counts;

  // Finds the best valley, then looks on each side of it without the other.
  void search(Stretch range, int least, double most_above, double evidence, std::vector<double>& cuts) const {
    const Tail tail(counts, origin, range);
    const std::optional<Stretch> valley = tail.best_valley(least, most_above, evidence, options);
    if (!valley) return;
    const int light_end = bin_of(static_cast<float>(2 * options.least_cut)) - origin;
    const int cut = tail.cut_in(*valley, most_above, light_end);
    const double lower = cut <= light_end + 2 * kBinsPerOctave ? kOnceFound : std::max(evidence, 4.0) + 1;
    search({range.first, cut}, least, most_above - tail.above(cut), lower, cuts);
    cuts.push_back(lower_edge(origin + cut));
    search({cut, range.end}, cut, tail.above(cut) * 2 / 3, std::max(evidence, 4.0), cuts);
  }

  void add_half_normal(double count, double below) {
    const auto share_below = [](double x) { return std::erf(x / std::numbers::sqrt2); };
    const int end =
        std::clamp(bin_of(static_cast<float>(below)) - origin, 1, static_cast<int>(counts.size()));
    const int first = std::clamp(bin_of(0.25F) - origin, 0, end - 1);
    const double weight = count / share_below(lower_edge(origin + end));
    double before = 0;
    for (int b = first; b < end; ++b) {
      const double through = share_below(lower_edge(origin + b + 1));
      counts[b] += weight * (through - before);
      before = through;
    }
  }
};

}  // namespace

std::vector<double> find_valleys(std::span<const float> values, const ValleyOptions& options) {
  const int least = bin_of(static_cast<float>(options.least_cut)) + 1;
  const int origin = std::max(0, least - kOctavesBelow * kBinsPerOctave);
  const int size = least + kOctavesAbove * kBinsPerOctave - origin;
  Histogram histogram{origin, options, std::vector<double>(size)};
  int top = 0;
  for (const float value : values) {
    const int bin = std::clamp(bin_of(std::abs(value)) - origin, 0, size - 1);
    ++histogram.counts[bin];
    top = std::max(top, bin);
  }
  std::vector<double> cuts;
  if (origin + top <= least) return cuts;
  if (options.unseen > 0)
    histogram.add_half_normal(static_cast<double>(options.unseen), options.unseen_below);
  histogram.search({0, top + 1}, least - origin, static_cast<double>(options.most_above), options.evidence,
                   cuts);
  return cuts;
}

Index count_between(std::span<const float> values, double low, double high) {
  return std::ranges::count_if(values, [&](double r) { return std::abs(r) >= low && std::abs(r) < high; });
}

std::pair<double, double> straddle(std::span<const float> values, double cut) {
  double below = 0;
  double above = std::numeric_limits<double>::infinity();
  for (const double value : values) {
    const double size = std::abs(value);
    below = size < cut ? std::max(below, size) : below;
    above = size < cut ? above : std::min(above, size);
  }
  return {below, above};
}

}  // namespace robsvd
