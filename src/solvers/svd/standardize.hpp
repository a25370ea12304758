// Centring and scaling.
#pragma once

#include "robsvd/svd.hpp"
#include "stats/columns.hpp"

namespace robsvd {

// The solver sees (x - center) / scale / unit.
template <class S>
struct Standardization {
  Row<S> center;    // Empty if not asked for.
  Values scale;     // Likewise.
  double unit = 1;  // A power of two that keeps squares from overflowing or vanishing.
  ColumnSurvey<S> survey;

  [[nodiscard]] Affine<S> affine() const;
};

// From the rows that are `kept`. Throws CellError at the first cell of x that is not finite.
template <class S>
Standardization<S> standardize(Team& team, const Source<S>& x, const RowFlags& kept,
                               const SvdOptions& options);

}  // namespace robsvd
