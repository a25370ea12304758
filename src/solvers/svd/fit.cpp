#include "solvers/svd/fit.hpp"

#include <algorithm>

#include "solvers/l1csvd/l1_csvd.hpp"
#include "solvers/l1pca/greedy.hpp"
#include "solvers/plain/truncated_svd.hpp"
#include "solvers/svd/choose_rank.hpp"
#include "solvers/svd/options.hpp"

namespace robsvd {
namespace {

template <class SolverOptions>
SolverOptions with_limits(SolverOptions solver, const SvdOptions& options) {
  solver.tolerance = options.tolerance.value_or(solver.tolerance);
  solver.max_iterations = options.max_iterations.value_or(solver.max_iterations);
  return solver;
}

// The matrix after a cleaning, centred and scaled.
template <class S>
struct Cleaned {
  Prepared<S> matrix;
  Standardization<S> standardization;

  Cleaned(Team& team, const Source<S>& x, std::span<const Repair<S>> repairs, const RowFlags& kept,
          const std::vector<Index>& empty_columns, const SvdOptions& options)
      : matrix(x, repairs, empty_columns), standardization(standardize<S>(team, matrix, kept, options)) {
    matrix.set_affine(standardization.affine());
    matrix.pick_rows(kept);
  }

  // Completes the fit with how the rows and columns sit against it.
  void describe(Team& team, const ScoreSpread<S>& spread, const RowFlags& kept, Fit<S>& fit) {
    matrix.pick_rows({});  // The outlier rows have distances too.
    fit.diagnostics = diagnose(team, matrix, fit.decomposition.vt, spread, kept);
    Row<S> mean = standardization.survey.mean;
    if (const Affine<S> affine = standardization.affine(); affine.gain.size() > 0)
      mean = (mean - affine.center).array() * affine.gain;
    // Constant columns have no variation to find.
    const Values squares = (standardization.survey.range > 0).select(fit.diagnostics.squares, kInfinity);
    fit.variation = squares_about<S>(team, matrix, kept, mean, squares);
    fit.standardization = standardization;
  }
};

template <class S>
Extent extent_of(const FirstCleaning<S>& found, const Cleaned<S>& data, const SvdOptions& options) {
  const Source<S>& x = data.matrix;
  const Cleaning<S>& cleaning = found.cleaning;
  const Index rows = cleaning.kept.empty() ? x.rows() : count_set(cleaning.kept);
  // Constant and empty columns have no noise, and add at most one dimension.
  const Index varying = (data.standardization.survey.range > 0).count();
  const Index cols = std::min(x.cols(), varying + (options.center ? 0 : 1));
  const auto filled = std::ranges::count_if(
      cleaning.repairs, [&](const Repair<S>& repair) { return cleaning.kept[repair.row] != 0; });
  Extent extent{rows - Index{options.center}, cols,
                static_cast<double>(filled) / static_cast<double>(rows * x.cols())};
  // The errors of many filled-in cells would pass for components that the model behind them never saw.
  const FactorModel& model = found.cleaner.repair_model();
  if (extent.filled > 0.05 && model.rank() < model.basis.rows()) {
    extent.most_rank = (model.rank() + kParts<S> - 1) / kParts<S> + (options.center ? 0 : 1);
  }
  return extent;
}

// The rank is chosen without the outliers, or each direction of theirs would count as a component.
ChosenRank choose_rank_for_l1(Team& team, const Source<double>& x, SvdOptions options, double precision,
                              Random& random) {
  options.method = Method::automatic;
  const FirstCleaning<double> found = learn_to_clean(team, x, options, precision, random);
  const Cleaned<double> cleaned(team, x, found.cleaning.repairs, found.cleaning.kept, {}, options);
  return choose_rank(team, cleaned.matrix, extent_of(found, cleaned, options), random);
}

Fit<double> fit_l1(Team& team, const Source<double>& x, const SvdOptions& options, double precision) {
  Random random(options.seed);
  Fit<double> fit;
  Cleaned<double> data(team, x, {}, {}, {}, options);
  Index rank = options.rank.value_or(0);
  if (!options.rank) {
    const ChosenRank chosen = choose_rank_for_l1(team, x, options, precision, random);
    rank = std::min(chosen.rank, options.working_rank.value_or(chosen.rank));
    fit.rank_choice = chosen.choice;
  }
  const Index working_rank =
      options.working_rank.value_or(std::min({x.rows(), x.cols(), std::max<Index>(2 * rank, 10)}));
  const L1Components l1 = greedy_l1pca(team, data.matrix, working_rank, {.wanted = rank}, random);
  const SigmaNorm norm = options.method == Method::l1_csvd ? SigmaNorm::l1 : SigmaNorm::l2;
  fit.decomposition = fit_singular_values(team, data.matrix, l1.components,
                                          with_limits(SweepOptions{rank, norm}, options), random);
  if (!l1.converged) ran_out(fit.decomposition.summary, "the L1 components were still moving");

  data.describe(team, robust_spread(team, data.matrix, fit.decomposition.vt), {}, fit);
  return fit;
}

// The singular values with no row set aside, and only the cells that are not finite repaired.
template <class S>
Values plain_singular_values(Team& team, const Source<S>& x, const FirstCleaning<S>& found, Index rank,
                             const SvdOptions& options, Random& random) {
  const Cleaning<S>& cleaning = found.cleaning;
  std::vector<Repair<S>> fills;
  std::copy_if(cleaning.repairs.begin(), cleaning.repairs.end(), std::back_inserter(fills),
               [](const Repair<S>& repair) { return !std::isfinite(repair.residual); });
  RowFlags rows(x.rows());
  std::transform(cleaning.kept.begin(), cleaning.kept.end(), cleaning.outlier.begin(), rows.begin(),
                 std::bit_or());
  try {
    const Cleaned<S> data(team, x, fills, rows, found.cleaner.empty_columns, options);
    return leading_squares(team, data.matrix, {rank, 1e-4}, random).sqrt() * data.standardization.unit;
  } catch (const DataError&) {  // Its sums overflow.
    return Values::Constant(rank, kInfinity);
  }
}

template <class S>
Fit<S> fit_least_squares(Team& team, const Source<S>& x, const SvdOptions& options, double precision) {
  Random random(options.seed);
  Fit<S> fit;
  if (options.method == Method::automatic) fit.found = learn_to_clean(team, x, options, precision, random);
  const Cleaning<S>& cleaning = fit.found.cleaning;
  const std::vector<Index>& empty_columns = fit.found.cleaner.empty_columns;
  Cleaned<S> data(team, x, cleaning.repairs, cleaning.kept, empty_columns, options);

  // A stream of its own, so that on clean data `auto` and `plain` agree to the last bit.
  random = Random(options.seed, 1);
  Index rank = options.rank.value_or(0);
  if (!options.rank) {
    const ChosenRank chosen = choose_rank(team, data.matrix, extent_of(fit.found, data, options), random);
    rank = chosen.rank;
    fit.rank_choice = chosen.choice;
  }
  fit.decomposition =
      truncated_svd(team, data.matrix, with_limits(TruncatedSvdOptions{rank}, options), random);
  if (!fit.found.converged) ran_out(fit.decomposition.summary, "the repaired values were still moving");

  data.describe(team, classical_spread(team, fit.decomposition, cleaning.kept), cleaning.kept, fit);
  if (options.compare_with_plain) {
    const bool untouched = cleaning.outlier_cells.empty() && count_set(cleaning.outlier) == 0;
    fit.s_plain = untouched ? fit.decomposition.s * fit.standardization.unit
                            : plain_singular_values(team, x, fit.found, rank, options, random);
  }
  return fit;
}

}  // namespace

template <class S>
Fit<S> fit_svd(Team& team, const Source<S>& x, const SvdOptions& options, double precision) {
  if constexpr (!kIsComplex<S>) {
    if (is_l1(options.method)) return fit_l1(team, x, options, precision);
  }
  return fit_least_squares(team, x, options, precision);
}

template Fit<double> fit_svd(Team&, const Source<double>&, const SvdOptions&, double);
template Fit<Complex> fit_svd(Team&, const Source<Complex>&, const SvdOptions&, double);

}  // namespace robsvd
