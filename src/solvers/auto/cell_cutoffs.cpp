// Columns with like tails are pooled, since a valley shows far sooner in all their cells than in each one's.
// If the residuals have light tails, that settles it. Heavy tails differ from column to column and hide the
// valley, so then the wild values go first, and each column is judged alone as well.
#include "solvers/auto/cell_cutoffs.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "data/by_column.hpp"
#include "stats/quantile.hpp"
#include "stats/valleys.hpp"

namespace robsvd {
namespace {

using Residuals = std::span<const float>;

constexpr double kPoolEvidence = 4;
constexpr double kHeaviestHonest = 4;
constexpr double kLeastMode = 0.15;  // Of a column. A tight layer this large is a second level, not a fault.

Index count_between(Residuals residuals, double low, double high) {
  return std::ranges::count_if(residuals, [&](double r) { return std::abs(r) >= low && std::abs(r) < high; });
}

// The nearest sizes on either side of a cutoff.
std::pair<double, double> straddle(Residuals residuals, double cutoff) {
  double below = 0;
  double above = kInfinity;
  for (const double residual : residuals) {
    const double size = std::abs(residual);
    below = size < cutoff ? std::max(below, size) : below;
    above = size < cutoff ? above : std::min(above, size);
  }
  return {below, above};
}

struct Judge {
  double level;
  double listed;
  bool rough = false;

  // The cutoff for `cells` cells, of which these are the listed residuals. Infinite if none stands apart.
  [[nodiscard]] double cutoff(Residuals residuals, Index cells, double evidence) const {
    const std::vector<double> cuts =
        find_valleys(residuals, {level, (cells - 1) / 2, evidence, (rough ? 3 : 1) * kHeaviestHonest,
                                 rough ? 0.15 : 0.8, cells - std::ssize(residuals), listed});
    double cutoff = kInfinity;
    for (auto cut = cuts.rbegin(); cut != cuts.rend() && is_fault(residuals, *cut, cutoff, cells); ++cut) {
      cutoff = *cut;
    }
    return cutoff;
  }

  [[nodiscard]] bool is_fault(Residuals residuals, double low, double high, Index cells) const {
    const Index count = count_between(residuals, low, high);
    return 2 * count_between(residuals, std::max(low, 2 * level), high) > count &&
           !has_mode(residuals, low, high, cells);
  }

  // Whether many of a column's cells lie close together in this range, as a second level would.
  [[nodiscard]] static bool has_mode(Residuals residuals, double low, double high, Index cells) {
    const double least = std::max(5.0, kLeastMode * static_cast<double>(cells));
    if (static_cast<double>(residuals.size()) < least) return false;
    std::vector<float> layer;
    std::ranges::copy_if(residuals, std::back_inserter(layer),
                         [&](double r) { return std::abs(r) >= low && std::abs(r) < high; });
    if (static_cast<double>(layer.size()) < least) return false;
    std::ranges::nth_element(layer, layer.begin() + std::ssize(layer) / 2);
    const double mode = layer[layer.size() / 2];
    const auto near =
        std::ranges::count_if(layer, [&](double r) { return std::abs(r - mode) < 0.4 * std::abs(mode); });
    return std::abs(mode) < 1e4 && 4 * near >= 3 * std::ssize(layer);
  }
};

// The columns with no more cells at the foot of their tail than the typical one could have, and no second
// level.
std::vector<Index> like_columns(const ByColumn<float>& residuals, Index rows, Index cols, const Judge& judge,
                                Scratch& scratch) {
  std::vector<double> feet(cols);
  for (Index j = 0; j < cols; ++j) {
    feet[j] = static_cast<double>(count_between(residuals[j], 0.8 * judge.level, 2 * judge.level));
  }
  const double typical = quantile_of(feet, 0.49, scratch);
  const double most = 1.5 * typical + 4 * std::sqrt(typical + 1);
  std::vector<Index> like;
  for (Index j = 0; j < cols; ++j) {
    if (feet[j] <= most && !Judge::has_mode(residuals[j], judge.level, kInfinity, rows)) like.push_back(j);
  }
  return like;
}

double pooled_cutoff(const ByColumn<float>& residuals, const std::vector<Index>& columns, Index rows,
                     const Judge& judge) {
  std::vector<float> pool;
  for (const Index j : columns) pool.insert(pool.end(), residuals[j].begin(), residuals[j].end());
  return judge.cutoff(pool, rows * std::ssize(columns), kPoolEvidence);
}

// Cutoffs for the cells' own values. Measured in the standard deviation of the rest of its column, tail and
// all, an honest value is seldom beyond 20 whatever the distribution, so here all columns can be pooled.
Values wild_cutoffs(std::span<const Suspect> listed, const RowFlags& kept, const ByColumn<float>& residuals,
                    Index cols, double level) {
  constexpr double kLeastWild = 12;
  constexpr double kMostHonest = 28;
  const Index rows = count_set(kept);
  const auto is_suspect = [&](const Suspect& cell) {
    return kept[cell.row] != 0 && std::abs(cell.residual) > level && cell.deviation > 3;
  };
  const ByColumn<float> deviations(listed, cols, is_suspect,
                                   [](const Suspect& cell) { return cell.deviation; });
  Values spreads(cols);
  std::vector<float> pool;
  for (Index j = 0; j < cols; ++j) {
    const auto column = pool.insert(pool.end(), deviations[j].begin(), deviations[j].end());
    std::sort(column, pool.end());
    double variance = 1;
    const bool has_mode = column != pool.end() && Judge::has_mode(residuals[j], level, kInfinity, rows);
    const double mode = has_mode ? column[(pool.end() - column) / 2] : 0;
    for (auto value = column;
         value != pool.end() && *value < std::max(mode, kMostHonest * std::sqrt(variance)); ++value) {
      variance += double{*value} * *value / static_cast<double>(rows);
    }
    spreads[j] = std::sqrt(variance);
    std::transform(column, pool.end(), column,
                   [&](double value) { return static_cast<float>(value / spreads[j]); });
  }
  const Index cells = rows * cols;
  const std::vector<double> cuts = find_valleys(
      pool, {kLeastWild, cells / 2, kPoolEvidence, kHeaviestHonest, 0.5, cells - std::ssize(pool), 3});
  const auto is_wild = [&](double cut) {
    return 2 * count_between(pool, std::max(cut, kMostHonest), kInfinity) >
           count_between(pool, cut, kInfinity);
  };
  const auto cut = std::find_if(cuts.begin(), cuts.end(), [&](double c) {
    return is_wild(c) && straddle(pool, c).second > 0.7 * kMostHonest;
  });
  return spreads * (cut != cuts.end() ? *cut : kInfinity);
}

}  // namespace

double listing_level(Index rows, Index cols) {
  if (rows * cols <= 2048) return 0.5;
  if (rows * cols > (1 << 22)) return 3;
  return rows < 256 && rows * cols <= (1 << 17) ? 1.5 : 2.5;
}

double common_cell_cutoff(std::span<const Suspect> listed, const RowFlags& kept, Index cols) {
  std::vector<float> pool;
  for (const Suspect& cell : listed) {
    if (kept[cell.row] != 0) pool.push_back(cell.residual);
  }
  const Judge judge{suspect_level(cols), listing_level(std::ssize(kept), cols)};
  return judge.cutoff(pool, count_set(kept) * cols, kPoolEvidence);
}

CellCutoffs find_cell_cutoffs(Team& team, std::span<const Suspect> listed, const RowFlags& kept,
                              const Values& steps, bool rough) {
  const Index d = steps.size();
  const Index rows = count_set(kept);
  const Judge judge{suspect_level(d), listing_level(std::ssize(kept), d), rough};
  CellCutoffs cutoffs{judge.level, Values::Constant(d, kInfinity), Values::Constant(d, kInfinity)};
  const auto undecided = [&] {
    // Jitter keeps the spaces between a column's levels from passing for valleys.
    Random random(0);
    return ByColumn<float>(
        listed, d, [&](const Suspect& cell) { return kept[cell.row] != 0 && !cutoffs.passed_by(cell); },
        [&](const Suspect& cell) {
          const double step = steps[cell.column];
          return step > 0 ? cell.residual + static_cast<float>(step * (random.uniform() - 0.5))
                          : cell.residual;
        });
  };

  ByColumn<float> residuals = undecided();
  const std::vector<Index> like = like_columns(residuals, rows, d, judge, team.scratch());
  double pooled = pooled_cutoff(residuals, like, rows, judge);
  const bool light = pooled <= 3 * judge.level && !rough;
  if (!light || std::ssize(like) < d - d / 256)
    cutoffs.deviation = wild_cutoffs(listed, kept, residuals, d, judge.level);
  if (!light && cutoffs.deviation.isFinite().any()) {
    residuals = undecided();
    pooled = pooled_cutoff(residuals, like, rows, judge);
  }
  cutoffs.residual(like) = pooled;

  // Testing many columns asks more evidence of each, unless faults are known to be about.
  const double evidence = light ? 2.5 : (rough ? 5 : 1.5) + std::log(static_cast<double>(d));
  Values own(d);
  Values honest(d);   // The largest residual under a column's own cutoff,
  Values nearest(d);  // and the least over it.
  team.for_each({d, 64, 256}, [&](Range columns, Scratch& /*scratch*/) {
    for (Index j = columns.first; j < columns.end(); ++j) {
      own[j] = cutoffs.residual[j];
      if (count_between(residuals[j], 2 * judge.level, own[j]) > 0) {
        own[j] = std::min(own[j], judge.cutoff(residuals[j], rows, evidence));
      }
      std::tie(honest[j], nearest[j]) = straddle(residuals[j], own[j]);
    }
  });
  // What is usual in most columns is no fault in one. In rough data, what occurs in any is none.
  const double usual =
      (rough ? 2 : 1) * quantile_of({honest.data(), std::size_t(d)}, rough ? 0.98 : 0.5, team.scratch());
  for (Index j = 0; j < d; ++j) {
    double& cutoff = cutoffs.residual[j];
    if (nearest[j] > usual) {
      cutoff = own[j];
    } else if (rough) {
      cutoff = std::max(own[j], usual);
    }
    if (std::isinf(cutoff)) cutoff = std::max(2 * judge.level, 1.5 * straddle(residuals[j], kInfinity).first);
  }
  return cutoffs;
}

}  // namespace robsvd
