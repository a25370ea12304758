#include "stats/signal_rank.hpp"

#include <algorithm>

namespace robsvd {

Index signal_rank(const Spectrum& spectrum, double margin) {
  const Values& squares = spectrum.squares;
  const Index size = std::min(spectrum.rows, spectrum.cols);
  double rest = std::max(spectrum.rest, 0.0);
  for (Index rank = squares.size(); rank >= 1; rest += squares[--rank]) {
    if (rank >= size) continue;
    const auto rows = static_cast<double>(spectrum.rows - rank);
    const auto cols = static_cast<double>(spectrum.cols - rank);
    const double variance = rest / (rows * cols);
    // Two Tracy-Widom units above the edge, and more when few numbers are left to estimate the noise from.
    const double edge = std::sqrt(rows + 1) + std::sqrt(cols + 1);
    const double spread = std::cbrt(1 / std::sqrt(rows) + 1 / std::sqrt(cols));
    const double bound = std::max(margin * edge, edge + spread) * std::exp(5 / (rows * cols));
    if (squares[rank - 1] > variance * bound * bound) return rank;
  }
  return 0;
}

double optimal_margin(Index rows, Index cols) {
  const double beta = static_cast<double>(std::min(rows, cols)) / static_cast<double>(std::max(rows, cols));
  const double threshold = 2 * (beta + 1) + 8 * beta / (beta + 1 + std::sqrt(beta * beta + 14 * beta + 1));
  return std::sqrt(threshold) / (1 + std::sqrt(beta));
}

}  // namespace robsvd
