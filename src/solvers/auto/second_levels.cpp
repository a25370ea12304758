#include "solvers/auto/second_levels.hpp"

#include <algorithm>

#include "stats/quantile.hpp"

namespace robsvd {
namespace {

constexpr double kLeastShare = 0.15;
constexpr double kNear = 30;  // In units of the noise.
constexpr double kBeyondDoubt = 1e4;

// The size about which most of the residuals beyond `level` gather, all on one side, or 0.
double mode_of(std::span<const float> residuals, double level) {
  std::vector<float> layer;
  std::ranges::copy_if(residuals, std::back_inserter(layer), [&](double r) { return std::abs(r) > level; });
  std::ranges::nth_element(layer, layer.begin() + std::ssize(layer) / 2);
  const double mode = layer[layer.size() / 2];
  const auto near =
      std::ranges::count_if(layer, [&](double r) { return std::abs(r - mode) < 0.4 * std::abs(mode); });
  const auto alike = std::ranges::count_if(layer, [&](double r) { return r * mode > 0; });
  const bool gathered = 4 * near >= 3 * std::ssize(layer) ||
                        (10 * alike >= 9 * std::ssize(layer) && std::abs(mode) < kNear / 2);
  return gathered && std::abs(mode) < kBeyondDoubt ? std::abs(mode) : 0;
}

}  // namespace

Values find_second_levels(const ByColumn<float>& residuals, std::span<const Suspect> listed,
                          const RowFlags& kept, Index cols, Scratch& scratch) {
  const double level = suspect_level(cols);
  const auto rows = static_cast<double>(count_set(kept));
  std::vector<double> counts(cols);
  for (Index j = 0; j < cols; ++j) {
    counts[j] = static_cast<double>(
        std::ranges::count_if(residuals[j], [&](double r) { return std::abs(r) > level; }));
  }
  // Where faults are common, some columns have many by chance.
  const double typical = quantile_of(counts, 0.4, scratch);
  const double least = std::max({5.0, kLeastShare * rows, 2 * typical + 4 * std::sqrt(typical)});
  Values levels = Values::Zero(cols);
  for (Index j = 0; j < cols; ++j) {
    if (counts[j] >= least) levels[j] = mode_of(residuals[j], level);
  }
  if ((levels < kNear).all()) return levels;

  RowFlags at_a_level(kept.size());
  for (const Suspect& cell : listed) {
    if (levels[cell.column] > 0 && std::abs(cell.residual) > level) at_a_level[cell.row] = kept[cell.row];
  }
  if (static_cast<double>(count_set(at_a_level)) > 0.42 * rows) return levels;
  return (levels < kNear).select(levels, 0);
}

}  // namespace robsvd
