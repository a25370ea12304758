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

}  // namespace

template <class S>
ChosenRank choose_rank(Team& team, const Source<S>& x, const Extent& extent, Random& random) {
  const auto [rows, cols, filled, most_rank] = extent;
  constexpr Index kLookAhead = 4;
  constexpr double kWellAbove = 1.1;
  const Index size = std::min({rows, cols, most_rank});
  if (size < 1) return {1, {0, 0, "low"}};
  const Affine<S> unchanged{Row<S>::Zero(x.cols()), Values::Ones(x.cols())};
  const double total = column_squares(team, x, {}, unchanged).sum();
  const double resolution = 1e-14 + 1e-6 * filled;  // Of the squares. Filled-in values are not exact.
  const double margin = optimal_margin(rows, cols);
  for (Index count = std::min<Index>(size, 22);; count = size) {
    // The noise's own values need not converge: too low, they are still noise.
    const Values squares = leading_squares(team, x, {count, 0.03, 12}, random);
    const Spectrum spectrum{squares, std::max(total - squares.sum(), resolution * total) / (1 - filled), rows,
                            cols};
    const Index highest = signal_rank(spectrum, 1);
    if (highest + kLookAhead > count && count < size) continue;
    const Index rank = signal_rank(spectrum, margin);
    if (!rests_on_a_floor(spectrum, rank)) {
      const Index fewer = rank_from_median(spectrum);
      return {std::max<Index>(1, fewer), {fewer, highest, "low"}};
    }
    const Index lowest = signal_rank(spectrum, kWellAbove * margin);
    const bool open_ended = lowest == 0 || highest == Extent{}.most_rank;
    const char* const confidence =
        open_ended || highest > lowest + 1 ? "low" : (highest > lowest || filled > 0.4 ? "medium" : "high");
    return {std::max<Index>(1, rank), {lowest, highest, confidence}};
  }
}

template ChosenRank choose_rank(Team&, const Source<double>&, const Extent&, Random&);
template ChosenRank choose_rank(Team&, const Source<Complex>&, const Extent&, Random&);

}  // namespace robsvd
