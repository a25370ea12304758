// Columns with like tails are pooled, since a valley shows far sooner in all their cells than in each one's.
// If the residuals have light tails, that settles it. Heavy tails differ from column to column and hide the
// valley, so then the wild values go first, and each column is judged alone as well.
#include "solvers/auto/cell_cutoffs.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "data/by_column.hpp"
#include "solvers/auto/second_levels.hpp"
#include "solvers/auto/wild_values.hpp"
#include "stats/quantile.hpp"
#include "stats/valleys.hpp"

namespace robsvd {
namespace {

using Residuals = std::span<const float>;

constexpr double kPoolEvidence = 4;
constexpr double kHeaviestHonest = 4;

struct Judge {
  double level;
  double listed;
  bool rough = false;

  // The cutoff for `cells` cells, of which these are the listed residuals. Infinite if none stands apart.
  [[nodiscard]] double cutoff(Residuals residuals, Index cells, double evidence,
                              double second_level = 0) const {
    const std::vector<double> cuts =
        find_valleys(residuals, {level, (cells - 1) / 2, evidence, (rough ? 3 : 1) * kHeaviestHonest,
                                 rough ? 0.15 : 0.8, cells - std::ssize(residuals), listed});
    double cutoff = kInfinity;
    for (auto cut = cuts.rbegin(); cut != cuts.rend() && *cut > second_level; ++cut) {
      const Index remote = count_between(residuals, std::max(*cut, 2 * level), cutoff);
      if (2 * remote <= count_between(residuals, *cut, cutoff)) break;
      cutoff = *cut;
    }
    return cutoff;
  }
};

// The columns with no more cells at the foot of their tail than the typical one could have, and no second
// level.
std::vector<Index> like_columns(const ByColumn<float>& residuals, const Values& second_levels,
                                const Judge& judge, Scratch& scratch) {
  const Index cols = second_levels.size();
  std::vector<double> feet(cols);
  for (Index j = 0; j < cols; ++j) {
    feet[j] = static_cast<double>(count_between(residuals[j], 0.8 * judge.level, 2 * judge.level));
  }
  const double typical = quantile_of(feet, 0.49, scratch);
  const double most = 1.5 * typical + 4 * std::sqrt(typical + 1);
  std::vector<Index> like;
  for (Index j = 0; j < cols; ++j) {
    if (feet[j] <= most && second_levels[j] == 0) like.push_back(j);
  }
  return like;
}

double pooled_cutoff(const ByColumn<float>& residuals, const std::vector<Index>& columns, Index rows,
                     const Judge& judge) {
  std::vector<float> pool;
  for (const Index j : columns) pool.insert(pool.end(), residuals[j].begin(), residuals[j].end());
  return judge.cutoff(pool, rows * std::ssize(columns), kPoolEvidence);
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
  const Values second_levels = find_second_levels(residuals, listed, kept, d, team.scratch());
  const std::vector<Index> like = like_columns(residuals, second_levels, judge, team.scratch());
  double pooled = pooled_cutoff(residuals, like, rows, judge);
  const bool light = pooled <= 3 * judge.level && !rough;
  if (!light || std::ssize(like) < d - d / 256) cutoffs.deviation = wild_cutoffs(listed, kept, second_levels);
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
        own[j] = std::min(own[j], judge.cutoff(residuals[j], rows, evidence, second_levels[j]));
      }
      std::tie(honest[j], nearest[j]) = straddle(residuals[j], own[j]);
    }
  });
  // What is usual in most columns is no fault in one. Among many long tails, what occurs in any is none.
  const auto honest_quantile = [&](double fraction) {
    return quantile_of({honest.data(), std::size_t(d)}, fraction, team.scratch());
  };
  const bool long_tails = rough || (!light && d >= 32 && honest_quantile(0.8) > 2 * judge.level);
  const double usual = long_tails ? 2 * honest_quantile(0.98) : honest_quantile(0.5);
  for (Index j = 0; j < d; ++j) {
    double& cutoff = cutoffs.residual[j];
    if (nearest[j] > usual) {
      cutoff = own[j];
    } else if (long_tails) {
      cutoff = std::max(own[j], usual);
    }
    if (std::isinf(cutoff)) cutoff = std::max(2 * judge.level, 1.5 * straddle(residuals[j], kInfinity).first);
  }
  return cutoffs;
}

}  // namespace robsvd
