#include "solvers/svd/standardize.hpp"

#include <fmt/format.h>

#include "stats/columns.hpp"

namespace robsvd {
namespace {

template <class S>
[[noreturn]] void refuse_first_bad_cell(Team& team, const Source<S>& x, Method method) {
  for (Index i = 0; i < x.rows(); ++i) {
    const Scratch::Frame frame(team.scratch());
    const ConstTile<S> row = x.read({i, 1}, team.scratch());
    for (Index j = 0; j < x.cols(); ++j) {
      if (Eigen::numext::isfinite(row(0, j))) continue;
      throw CellError(
          i, j,
          fmt::format("is {}, which method '{}' cannot take",
                      Eigen::numext::isnan(row(0, j)) ? "missing (NaN)" : "infinite", name(method)));
    }
  }
  throw DataError("the values are so large that a column's sum overflows; divide them by a constant");
}

// Within these bounds even the fourth powers that a solver forms stay in range, and data is read in place.
double unit_for(double magnitude) {
  const bool moderate = magnitude == 0 || (magnitude > 1e-30 && magnitude < 1e30);
  return moderate ? 1 : std::ldexp(1.0, std::max(std::ilogb(magnitude), -1000));
}

template <class S>
Values standard_deviations(Team& team, const Source<S>& x, const ColumnSurvey<S>& survey) {
  const Values units = survey.range.unaryExpr(&unit_for);
  const Values squares = column_squares<S>(team, x, {survey.mean, units.inverse()});
  return units * (squares / static_cast<double>(std::max<Index>(x.rows() - 1, 1))).sqrt();
}

}  // namespace

template <class S>
Affine<S> Standardization<S>::affine(Index cols) const {
  if (center.size() == 0 && scale.size() == 0 && unit == 1) return {};
  return {center.size() > 0 ? center : Row<S>::Zero(cols),
          (scale.size() > 0 ? scale : Values::Ones(cols)).inverse() / unit};
}

template <class S>
Standardization<S> standardize(Team& team, const Source<S>& x, const SvdOptions& options) {
  const ColumnSurvey<S> survey = survey_columns(team, x);
  if (!survey.mean.allFinite() || !survey.range.allFinite()) refuse_first_bad_cell(team, x, options.method);

  Standardization<S> result;
  if (options.method == Method::plain) {
    if (options.center) result.center = survey.mean;
    if (options.scale) result.scale = standard_deviations(team, x, survey);
  } else if constexpr (!kIsComplex<S>) {
    const Values medians = options.center || options.scale ? column_medians(team, x) : Values();
    if (options.center) result.center = medians;
    if (options.scale) result.scale = robust_deviations(team, x, medians);
  }

  Values extent = options.center ? survey.range : survey.magnitude;
  if (options.scale) {
    // A constant column has no spread to divide by.
    result.scale = (result.scale >= std::numeric_limits<double>::min()).select(result.scale, 1);
    extent /= result.scale;
  }
  result.unit = unit_for(extent.maxCoeff());
  return result;
}

template struct Standardization<double>;
template struct Standardization<Complex>;
template Standardization<double> standardize(Team&, const Source<double>&, const SvdOptions&);
template Standardization<Complex> standardize(Team&, const Source<Complex>&, const SvdOptions&);

}  // namespace robsvd
