// Centring and scaling for the methods that take every cell at its word.
#pragma once

#include "data/source.hpp"
#include "robsvd/svd.hpp"

namespace robsvd {

// The solver sees (x - center) / scale / unit.
template <class S>
struct Standardization {
  Row<S> center;    // Empty if not asked for.
  Values scale;     // Likewise.
  double unit = 1;  // A power of two that keeps squares from overflowing or vanishing.

  [[nodiscard]] Affine<S> affine(Index cols) const;
};

// Throws CellError at the first cell that is not finite.
template <class S>
Standardization<S> standardize(Team& team, const Source<S>& x, const SvdOptions& options);

}  // namespace robsvd
