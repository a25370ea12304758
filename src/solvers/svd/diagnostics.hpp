// How the rows and columns of a matrix sit against a decomposition of it.
#pragma once

#include "data/row_flags.hpp"
#include "data/source.hpp"
#include "solvers/decomposition.hpp"

namespace robsvd {

// Each column's sum of squares about its mean, from its sum of `squares` unless the mean is nearly all of
// that.
template <class S>
Values squares_about(Team& team, const Source<S>& x, const RowFlags& kept, const Row<S>& mean,
                     const Values& squares);

// Where the scores of ordinary rows lie, component by component.
template <class S>
struct ScoreSpread {
  Row<S> location;
  Values deviation;
};

// The mean and standard deviation of U diag(s) over the kept rows.
template <class S>
ScoreSpread<S> classical_spread(Team& team, const Decomposition<S>& fit, const RowFlags& kept);

// The median and MAD of x Vt^T.
ScoreSpread<double> robust_spread(Team& team, const Source<double>& x, const Mat<double>& vt);

struct Diagnostics {
  Array<double> score_distance;
  Array<double> orthogonal_distance;
  double score_cutoff = 0;
  double orthogonal_cutoff = 0;
  Values squares;           // Of each column, over the kept rows.
  Values residual_squares;  // Likewise.
};

// With `kept` given, the cutoffs take in every kept row.
template <class S>
Diagnostics diagnose(Team& team, const Source<S>& x, const Mat<S>& vt, const ScoreSpread<S>& spread,
                     const RowFlags& kept);

}  // namespace robsvd
