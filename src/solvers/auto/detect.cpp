#include "solvers/auto/detect.hpp"

#include <algorithm>

#include "data/passes.hpp"
#include "data/views.hpp"
#include "solvers/auto/corroboration.hpp"
#include "solvers/auto/learner.hpp"

namespace robsvd {
namespace {

// The rows that the model is learnt from: all of them, unless half would do.
class Sample {
 public:
  Sample(Team& team, const Source<double>& x, Index expected_rank, Random& random)
      : picks_(sample_indices(x.rows(), size(x, expected_rank), random)),
        subset_(x, picks_),
        // Short rows are slow to fetch one by one, and long ones would take too much memory to copy.
        copy_(is_partial(x) && subset_.rows() * x.cols() <= (1 << 20) ? gather_rows(team, x, picks_)
                                                                      : Matrix<double>()),
        copied_(copy_.view()),
        source_(&x) {
    if (is_partial(x)) source_ = &subset_;
    if (copy_.rows() > 0) source_ = &copied_;
  }

  [[nodiscard]] const Source<double>& source() const { return *source_; }
  [[nodiscard]] const std::vector<Index>& picks() const { return picks_; }
  [[nodiscard]] bool is_partial(const Source<double>& x) const { return std::ssize(picks_) < x.rows(); }

 private:
  static Index size(const Source<double>& x, Index expected_rank) {
    // Few columns have few parameters, and very many pin down each row's scores.
    const Index least = std::max<Index>(x.cols() > 8192 ? 128 : (x.cols() <= 12 ? 176 : 256),
                                        16 * std::min<Index>(expected_rank, 48));
    const Index size = std::clamp<Index>(x.rows() / 32, least, 2048);
    return 2 * size <= x.rows() ? size : x.rows();
  }

  std::vector<Index> picks_;
  RowSubset<double> subset_;
  Matrix<double> copy_;
  ArraySource<double> copied_;
  const Source<double>* source_;
};

void learn(Learner& learner, const Source<double>& x, const Sample& sample) {
  learner.concentrate(sample.source());
  const bool settled = learner.reach_out(sample.source());
  if (!sample.is_partial(x)) return learner.widen(x);
  // When all the rows are only a few samples' worth, they may as well give the second opinion.
  if (!settled || x.rows() > 4 * sample.source().rows()) learner.widen(sample.source());
  if (!learner.extend(x, sample.picks())) learner.widen(x);
}

// Where bad cells are common, some rows have too many to explain, in every degree, and so leave no valley. If
// the other rows are as normal as the model says, the normal distribution can give the cutoff.
double cutoff_amid_bad_cells(RowProbe& probe, const RowList& kept_sample, const CellCutoffs& cutoffs,
                             Index rows) {
  const auto flagged = std::ranges::count_if(probe.screening.cells,
                                             [&](const Suspect& cell) { return cutoffs.passed_by(cell); });
  const Index cols = probe.model.cols();
  if (25 * flagged < rows * cols || probe.are_rough(kept_sample, 1.2)) return kInfinity;
  const auto freedom = static_cast<double>(cols - probe.model.rank());
  return probe.median_over(probe.screening.orthogonal, kept_sample) * (1.5 + 4 / std::sqrt(freedom));
}

}  // namespace

Values rounding_noise(const ColumnProfiles& profiles, double precision) {
  // The fit works with squares, and so resolves no finer than this share of a column's spread.
  constexpr double kResolution = 1e-5;
  return (kResolution * profiles.spread).max(4 * precision * profiles.median.abs());
}

Detection detect(Team& team, const Source<double>& x, const DetectOptions& options, Random& random) {
  const Sample sample(team, x, options.expected_rank, random);
  ColumnProfiles profiles = profile_columns(team, x, sample.source());
  const Values least_noise = rounding_noise(profiles, options.precision).max(profiles.least_noise);
  Learner learner(team, profiles, {least_noise, profiles.spread, options.expected_rank},
                  sample.source().rows(), x.rows(), random);
  learn(learner, x, sample);
  team.report("outliers", 1);

  const Screening& screening = learner.screening;
  const RowFlags& kept = learner.kept;
  RowProbe probe(team, x, learner.model, profiles, screening, random);
  std::vector<Index> rows;
  std::ranges::copy_if(sample.picks(), std::back_inserter(rows), [&](Index i) { return kept[i] != 0; });
  const bool rough = probe.are_rough(rows);
  CellCutoffs cell_cutoffs =
      find_cell_cutoffs(team, screening.cells, kept, profiles.step / learner.model.noise, rough);
  spare_corroborated(team, x, profiles, screening.cells, kept, rough, probe, cell_cutoffs);
  RowCutoffs row_cutoffs = learner.cutoffs;
  row_cutoffs.orthogonal =
      std::fmin(row_cutoffs.orthogonal, cutoff_amid_bad_cells(probe, rows, cell_cutoffs, x.rows()));
  const Index present =
      std::ranges::count_if(screening.score, [](float distance) { return !std::isnan(distance); });
  if (row_cutoffs.orthogonal < learner.cutoffs.orthogonal &&
      2 * count_set(row_cutoffs.rows_within(screening)) <= present)
    row_cutoffs = learner.cutoffs;
  team.report("outliers", 2);

  rows.clear();
  for (Index i = 0; i < x.rows(); ++i) {
    if (kept[i] == 0 && !std::isnan(screening.score[i])) rows.push_back(i);
  }
  const bool are_a_group = rows.size() >= 4 && probe.are_compact(rows);
  return {{std::move(learner.model), row_cutoffs, std::move(cell_cutoffs)},
          std::move(profiles),
          std::move(learner.screening),
          are_a_group,
          rough,
          sample.source().rows()};
}

Verdicts judge(const Detector& detector, Screening& screening) {
  Verdicts verdicts{detector.row_cutoffs.rows_within(screening), RowFlags(screening.score.size()),
                    std::move(screening.incomplete), std::move(screening.cells)};
  for (std::size_t i = 0; i < verdicts.kept.size(); ++i) {
    verdicts.outlier[i] = verdicts.kept[i] == 0 && !std::isnan(screening.score[i]) ? 1 : 0;
  }
  std::erase_if(verdicts.cells, [&](const Suspect& cell) { return !detector.cell_cutoffs.passed_by(cell); });
  return verdicts;
}

}  // namespace robsvd
