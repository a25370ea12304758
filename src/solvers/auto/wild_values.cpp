#include "solvers/auto/wild_values.hpp"

#include <algorithm>

#include "data/by_column.hpp"
#include "solvers/auto/screen.hpp"
#include "stats/valleys.hpp"

namespace robsvd {
namespace {

constexpr double kLeastWild = 15;
constexpr double kListed = 3;

// A column's standard deviation, in units of its bulk's, with as much of its tail as follows on without a
// leap.
double spread_with_tail(std::span<const float> ascending, Index rows, bool has_second_level) {
  const double honest = has_second_level && !ascending.empty() ? ascending[ascending.size() / 2] : 0;
  // In a short column even a few values can be most of the variance, and would let in ever larger ones.
  const double leap = std::min(kLeastWild, 1.5 * std::sqrt(static_cast<double>(rows)));
  double variance = 1;
  for (const double value : ascending) {
    if (value >= std::max(honest, leap * std::sqrt(variance))) break;
    variance += value * value / static_cast<double>(rows);
  }
  return std::sqrt(variance);
}

// The largest value, in standard deviations, of all but one in twenty tables of standard log-normal cells.
double log_normal_extreme(Index cells) {
  constexpr double kDeviation = 2.16;
  const double normal_quantile = std::sqrt(2 * std::log(20 * static_cast<double>(cells)) - 4.8);
  return std::exp(normal_quantile) / kDeviation;
}

double cutoff_for(std::span<const float> sizes, Index cells) {
  const ValleyOptions options{.least_cut = 0.8 * kLeastWild,
                              .most_above = cells / 2,
                              .heaviest_honest = 4,
                              .densest = 0.6,
                              .unseen = cells - std::ssize(sizes),
                              .unseen_below = kListed};
  for (const double cut : find_valleys(sizes, options)) {
    const Index far_out = count_between(sizes, std::max(cut, 2 * kLeastWild), kInfinity);
    if (2 * far_out > count_between(sizes, cut, kInfinity)) return cut;
  }
  // A lone value makes no valley in a long tail. It is wild if it is unheard of, and well clear of the rest.
  const auto [below, above] = straddle(sizes, std::max(log_normal_extreme(cells), 2 * kLeastWild));
  return above > 1.8 * below ? above / 1.3 : kInfinity;
}

}  // namespace

Values wild_cutoffs(std::span<const Suspect> listed, const RowFlags& kept, const Values& second_levels) {
  const Index rows = count_set(kept);
  const Index cols = second_levels.size();
  const double level = suspect_level(cols);
  const auto is_suspect = [&](const Suspect& cell) {
    return kept[cell.row] != 0 && std::abs(cell.residual) > level && cell.deviation > kListed;
  };
  const ByColumn<float> deviations(listed, cols, is_suspect,
                                   [](const Suspect& cell) { return cell.deviation; });
  Values spreads(cols);
  std::vector<float> sizes;
  for (Index j = 0; j < cols; ++j) {
    const std::span<float> column(sizes.insert(sizes.end(), deviations[j].begin(), deviations[j].end()),
                                  deviations[j].size());
    std::ranges::sort(column);
    spreads[j] = spread_with_tail(column, rows, second_levels[j] > 0);
    for (float& value : column) value = static_cast<float>(value / spreads[j]);
  }
  return spreads * cutoff_for(sizes, rows * cols);
}

}  // namespace robsvd
