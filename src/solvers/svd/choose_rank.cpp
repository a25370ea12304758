#include "solvers/svd/choose_rank.hpp"

#include "solvers/plain/truncated_svd.hpp"
#include "stats/columns.hpp"
#include "stats/signal_rank.hpp"

namespace robsvd {

namespace {

// Whether what follows the first `rank` components is a floor of noise: flat, or far below them.
bool rests_on_a_floor(const Spectrum& spectrum, Index rank) {
  const Values& squares = spectrum.squares;
  const Index size = std::min(spectrum.rows, spectrum.cols);
  if (2 * rank <= size || squares.size() < size) return true;
  const Index left = size - rank;
  if (squares[rank - 1] > (left > 1 ? 1e2 : 1e4) * squares[rank]) return true;
  const double root = std::sqrt(static_cast<double>(left) /
                                static_cast<double>(std::max(spectrum.rows, spectrum.cols) - rank));
  const double spread_of_noise = (1 + root) / std::max(1 - root, 0.1);
  return left > 1 && std::sqrt(squares[rank] / squares[size - 1]) < 1.1 * spread_of_noise &&
         squares[rank - 1] > 4 * squares[rank];
}

// Gavish and Donoho's rule for unknown noise, which reads its level from the median singular value.
Index rank_from_median(const Spectrum& spectrum) {
  const Values& squares = spectrum.squares;
  const double beta =
      static_cast<double>(squares.size()) / static_cast<double>(std::max(spectrum.rows, spectrum.cols));
  const double factor = ((0.56 * beta - 0.95) * beta + 1.82) * beta + 1.43;
  return (squares > factor * factor * squares[squares.size() / 2]).count();
}

// A column that repeats another adds a zero, under which the true floor of noise would pass for signal.
void drop_exact_dependencies(Spectrum& spectrum, double resolution) {
  const Index size = spectrum.squares.size();
  const Index nonzero = (spectrum.squares > resolution).count();
  if (nonzero == size || 2 * nonzero <= size) return;
  Spectrum reduced{spectrum.squares.head(nonzero), spectrum.rest, spectrum.rows, spectrum.cols};
  (reduced.cols == size ? reduced.cols : reduced.rows) = nonzero;
  const Index rank = signal_rank(reduced, 1);
  if (rank >= 1 && 2 * rank <= nonzero) spectrum = reduced;
}

ChosenRank read_rank(const Spectrum& spectrum, const Extent& extent) {
  constexpr double kWellAbove = 1.1;
  const double margin = optimal_margin(spectrum.rows, spectrum.cols);
  const Index highest = signal_rank(spectrum, 1);
  const Index rank = signal_rank(spectrum, margin);
  if (!rests_on_a_floor(spectrum, rank)) {
    const Index fewer = rank_from_median(spectrum);
    return {std::max<Index>(1, fewer), {fewer, highest, "low"}};
  }
  RankChoice choice{signal_rank(spectrum, kWellAbove * margin), highest, "high"};
  if (highest > choice.lowest || extent.filled > 0.4) choice.confidence = "medium";
  if (highest > choice.lowest + 1 || choice.lowest == 0 || highest == Extent{}.most_rank)
    choice.confidence = "low";
  return {std::max<Index>(1, rank), choice};
}

}  // namespace

template <class S>
ChosenRank choose_rank(Team& team, const Source<S>& x, const Extent& extent, Random& random) {
  constexpr Index kLookAhead = 4;
  const Index size = std::min({extent.rows, extent.cols, extent.most_rank});
  if (size < 1) return {1, {0, 0, "low"}};
  const Affine<S> unchanged{Row<S>::Zero(x.cols()), Values::Ones(x.cols())};
  const double total = column_squares(team, x, {}, unchanged).sum();
  for (Index count = std::min<Index>(size, 22);; count = size) {
    // The noise's own values need not converge: too low, they are still noise.
    const Values squares = leading_squares(team, x, {count, 0.03, 12}, random);
    const bool is_whole = count == std::min(extent.rows, extent.cols);
    // A rest found by subtraction is inexact, and so are filled-in values.
    const double resolution = ((is_whole ? 1e-27 : 1e-14) + 1e-6 * extent.filled) * total;
    const double rest = is_whole ? 0 : total - squares.sum();
    Spectrum spectrum{squares, std::max(rest, resolution) / (1 - extent.filled), extent.rows, extent.cols};
    if (is_whole) drop_exact_dependencies(spectrum, resolution);
    ChosenRank chosen = read_rank(spectrum, extent);
    const bool mean_hides_the_rest = !is_whole && rest < resolution && chosen.rank < count &&
                                     squares[chosen.rank] > 1e-26 * total && extent.filled == 0;
    if (count < size && (chosen.choice.highest + kLookAhead > count || mean_hides_the_rest)) continue;
    if (mean_hides_the_rest) chosen.choice.confidence = "low";
    return chosen;
  }
}

template ChosenRank choose_rank(Team&, const Source<double>&, const Extent&, Random&);
template ChosenRank choose_rank(Team&, const Source<Complex>&, const Extent&, Random&);

}  // namespace robsvd
