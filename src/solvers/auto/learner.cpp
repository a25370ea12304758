#include "solvers/auto/learner.hpp"

#include <algorithm>
#include <utility>

#include "solvers/auto/cell_cutoffs.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

constexpr int kMaxSteps = 20;
constexpr double kReach = 3;       // In median distances.
constexpr double kSettled = 0.35;  // A smaller change in log(noise^2) moves no verdict.

Values squares_over_median(const Array<float>& distances, Scratch& scratch) {
  const Values squares =
      Eigen::Map<const Eigen::ArrayXf>(distances.data(), std::ssize(distances)).cast<double>().square();
  return squares / std::max(median_of(squares, scratch), 1e-20);
}

}  // namespace

Learner::Learner(Team& team, const ColumnProfiles& profiles, FitLimits limits, Index sample_rows,
                 Index all_rows, Random& random)
    : model(
          first_model(profiles.median, profiles.spread.max(limits.least_noise), sample_rows, limits, random)),
      team_(team),
      profiles_(profiles),
      limits_(std::move(limits)),
      all_rows_(all_rows),
      random_(random),
      population_(sample_rows),
      // Among a few rows, two or three bad cells can raise a column's noise enough to hide themselves.
      trimmed_from_(sample_rows < 128 ? 2.75 : suspect_level(model.cols())) {
  model.absent_noise = static_cast<double>((profiles.least_noise > 0).count());
}

void Learner::concentrate(const Source<double>& x) {
  // By chance, a sample may hold a larger share of outliers than the whole.
  const double share = x.rows() < all_rows_ ? 0.45 : 0.5;
  for (int step = 1; step <= 3 || (change_ > 0.45 && step <= kMaxSteps); ++step) {
    measure(x);
    // Choosing by score distance shrinks the components, so it counts for less.
    const Values distances = squares_over_median(screening.orthogonal, team_.scratch()) +
                             0.25 * squares_over_median(screening.score, team_.scratch());
    const double bound = quantile_of({distances.data(), screening.score.size()}, share, team_.scratch());
    RowFlags nearest(x.rows());
    std::transform(distances.begin(), distances.end(), nearest.begin(), [&](double d) { return d <= bound; });
    fit(x, std::move(nearest));
  }
  const double noise_edge =
      1 + std::sqrt(static_cast<double>(x.cols()) / (share * static_cast<double>(x.rows())));
  core_has_structure_ = model.rank() > 0 && 1 + model.signal[0] > 2 * noise_edge * noise_edge;
}

bool Learner::reach_out(const Source<double>& x) {
  if (change_ > 0.1) measure(x);
  RowFlags near = rows_within_reach();
  // A heavy tail is better fitted than trimmed, which would shrink the noise and so lengthen the tail.
  trimmed_from_ =
      std::min(1.5 * suspect_level(x.cols()), common_cell_cutoff(screening.cells, near, x.cols()));
  fit(x, std::move(near));
  // Going from half the rows to nearly all raises the noise somewhat in any case.
  return change_ < 2 * kSettled;
}

void Learner::widen(const Source<double>& x) {
  for (int step = 1;; ++step) {
    judge_rows(x);
    RowFlags near = rows_within_reach();
    Index moved = 0;
    for (std::size_t i = 0; i < near.size(); ++i) {
      near[i] = kept[i] & (near[i] | population_[i]);
      moved += static_cast<Index>(fitted_.size() != near.size() || near[i] != fitted_[i]);
    }
    if ((change_ < kSettled && 40 * moved <= x.rows()) || step == kMaxSteps / 2) return;
    fit(x, std::move(near));
  }
}

bool Learner::extend(const Source<double>& x, const std::vector<Index>& picks) {
  const RowFlags in_sample = std::exchange(population_, RowFlags(x.rows()));
  for (std::size_t i = 0; i < picks.size(); ++i) population_[picks[i]] = in_sample[i];
  judge_rows(x);
  Index intruders = 0;
  for (std::size_t i = 0; i < picks.size(); ++i)
    intruders += static_cast<Index>(fitted_[i] != 0 && kept[picks[i]] == 0);
  const bool new_population = count_set(in_sample) == 0 && count_set(population_) > 0;
  return !new_population && 50 * intruders <= std::ssize(picks);
}

void Learner::measure(const Source<double>& x) {
  screening = {};  // Two would double the peak memory.
  screening = screen(team_, x, model, listing_level(x.rows(), x.cols()));
}

void Learner::judge_rows(const Source<double>& x) {
  measure(x);
  // Once the active rows have been found, the model is no longer of the core alone.
  const bool structured = core_has_structure_ || count_set(population_) > 0;
  RowProbe probe(team_, x, model, profiles_, screening, random_);
  cutoffs = find_row_cutoffs(probe, {x.rows() < all_rows_, structured}, population_);
  kept = cutoffs.rows_within(screening);
}

RowFlags Learner::rows_within_reach() const {
  const auto median = [&](const Array<float>& distances) {
    return quantile_of(std::vector<double>(distances.begin(), distances.end()), 0.5, team_.scratch());
  };
  return RowCutoffs{kReach * median(screening.orthogonal), kReach * median(screening.score)}.rows_within(
      screening);
}

void Learner::fit(const Source<double>& x, RowFlags rows) {
  constexpr double kWild = 20;
  std::vector<Suspect> ignored;
  std::ranges::copy_if(screening.cells, std::back_inserter(ignored), [&](const Suspect& cell) {
    const double size = std::abs(cell.residual);
    // Trimmed as the others are, a population's most distinctive cells would never be learnt.
    const bool unlearnt = population_[cell.row] != 0 && screening.orthogonal[cell.row] > 1.5;
    return rows[cell.row] != 0 &&
           (unlearnt ? size > 4 * trimmed_from_ : size > trimmed_from_ || cell.deviation > kWild);
  });
  change_ = std::abs(refit(team_, x, rows, ignored, limits_, random_, model).noise);
  fitted_ = std::move(rows);
  team_.report("model", ++steps_);
}

}  // namespace robsvd
