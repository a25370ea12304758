// Which rows stand apart.
#pragma once

#include "solvers/auto/populations.hpp"

namespace robsvd {

struct RowCutoffs {
  double orthogonal = kInfinity;
  double score = kInfinity;

  // A row is an outlier if this is at least 1. It is NaN for an empty row.
  [[nodiscard]] double excess(const Screening& screening, Index row) const {
    return std::max(screening.orthogonal[row] / orthogonal, screening.score[row] / score);
  }
  [[nodiscard]] RowFlags rows_within(const Screening& screening) const;
};

// Cutoffs that leave out fewer than half the rows. Where no row stands apart, they lie above every row, for
// the sake of later ones. `population` marks rows that stand apart and yet belong to the data; it is
// remembered from one model to the next, since a model that has taken them in no longer shows why they
// belong.
RowCutoffs find_row_cutoffs(RowProbe& probe, Setting setting, RowFlags& population);

}  // namespace robsvd
