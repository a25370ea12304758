// The wording of the notes, and when each is due.
#pragma once

#include "data/row_flags.hpp"
#include "robsvd/svd.hpp"
#include "solvers/svd/column_quirks.hpp"

namespace robsvd {

struct NoteFacts {
  RowFlags outlier_rows;
  bool outliers_are_a_group = false;
  Index spared_rows = 0;
  std::vector<Index> empty_rows;
  std::vector<Index> empty_columns;
  std::vector<Index> constant_columns;
  Values flags_by_column;
  Mat<double> squared_loadings;  // Of the components that are more than rounding error.
  std::optional<RankChoice> rank_choice;
  ColumnQuirks quirks;
};

std::vector<Note> write_notes(const NoteFacts& facts, const SvdOptions& options);

}  // namespace robsvd
