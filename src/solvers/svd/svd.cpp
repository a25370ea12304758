// The entry point: checks the call, runs the fit, and puts what it found in the user's terms.
#include "robsvd/svd.hpp"

#include <algorithm>

#include "solvers/svd/fit.hpp"
#include "solvers/svd/input.hpp"
#include "solvers/svd/model_state.hpp"
#include "solvers/svd/notes.hpp"
#include "solvers/svd/options.hpp"

namespace robsvd {
namespace {

template <class T, class Dense>
std::vector<T> to_vector(const Dense& dense) {
  const auto& values = dense.eval();
  return std::vector<T>(values.data(), values.data() + values.size());
}

template <class T>
class Reporter {
 public:
  using S = Scalar<T>;

  Reporter(MatrixView<T> x, Fit<S> fit, const SvdOptions& options)
      : x_(x), fit_(std::move(fit)), cleaning_(fit_.found.cleaning), options_(options) {
    for (Index i = 0; i < std::ssize(cleaning_.kept); ++i) {
      if (cleaning_.kept[i] == 0 && cleaning_.outlier[i] == 0) facts_.empty_rows.push_back(i);
    }
    cleaning_.outlier.resize(x.rows);
    present_ = static_cast<double>(x.rows - std::ssize(facts_.empty_rows));
    kept_ = present_ - static_cast<double>(count_set(cleaning_.outlier));
    const Standardization<S>& standardization = fit_.standardization;
    projection_ = {options.center ? standardization.center : Row<S>::Zero(x.cols),
                   options.scale ? standardization.scale : Values::Ones(x.cols), fit_.decomposition.vt};
  }

  SvdResult<T> report(Team& team) && {
    factors();
    outlier_map();
    columns();
    notes(team);
    outliers();
    std::optional<Cleaner> cleaner;
    if (options_.method == Method::automatic) cleaner = std::move(fit_.found.cleaner);
    result_.model = SvdModel(std::make_shared<detail::ModelState>(
        detail::ModelState{options_.method, options_.threads, log_offset(options_), std::move(cleaner),
                           std::move(projection_)}));
    return std::move(result_);
  }

 private:
  void factors() {
    Decomposition<S>& found = fit_.decomposition;
    const Values s = found.s * unit();
    result_.U = narrow<T>(std::move(found.u));
    result_.s = to_vector<Real<T>>(s);
    result_.Vt = Matrix<T>(found.vt.rows(), found.vt.cols());
    tile(result_.Vt) = found.vt.template cast<T>();
    result_.s_adjusted = to_vector<Real<T>>(s * std::sqrt(present_ / kept_));
    result_.s_plain = to_vector<Real<T>>(fit_.s_plain);
    result_.explained_variance = to_vector<Real<T>>(s.square() / std::max(kept_ - 1, 1.0));
    const double total = std::max(fit_.diagnostics.squares.sum(), std::numeric_limits<double>::min());
    result_.explained_variance_ratio = to_vector<Real<T>>(found.s.square() / total);
    result_.rank = s.size();
    result_.rank_choice = fit_.rank_choice;
    result_.method = options_.method;
    result_.center = to_vector<T>(fit_.standardization.center);
    result_.scale = to_vector<Real<T>>(fit_.standardization.scale);
    for (const Index j : fit_.found.cleaner.empty_columns) {
      if (options_.center) result_.center[j] = std::numeric_limits<Real<T>>::quiet_NaN();
      if (options_.scale) result_.scale[j] = std::numeric_limits<Real<T>>::quiet_NaN();
    }
    result_.summary = found.summary;
    result_.summary.objective *= unit();
  }

  void outlier_map() {
    Diagnostics& found = fit_.diagnostics;
    if (unit() != 1) {
      for (double& distance : found.orthogonal_distance) distance *= unit();
    }
    for (const Index i : facts_.empty_rows) found.score_distance[i] = found.orthogonal_distance[i] = kNaN;
    result_.score_distance = narrow<Real<T>>(std::move(found.score_distance));
    result_.orthogonal_distance = narrow<Real<T>>(std::move(found.orthogonal_distance));
    // Rounded as the distances are, so that no kept row ends up past them.
    result_.score_cutoff = static_cast<Real<T>>(found.score_cutoff);
    result_.orthogonal_cutoff = static_cast<Real<T>>(found.orthogonal_cutoff * unit());
  }

  void columns() {
    const auto n = static_cast<double>(x_.rows);
    Values missing = Values::Constant(x_.cols, n - present_);
    Values observed = Values::Constant(x_.cols, kept_);
    for (const Repair<S>& repair : cleaning_.repairs) {
      missing[repair.column] += std::isnan(repair.residual) ? 1 : 0;
      observed[repair.column] -= cleaning_.kept[repair.row];
    }
    facts_.flags_by_column = Values::Zero(x_.cols);
    for (const OutlierCell& cell : cleaning_.outlier_cells) ++facts_.flags_by_column[cell.column];

    // A fit of rank k leaves the noise (n - k) (d - k) of its n d degrees of freedom.
    const Diagnostics& found = fit_.diagnostics;
    const auto rank = static_cast<double>(result_.rank);
    const double freedom = (1 - rank / kept_) * (1 - rank / static_cast<double>(x_.cols));
    const Values units = projection_.scale * unit();
    Values noise = units * (found.residual_squares / (freedom * observed).max(1)).sqrt();
    const Values& variation = fit_.variation;
    const auto varies = fit_.standardization.survey.range > 0 && variation > 0;
    Values explained = varies.select((1 - found.residual_squares / variation).max(0), 0);

    const std::vector<Index>& empty = fit_.found.cleaner.empty_columns;
    missing(empty) = n;
    noise(empty) = explained(empty) = kNaN;
    result_.columns = {to_vector<double>(missing / n), to_vector<double>(facts_.flags_by_column / n),
                       to_vector<double>(noise), to_vector<double>(explained)};
  }

  void notes(Team& team) {
    facts_.outlier_rows = cleaning_.outlier;
    facts_.outliers_are_a_group = fit_.found.outliers_are_a_group;
    facts_.spared_rows = fit_.found.spared_rows;
    facts_.empty_columns = fit_.found.cleaner.empty_columns;
    facts_.rank_choice = fit_.rank_choice;
    for (Index j = 0; j < x_.cols && kept_ > 1; ++j) {
      if (fit_.standardization.survey.range[j] > 0 || result_.columns.missing[j] == 1) continue;
      facts_.constant_columns.push_back(j);
    }
    const Values& s = fit_.decomposition.s;
    facts_.squared_loadings = projection_.vt.topRows((s > 1e-10 * s[0]).count()).cwiseAbs2();
    if constexpr (!kIsComplex<T>) {
      Random random(options_.seed);
      if (options_.method == Method::automatic) {
        facts_.quirks = find_quirks(x_, cleaning_.outlier_cells, random, team.scratch());
      }
    }
    result_.notes = write_notes(facts_, options_);
  }

  void outliers() {
    std::vector<Repair<S>>& repairs = cleaning_.repairs;
    std::erase_if(repairs, [&](const Repair<S>& repair) { return cleaning_.outlier[repair.row] != 0; });
    result_.outlier_rows = std::move(cleaning_.outlier);
    result_.outlier_cells = std::move(cleaning_.outlier_cells);
    if constexpr (std::is_same_v<T, double>) {
      if (!options_.log) return result_.repairs.swap(repairs);
    }
    result_.repairs.reserve(repairs.size());
    for (const auto& [row, column, original, replacement, residual] : repairs) {
      result_.repairs.push_back(
          {row, column, x_(row, column), T(undo_log(replacement, log_offset(options_))), residual});
    }
  }

  [[nodiscard]] double unit() const { return fit_.standardization.unit; }

  MatrixView<T> x_;
  Fit<S> fit_;
  Cleaning<S>& cleaning_;
  const SvdOptions& options_;
  Projection<S> projection_;
  NoteFacts facts_;
  double present_;  // Rows that are not empty.
  double kept_;
  SvdResult<T> result_;
};

}  // namespace

template <Element T>
SvdResult<T> svd(MatrixView<T> x, const SvdOptions& options) {
  validate(options, x.rows, x.cols, kIsComplex<T>);
  Team team(options.threads, options.progress);
  const Input<T> input(team, x, log_offset(options));
  Fit<Scalar<T>> fit = fit_svd(team, input.source(), options, std::numeric_limits<Real<T>>::epsilon());
  SvdResult<T> result = Reporter<T>(x, std::move(fit), options).report(team);
  if (!std::isfinite(result.s_adjusted.front())) {
    throw DataError(
        "the largest singular value is too large for the matrix's type; divide the data by a constant");
  }
  result.summary.passes = static_cast<int>(std::lround(input.passes()));
  result.summary.threads = team.threads();
  result.summary.seconds = team.seconds();
  return result;
}

template SvdResult<float> svd(MatrixView<float>, const SvdOptions&);
template SvdResult<double> svd(MatrixView<double>, const SvdOptions&);
template SvdResult<std::complex<float>> svd(MatrixView<std::complex<float>>, const SvdOptions&);
template SvdResult<Complex> svd(MatrixView<Complex>, const SvdOptions&);

}  // namespace robsvd
