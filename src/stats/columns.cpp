#include "stats/columns.hpp"

#include <numbers>

#include "kernels/copy.hpp"
#include "kernels/reduce.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

// Runs of rows long enough that their partial results, a few rows each, cost little to merge.
constexpr Index kLeastRun = 64;

struct Extremes {
  Values sum;
  Values lowest;
  Values highest;

  Extremes& operator+=(const Extremes& other) {
    sum += other.sum;
    lowest = lowest.min(other.lowest);
    highest = highest.max(other.highest);
    return *this;
  }
};

// The median of each column, or of its distances from `center` if that is given.
Values medians_about(Team& team, const Source<double>& x, const Values* center) {
  const auto fill = [&](Range cols, Range rows, Tile<double> values, const Tile<double>&, Scratch& scratch) {
    kernels::copy(view(x.read(rows, cols, scratch)).transposed(), writing(values));
    if (center == nullptr) return;
    for (Index j = 0; j < cols.count; ++j) {
      values.row(j) = (values.row(j).array() - (*center)[cols.first + j]).abs();
    }
  };
  return medians(team, {x.cols(), x.rows(), false, fill});
}

}  // namespace

template <class S>
ColumnSurvey<S> survey_columns(Team& team, const Source<S>& x, const RowFlags& picked) {
  const auto count = static_cast<double>(picked.empty() ? x.rows() : count_set(picked));
  const Index size = kParts<S> * x.cols();
  const Extremes none{Values::Zero(size), Values::Constant(size, kInfinity),
                      Values::Constant(size, -kInfinity)};
  const Extremes seen =
      team.sum(x.row_blocks(kLeastRun), none, [&](Range rows, Extremes& e, Scratch& scratch) {
        const ConstTile<S> block = x.read(rows, scratch);
        for_runs(picked, rows, [&](Index first, Index length) {
          kernels::survey_columns(reading(block.middleRows(first, length)), e.sum.data(), e.lowest.data(),
                                  e.highest.data());
        });
      });

  ColumnSurvey<S> survey{Row<S>(x.cols()), Values::Zero(x.cols()), Values::Zero(x.cols())};
  double* const mean = writing(survey.mean).data;
  for (Index j = 0; j < size; ++j) {
    const double low = seen.lowest[j];
    const double high = seen.highest[j];
    mean[j] = low == high && !std::isnan(seen.sum[j]) ? low : seen.sum[j] / count;
    survey.magnitude[j / kParts<S>] = std::max({survey.magnitude[j / kParts<S>], -low, high});
    survey.range[j / kParts<S>] = std::max(survey.range[j / kParts<S>], high - low);
  }
  return survey;
}

template <class S>
Values column_squares(Team& team, const Source<S>& x, const RowFlags& picked, const Affine<S>& affine) {
  const Values zero = Values::Zero(x.cols());
  return team.sum(x.row_blocks(kLeastRun), zero, [&](Range rows, Values& sums, Scratch& scratch) {
    const ConstTile<S> block = x.read(rows, scratch);
    for (Index i = 0; i < rows.count; ++i) {
      if (!picked.empty() && picked[rows.first + i] == 0) continue;
      sums += ((block.row(i) - affine.center).array() * affine.gain).abs2();
    }
  });
}

Values column_medians(Team& team, const Source<double>& x) {
  return medians_about(team, x, nullptr);
}

Values robust_deviations(Team& team, const Source<double>& x, const Values& medians) {
  Values deviations = kMadToDeviation * medians_about(team, x, &medians);
  if ((deviations > 0).all()) return deviations;
  const Values zero = Values::Zero(x.cols());
  const Values total =
      team.sum(x.row_blocks(kLeastRun), zero, [&](Range rows, Values& sums, Scratch& scratch) {
        const ConstTile<double> block = x.read(rows, scratch);
        for (Index i = 0; i < rows.count; ++i) sums += (block.row(i).array() - medians).abs();
      });
  const double to_deviation = std::sqrt(std::numbers::pi / 2) / static_cast<double>(x.rows());
  return (deviations > 0).select(deviations, to_deviation * total);
}

template ColumnSurvey<double> survey_columns(Team&, const Source<double>&, const RowFlags&);
template ColumnSurvey<Complex> survey_columns(Team&, const Source<Complex>&, const RowFlags&);
template Values column_squares(Team&, const Source<double>&, const RowFlags&, const Affine<double>&);
template Values column_squares(Team&, const Source<Complex>&, const RowFlags&, const Affine<Complex>&);

}  // namespace robsvd
