#include "solvers/svd/diagnostics.hpp"

#include "data/passes.hpp"
#include "kernels/copy.hpp"
#include "kernels/reduce.hpp"
#include "stats/columns.hpp"
#include "stats/cutoffs.hpp"

namespace robsvd {
namespace {

// One sum for each real number of a row, as one for each column.
template <class S>
Values join_parts(const Row<double>& sums) {
  return sums.reshaped(kParts<S>, sums.size() / kParts<S>).colwise().sum();
}

// A distance that overflowed on the way is infinite, not NaN.
double root(double square) {
  return std::isnan(square) ? kInfinity : std::sqrt(square);
}

}  // namespace

template <class S>
ScoreSpread<S> classical_spread(Team& team, const Decomposition<S>& fit, const RowFlags& kept) {
  const ArraySource<S> u(fit.u.view());
  const auto rows = static_cast<double>(kept.empty() ? u.rows() : count_set(kept));
  const Row<S> mean = survey_columns<S>(team, u, kept).mean;
  const Values squares = squares_about<S>(team, u, kept, mean, Values::Ones(mean.size()));
  return {mean.array() * fit.s, fit.s * (squares / std::max(rows - 1, 1.0)).sqrt()};
}

ScoreSpread<double> robust_spread(Team& team, const Source<double>& x, const Mat<double>& vt) {
  const Matrix<double> scores = times<double>(team, x, vt.transpose());
  const ArraySource source(scores.view());
  const Values medians = column_medians(team, source);
  return {medians, robust_deviations(team, source, medians)};
}

template <class S>
Diagnostics diagnose(Team& team, const Source<S>& x, const Mat<S>& vt, const ScoreSpread<S>& spread,
                     const RowFlags& kept) {
  Diagnostics result;
  result.score_distance.resize(x.rows());
  result.orthogonal_distance.resize(x.rows());
  // A component with no spread beyond rounding says nothing of a row.
  const double rounding =
      1e-12 * std::max(spread.deviation.maxCoeff(), spread.location.cwiseAbs().maxCoeff());
  const Values gain = (spread.deviation > rounding).select(spread.deviation.inverse(), 0);
  const Packed<S> columns(adjoint(vt));
  constexpr Index kPiece = 480;
  const Mat<double> zero = Mat<double>::Zero(2, kParts<S> * x.cols());
  const Mat<double> sums =
      team.sum(x.row_blocks(32), zero, [&](Range rows, Mat<double>& sum, Scratch& scratch) {
        const ConstTile<S> block = x.read(rows, scratch);
        Tile<S> scores = scratch.tile<S>(rows.count, vt.rows());
        multiply(block, columns, scores);
        double* const off = &result.orthogonal_distance[rows.first];
        std::fill_n(off, rows.count, 0);
        // Long rows go a piece at a time, so that their residuals never leave the cache.
        for (Index first = 0; first < x.cols(); first += kPiece) {
          const Scratch::Frame frame(scratch);
          Tile<S> piece = scratch.tile<S>(rows.count, std::min(kPiece, x.cols() - first));
          const auto add_kept_squares = [&](Index which) {
            for_runs(kept, rows, [&](Index top, Index count) {
              kernels::add_squares(reading(piece.middleRows(top, count)), nullptr,
                                   &sum(which, kParts<S> * first));
            });
          };
          const kernels::Block<const double> values = reading(block.middleCols(first, piece.cols()));
          kernels::copy(MatrixView<double>{values.data, values.rows, values.cols, values.stride, 1},
                        writing(piece));
          add_kept_squares(0);
          multiply(scores, vt.middleCols(first, piece.cols()), piece, Update::subtract);
          add_kept_squares(1);
          kernels::add_squares(reading(piece), off, nullptr);
        }
        for (Index i = 0; i < rows.count; ++i) {
          double within = 0;
          for (Index k = 0; k < scores.cols(); ++k) {
            within += Eigen::numext::abs2((scores(i, k) - spread.location[k]) * gain[k]);
          }
          result.score_distance[rows.first + i] = root(within);
          off[i] = root(off[i]);
        }
      });
  result.squares = join_parts<S>(sums.row(0));
  result.residual_squares = join_parts<S>(sums.row(1));

  result.score_cutoff = chi_cutoff(kParts<S> * vt.rows()) / std::sqrt(kParts<S>);
  result.orthogonal_cutoff = residual_cutoff(result.orthogonal_distance, kept, team.scratch());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (kept[i] == 0) continue;
    result.score_cutoff = std::max(result.score_cutoff, result.score_distance[i]);
    result.orthogonal_cutoff = std::fmax(result.orthogonal_cutoff, result.orthogonal_distance[i]);
  }
  return result;
}

template <class S>
Values squares_about(Team& team, const Source<S>& x, const RowFlags& kept, const Row<S>& mean,
                     const Values& squares) {
  const auto rows = static_cast<double>(kept.empty() ? x.rows() : count_set(kept));
  Values about = squares - rows * mean.array().abs2();
  if ((about < 1e-8 * squares).any())
    about = column_squares<S>(team, x, kept, {mean, Values::Ones(mean.size())});
  return about;
}

template Values squares_about(Team&, const Source<double>&, const RowFlags&, const Row<double>&,
                              const Values&);
template Values squares_about(Team&, const Source<Complex>&, const RowFlags&, const Row<Complex>&,
                              const Values&);
template ScoreSpread<double> classical_spread(Team&, const Decomposition<double>&, const RowFlags&);
template ScoreSpread<Complex> classical_spread(Team&, const Decomposition<Complex>&, const RowFlags&);
template Diagnostics diagnose(Team&, const Source<double>&, const Mat<double>&, const ScoreSpread<double>&,
                              const RowFlags&);
template Diagnostics diagnose(Team&, const Source<Complex>&, const Mat<Complex>&, const ScoreSpread<Complex>&,
                              const RowFlags&);

}  // namespace robsvd
