#include "solvers/svd/choose_rank.hpp"

#include "solvers/plain/truncated_svd.hpp"
#include "stats/columns.hpp"
#include "stats/signal_rank.hpp"

namespace robsvd {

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
    const Index lowest = signal_rank(spectrum, kWellAbove * margin);
    const bool open_ended = lowest == 0 || highest == Extent{}.most_rank;
    const char* const confidence =
        open_ended || highest > lowest + 1 ? "low" : (highest > lowest || filled > 0.4 ? "medium" : "high");
    return {std::max<Index>(1, signal_rank(spectrum, margin)), {lowest, highest, confidence}};
  }
}

template ChosenRank choose_rank(Team&, const Source<double>&, const Extent&, Random&);
template ChosenRank choose_rank(Team&, const Source<Complex>&, const Extent&, Random&);

}  // namespace robsvd
