// Locations and spreads of a matrix's columns.
#pragma once

#include "data/prepared.hpp"

namespace robsvd {

// The MAD of normal data times this is its standard deviation.
constexpr double kMadToDeviation = 1.482602218505602;

template <class S>
struct ColumnSurvey {
  Row<S> mean;       // Not finite if a cell is not. Exact for a constant column.
  Values magnitude;  // The largest real or imaginary part, in absolute value.
  Values range;      // The widest range of either part.
};

template <class S>
ColumnSurvey<S> survey_columns(Team& team, const Source<S>& x, const RowFlags& picked);

// The sum over each column of ((x - center) gain)^2.
template <class S>
Values column_squares(Team& team, const Source<S>& x, const RowFlags& picked, const Affine<S>& affine);

Values column_medians(Team& team, const Source<double>& x);

// Estimates of the standard deviation, right for normal data, from the median absolute deviation or, where
// that is zero, the mean absolute deviation. Zero for a constant column.
Values robust_deviations(Team& team, const Source<double>& x, const Values& medians);

}  // namespace robsvd
