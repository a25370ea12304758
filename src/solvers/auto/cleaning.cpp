#include "solvers/auto/cleaning.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "data/views.hpp"
#include "solvers/auto/refit.hpp"

namespace robsvd {
namespace {

// The matrix as real numbers.
const Source<double>& as_real(const Source<double>& x) {
  return x;
}

RealParts as_real(const Source<Complex>& x) {
  return RealParts(x);
}

// A complex cell is an outlier as a whole, with the length of its parts' residuals.
void join_parts(std::vector<Suspect>& parts) {
  std::vector<Suspect> joined;
  for (const Suspect& part : parts) {
    const std::int32_t first = part.column & ~1;
    float length = std::abs(part.residual);
    if (!joined.empty() && joined.back().row == part.row && joined.back().column == first + 1) {
      length = std::hypot(length, joined.back().residual);
      joined.resize(joined.size() - 2);
    }
    joined.push_back({part.row, first, length, part.deviation});
    joined.push_back({part.row, first + 1, length, part.deviation});
  }
  parts = std::move(joined);
}

template <class S>
Verdicts judge_cells_whole(const Detector& detector, Screening& screening) {
  Verdicts verdicts = judge(detector, screening);
  if (kIsComplex<S>) join_parts(verdicts.cells);
  return verdicts;
}

void keep(Index row, Verdicts& verdicts) {
  if (std::exchange(verdicts.outlier[row], 0) != 0) verdicts.kept[row] = 1;
}

// Keeps all but the `most` farthest outlier rows, and raises the cutoffs to match. Returns how many it kept.
Index spare_nearest_outliers(const Screening& screening, Index most, RowCutoffs& cutoffs,
                             Verdicts& verdicts) {
  std::vector<std::pair<double, Index>> outliers;
  for (Index i = 0; i < std::ssize(verdicts.outlier); ++i) {
    if (verdicts.outlier[i] != 0) outliers.emplace_back(cutoffs.excess(screening, i), i);
  }
  std::ranges::sort(outliers, std::greater());
  for (const auto& [excess, row] : std::span(outliers).subspan(most)) keep(row, verdicts);
  const double factor = outliers[most].first * (1 + 1e-9);
  cutoffs = {cutoffs.orthogonal * factor, cutoffs.score * factor};
  return std::ssize(outliers) - most;
}

// The detector's model will do for repairs if it is a faithful one, and the holes are too few for its being
// fitted to a sample to show in the result.
bool needs_own_repair_model(const Detection& detection, const Verdicts& verdicts) {
  if (count_set(verdicts.incomplete) > 0 || (detection.profiles.least_noise > 0).any()) return true;
  const auto in_kept_row = [&](const Suspect& cell) { return verdicts.kept[cell.row] != 0; };
  const auto rows = static_cast<double>(verdicts.kept.size());
  const double share = static_cast<double>(std::ranges::count_if(verdicts.cells, in_kept_row)) / rows /
                       static_cast<double>(detection.detector.model.cols());
  const auto sample = static_cast<double>(detection.sample_rows);
  return share > 0 && (detection.rough || sample < 128 || share * share * rows / sample > 0.03);
}

// Expectation-maximisation, until a step no longer moves the filled-in values by much against the noise.
bool fit_repair_model(Team& team, const Source<double>& x, const Verdicts& verdicts, const FitLimits& limits,
                      int max_steps, Random& random, FactorModel& model) {
  for (int step = 1; step <= max_steps; ++step) {
    const FitChange change = refit(team, x, verdicts.kept, verdicts.cells, limits, random, model);
    team.report("repair", step);
    if (change.holes == 0 || std::abs(change.noise) * std::sqrt(change.holes) < 0.01 * (1 - change.holes))
      return true;
    // A component on the edge of the noise may come and go for ever.
    if (step > 20 && change.noise < 0 && change.noise > -1) return true;
  }
  return false;
}

// A repair for each hole of the rows that are not empty, by row and then column.
template <class S>
std::vector<Repair<S>> find_repairs(Team& team, const Source<S>& x, const Cleaner& cleaner,
                                    const Verdicts& verdicts) {
  RowFlags damaged = verdicts.incomplete;
  const auto& real = as_real(x);
  const FactorModel& model = cleaner.repair_model();
  const Whitener whitener(model);
  for (const Suspect& cell : verdicts.cells) damaged[cell.row] = 1;
  return team.collect<Repair<S>>(x.row_blocks(), [&](Range block, auto& repairs, Scratch& scratch) {
    if (std::none_of(&damaged[block.first], &damaged[block.first] + block.count, std::identity())) return;
    const WhitenedRows rows = whitener.fill(real, block, damaged, verdicts.cells, scratch);
    const std::span<const Suspect> suspects = in_rows<Suspect>(verdicts.cells, block);
    auto suspect = suspects.begin();
    for (Index i = 0; i < rows.z.rows(); ++i) {
      const Index row = rows.rows[i];
      const double* const values = rows.values.data() + (row - block.first) * rows.values.outerStride();
      for (const Index hole : rows.holes(i)) {
        const bool finite = std::isfinite(values[hole]);
        // A complex cell's noise is that of both its parts.
        const double residual = finite ? (suspect++)->residual / std::sqrt(kParts<S>) : values[hole];
        const Index column = hole / kParts<S>;
        if (hole % kParts<S> != 0 || std::ranges::binary_search(cleaner.empty_columns, column)) continue;
        Repair<S>& repair = repairs.emplace_back(Repair<S>{row, column, {}, {}, residual});
        for (Index j = hole; j < hole + kParts<S>; ++j) {
          reinterpret_cast<double*>(&repair.original)[j - hole] = values[j];
          reinterpret_cast<double*>(&repair.replacement)[j - hole] =
              model.center[j] + model.noise[j] * rows.z(i, j);
        }
        if constexpr (!kIsComplex<S>) {
          if (cleaner.never_negative[column] != 0) repair.replacement = std::max(repair.replacement, 0.0);
        }
      }
    }
  });
}

template <class S>
Cleaning<S> carry_out(Team& team, const Source<S>& x, const Cleaner& cleaner, Verdicts verdicts) {
  std::erase_if(verdicts.cells, [&](const Suspect& cell) { return verdicts.kept[cell.row] == 0; });
  Cleaning<S> cleaning;
  cleaning.repairs = find_repairs(team, x, cleaner, verdicts);
  cleaning.outlier_cells.reserve(verdicts.cells.size() / kParts<S>);
  for (const Repair<S>& repair : cleaning.repairs) {
    if (std::isnan(repair.residual) || verdicts.kept[repair.row] == 0) continue;
    cleaning.outlier_cells.push_back({repair.row, repair.column, repair.residual});
  }
  cleaning.kept = std::move(verdicts.kept);
  cleaning.outlier = std::move(verdicts.outlier);
  return cleaning;
}

// The user's word overrules the verdicts, but only after the models have been fitted without what they doubt.
template <class S>
void apply_overrides(const SvdOptions& options, const Screening& screening, FirstCleaning<S>& first,
                     Verdicts& verdicts) {
  Detector& detector = first.cleaner.detector;
  const auto most =
      static_cast<Index>(options.max_outlier_fraction * static_cast<double>(verdicts.kept.size()));
  RowFlags trusted(verdicts.kept.size());
  for (const Index row : options.trusted_rows) {
    trusted[row] = 1;
    keep(row, verdicts);
  }
  if (count_set(verdicts.outlier) > most)
    first.spared_rows = spare_nearest_outliers(screening, most, detector.row_cutoffs, verdicts);
  for (const Index column : options.trusted_columns) {
    detector.cell_cutoffs.residual.segment(kParts<S> * column, kParts<S>) = kInfinity;
    detector.cell_cutoffs.deviation.segment(kParts<S> * column, kParts<S>) = kInfinity;
  }
  std::erase_if(verdicts.cells, [&](const Suspect& cell) {
    return trusted[cell.row] != 0 || std::isinf(detector.cell_cutoffs.residual[cell.column]);
  });
}

}  // namespace

template <class S>
FirstCleaning<S> learn_to_clean(Team& team, const Source<S>& x, const SvdOptions& options, double precision,
                                Random& random) {
  const auto& real = as_real(x);
  const Index expected_rank = kParts<S> * options.rank.value_or(0);
  Detection detection = detect(team, real, {expected_rank, precision}, random);
  Screening& screening = detection.screening;
  Verdicts verdicts = judge_cells_whole<S>(detection.detector, screening);
  if (count_set(verdicts.kept) == 0) throw DataError("the matrix has no finite cell");

  FirstCleaning<S> first;
  first.outliers_are_a_group = detection.outliers_are_a_group;
  if (needs_own_repair_model(detection, verdicts)) {
    const FitLimits limits{rounding_noise(detection.profiles, precision), {}, expected_rank};
    FactorModel& model = first.cleaner.own_repair_model.emplace(detection.detector.model);
    first.converged =
        fit_repair_model(team, real, verdicts, limits, options.max_iterations.value_or(200), random, model);
  }
  first.cleaner.detector = std::move(detection.detector);
  first.cleaner.never_negative = detection.profiles.never_negative;
  for (Index j = 0; j < x.cols(); ++j) {
    if (detection.profiles.empty[kParts<S> * j] != 0) first.cleaner.empty_columns.push_back(j);
  }

  apply_overrides(options, screening, first, verdicts);
  screening = {};
  first.cleaning = carry_out(team, x, first.cleaner, std::move(verdicts));
  if (!options.repair) {
    std::erase_if(first.cleaning.repairs,
                  [](const Repair<S>& repair) { return std::isfinite(repair.residual); });
  }
  return first;
}

template <class S>
Cleaning<S> clean_rows(Team& team, const Source<S>& y, const Cleaner& cleaner) {
  const Detector& detector = cleaner.detector;
  const double level = suspect_level(detector.model.cols());
  Screening screening = screen(team, as_real(y), detector.model, level);
  return carry_out(team, y, cleaner, judge_cells_whole<S>(detector, screening));
}

template FirstCleaning<double> learn_to_clean(Team&, const Source<double>&, const SvdOptions&, double,
                                              Random&);
template FirstCleaning<Complex> learn_to_clean(Team&, const Source<Complex>&, const SvdOptions&, double,
                                               Random&);
template Cleaning<double> clean_rows(Team&, const Source<double>&, const Cleaner&);
template Cleaning<Complex> clean_rows(Team&, const Source<Complex>&, const Cleaner&);

}  // namespace robsvd
