#include "data/prepared.hpp"

#include "kernels/copy.hpp"

namespace robsvd {

template <class S>
Prepared<S>::Prepared(const Source<S>& x, std::span<const Repair<S>> repairs,
                      std::vector<Index> blank_columns)
    : Source<S>(x.rows(), x.cols()), x_(x), repairs_(repairs), blank_columns_(std::move(blank_columns)) {
  if (!x.wide() || repairs.empty()) return;
  by_column_ = {repairs, x.cols(), [](const Repair<S>&) { return true; },
                [](const Repair<S>& repair) {
                  return Replacement{repair.row, repair.replacement};
                }};
}

template <class S>
void Prepared<S>::set_affine(const Affine<S>& affine) {
  const kernels::Block<const double> parts = reading(affine.center);
  center_ = Eigen::Map<const Values>(parts.data, parts.cols);
  gain_.resize(parts.cols);
  for (Index j = 0; j < parts.cols; ++j) gain_[j] = affine.gain[j / kParts<S>];
}

template <class S>
void Prepared<S>::replace_cells(Range rows, Range cols, Tile<S> out) const {
  if (!by_column_.empty() && rows.count == x_.rows()) {
    for (Index j = cols.first; j < cols.end(); ++j) {
      for (const Replacement& cell : by_column_[j]) out(cell.row, j - cols.first) = cell.value;
    }
    return;
  }
  for (const Repair<S>& repair : in_rows(repairs_, rows)) {
    if (repair.column < cols.first || repair.column >= cols.end()) continue;
    out(repair.row - rows.first, repair.column - cols.first) = repair.replacement;
  }
}

template <class S>
void Prepared<S>::copy(Index row, Index col, Tile<S> out, Scratch& scratch) const {
  const Range rows{row, out.rows()};
  const Range cols{col, out.cols()};
  x_.copy(row, col, out, scratch);
  replace_cells(rows, cols, out);
  if (center_.size() > 0)
    kernels::shift_and_scale(writing(out), &center_[kParts<S> * col], &gain_[kParts<S> * col]);
  const auto blank = std::lower_bound(blank_columns_.begin(), blank_columns_.end(), col);
  for (auto j = blank; j != blank_columns_.end() && *j < cols.end(); ++j) out.col(*j - col).setZero();
  if (picked_.empty()) return;
  for (Index i = 0; i < rows.count; ++i) {
    if (picked_[row + i] == 0) out.row(i).setZero();
  }
}

template <class S>
ConstTile<S> Prepared<S>::read(Range rows, Range cols, Scratch& scratch) const {
  const bool all_picked = picked_.empty() || std::all_of(&picked_[rows.first],
                                                         &picked_[rows.first] + rows.count, std::identity());
  const bool unchanged =
      all_picked && center_.size() == 0 && blank_columns_.empty() && in_rows(repairs_, rows).empty();
  return unchanged ? x_.read(rows, cols, scratch) : Source<S>::read(rows, cols, scratch);
}

template class Prepared<double>;
template class Prepared<Complex>;

}  // namespace robsvd
