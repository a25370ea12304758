#include "solvers/svd/standardize.hpp"

#include "solvers/svd/input.hpp"
#include "solvers/svd/options.hpp"

namespace robsvd {
namespace {

// Within these bounds even the fourth powers that a solver forms stay in range, and data is read in place.
double unit_for(double magnitude) {
  const bool moderate = magnitude == 0 || (magnitude > 1e-30 && magnitude < 1e30);
  return moderate ? 1 : std::ldexp(1.0, std::max(std::ilogb(magnitude), -1000));
}

template <class S>
Values standard_deviations(Team& team, const Source<S>& x, const RowFlags& kept,
                           const ColumnSurvey<S>& survey) {
  const Index rows = kept.empty() ? x.rows() : count_set(kept);
  const Values units = survey.range.unaryExpr(&unit_for);
  const Values squares = column_squares<S>(team, x, kept, {survey.mean, units.inverse()});
  return units * (squares / static_cast<double>(std::max<Index>(rows - 1, 1))).sqrt();
}

}  // namespace

template <class S>
Affine<S> Standardization<S>::affine() const {
  const Index cols = survey.mean.size();
  if (center.size() == 0 && scale.size() == 0 && unit == 1) return {};
  return {center.size() > 0 ? center : Row<S>::Zero(cols),
          (scale.size() > 0 ? scale : Values::Ones(cols)).inverse() / unit};
}

template <class S>
Standardization<S> standardize(Team& team, const Source<S>& x, const RowFlags& kept,
                               const SvdOptions& options) {
  Standardization<S> result{{}, {}, 1, survey_columns(team, x, kept)};
  const ColumnSurvey<S>& survey = result.survey;
  if (!survey.mean.allFinite() || !survey.range.allFinite()) {
    if (options.method != Method::automatic) require_finite(team, x, options.method);
    throw DataError("the values are so large that a column's sum overflows; divide them by a constant");
  }

  if (!is_l1(options.method)) {
    if (options.center) result.center = survey.mean;
    if (options.scale) result.scale = standard_deviations(team, x, kept, survey);
  } else if constexpr (!kIsComplex<S>) {
    const Values medians = options.center || options.scale ? column_medians(team, x) : Values();
    if (options.center) result.center = medians;
    if (options.scale) result.scale = robust_deviations(team, x, medians);
  }

  Values extent = options.center ? survey.range : survey.magnitude;
  if (options.scale) {
    // A constant column has no spread to divide by. Uncentred, its size must stand in, or its units would
    // show.
    constexpr double kTiny = std::numeric_limits<double>::min();
    const Values stand_in = (extent >= kTiny).select(extent, 1);
    result.scale = (result.scale >= kTiny).select(result.scale, stand_in);
    extent /= result.scale;
  }
  result.unit = unit_for(extent.maxCoeff());
  return result;
}

template struct Standardization<double>;
template struct Standardization<Complex>;
template Standardization<double> standardize(Team&, const Source<double>&, const RowFlags&,
                                             const SvdOptions&);
template Standardization<Complex> standardize(Team&, const Source<Complex>&, const RowFlags&,
                                              const SvdOptions&);

}  // namespace robsvd
