#include "solvers/auto/refit.hpp"

#include <algorithm>

#include "kernels/reduce.hpp"
#include "linalg/basis.hpp"
#include "linalg/factorize.hpp"
#include "stats/quantile.hpp"
#include "stats/signal_rank.hpp"

namespace robsvd {
namespace {

constexpr Index kMostComponents = 48;
constexpr double kNoiseMargin = 1.05;
constexpr double kLeastRelativeNoise = 0.3;

// A model must leave enough columns to check a cell against, and enough rows to be more than their echo.
Index most_components(Index rows, Index cols, const FitLimits& limits) {
  const Index by_columns = std::max(cols / 2, std::min(limits.expected_rank, 2 * cols / 3));
  return std::min({by_columns, rows / 4, kMostComponents});
}

// Sums over the whitened, filled rows.
struct Moments {
  Mat<double> cross;  // [projections 1]^T z
  Values squares;
  Values holes;
  double rows = 0;

  Moments& operator+=(const Moments& other) {
    cross += other.cross;
    squares += other.squares;
    holes += other.holes;
    rows += other.rows;
    return *this;
  }
};

Moments sum_moments(Team& team, const Source<double>& x, const RowFlags& wanted,
                    std::span<const Suspect> ignored, const FactorModel& model) {
  const Whitener whitener(model);
  const Index size = model.basis.rows();
  const Moments zero{Mat<double>::Zero(size + 1, x.cols()), Values::Zero(x.cols()), Values::Zero(x.cols())};
  return team.sum(x.row_blocks(4 * size), zero, [&](Range block, Moments& sums, Scratch& scratch) {
    const WhitenedRows rows = whitener.fill(x, block, wanted, ignored, scratch);
    const Index count = rows.z.rows();
    Tile<double> weights = scratch.tile<double>(count, size + 1);
    weights.leftCols(size) = rows.projections;
    weights.col(size).setOnes();
    multiply(weights.transpose(), rows.z, sums.cross, Update::add);
    kernels::add_squares(reading(rows.z), nullptr, sums.squares.data());
    for (Index h = 0; h < rows.hole_starts[count]; ++h) ++sums.holes[rows.all_holes[h]];
    sums.rows += static_cast<double>(count);
  });
}

// Orthogonal rows with the same Gram matrix W^T W, longest first, and their squared lengths.
Eigenpairs<double> principal_rows(const Mat<double>& w) {
  if (w.rows() == 0) return {Values(), w};
  const Eigenpairs<double> pairs = largest_eigenpairs(product(w, adjoint(w)), w.rows());
  return {pairs.values.max(0), product(pairs.vectors, w)};
}

// Given basis S for a scatter matrix S, the Nystrom approximation W^T W of S.
Eigenpairs<double> nystrom(const Mat<double>& basis, const Mat<double>& image) {
  if (basis.rows() == 0) return {Values(), basis};
  const Eigenpairs<double> core = largest_eigenpairs(product(image, adjoint(basis)), basis.rows());
  const Row<double> gain =
      (core.values > std::max(1e-14 * core.values[0], 1e-200)).select(core.values.rsqrt(), 0);
  return principal_rows(product(Mat<double>(gain.asDiagonal() * core.vectors), image));
}

void raise_to_floors(Values& noise, const Values& spread, const FitLimits& limits, Scratch& scratch) {
  const Values relative = (noise > limits.least_noise).select(noise / spread, kNaN);
  const double typical = median_of(relative, scratch);
  if (!std::isnan(typical)) noise = noise.max(kLeastRelativeNoise * std::min(typical, 1.0) * spread);
  noise = noise.max(limits.least_noise).min(1e300);
}

}  // namespace

FactorModel first_model(const Values& center, const Values& noise, Index rows, const FitLimits& limits,
                        Random& random) {
  const Index wanted = kernels::round_up(limits.expected_rank + 1, kernels::kWidestVector);
  Mat<double> basis(std::min(wanted, most_components(rows, center.size(), limits)), center.size());
  std::generate_n(basis.data(), basis.size(), [&] { return random.uniform() - 0.5; });
  orthonormalize_rows<double>(basis, 0, random);
  return {center, noise, basis, Values()};
}

FitChange refit(Team& team, const Source<double>& x, const RowFlags& rows, std::span<const Suspect> ignored,
                const FitLimits& limits, Random& random, FactorModel& model) {
  const Index d = x.cols();
  const Index size = model.basis.rows();
  Moments sums = sum_moments(team, x, rows, ignored, model);
  const double n = sums.rows;
  if (n < 2) return {};

  const Row<double> mean = sums.cross.row(size) / n;
  const Mat<double> mean_projection = n * product(model.basis, mean.transpose());
  multiply(mean_projection, mean, sums.cross.topRows(size), Update::subtract);
  const Values squares = (sums.squares - n * mean.array().square()).max(0);
  Eigenpairs<double> axes = nystrom(model.basis, sums.cross.topRows(size));

  // The rank. Noise that a floor claims counts as if it were there, and so does that of the holes.
  const auto count = static_cast<Index>(n);
  const Index most = most_components(count, d, limits);
  const Values leading = axes.values.head(std::min(size, most));
  const double holes = sums.holes.sum() / (n * static_cast<double>(d));
  const double rest = std::max(squares.sum() - leading.sum(), 1e-13 * squares.sum()) +
                      n * model.absent_noise + sums.holes.sum();
  const Index rank = signal_rank({leading, rest, count - 1, d}, kNoiseMargin);

  // The noise: what the components leave of each column, and the part of the noise that they took with them.
  const Values observed = n - sums.holes;
  const Values freedom = (observed - static_cast<double>(rank) - 1).max(0);
  Values left = squares;
  for (Index k = 0; k < rank; ++k) left -= axes.vectors.row(k).array().square();
  left = left.max(0);
  const double level =
      left.sum() / std::max(freedom.sum(), 1.0) * static_cast<double>(d) / static_cast<double>(d - rank);
  Values variance = left / freedom.max(1);
  for (Index k = 0; k < rank; ++k) variance += level / axes.values[k] * axes.vectors.row(k).array().square();
  const Values found = model.noise * (freedom >= 2).select(variance.sqrt(), 1);
  Values noise = found;
  const Values deviation = (model.noise * (squares / observed.max(1)).sqrt()).max(limits.least_noise);
  raise_to_floors(noise, limits.spread.size() > 0 ? limits.spread : deviation, limits, team.scratch());

  noise = noise.max(1e-12 * model.noise);  // A steeper fall could overflow the whitened values.

  // The loadings, less the noise in them, in the new whitened units.
  const Values rescale = model.noise / noise;
  axes.vectors.array().rowwise() *= rescale;
  for (Index k = 0; k < rank; ++k) {
    axes.vectors.row(k) *= std::sqrt(std::max(1 / (n - 1) - level / axes.values[k], 0.1 / n));
  }
  const Eigenpairs<double> signal = principal_rows(axes.vectors.topRows(rank));
  const bool crowded = rank == size && size < most;
  const Index new_size = crowded ? std::min(most, std::max<Index>(size + 8, 2 * size)) : size;
  model.center += mean.array() * model.noise;
  model.noise = noise;
  model.absent_noise = (1 - (found / noise).square()).max(0).sum();
  model.signal = signal.values.max(1e-3);
  model.basis.resize(new_size, d);
  model.basis << signal.vectors, axes.vectors.bottomRows(size - rank), Mat<double>::Zero(new_size - size, d);
  orthonormalize_rows<double>(model.basis, 0, random);
  return {crowded ? kInfinity : 2 * rescale.log().mean(), holes};
}

}  // namespace robsvd
