#include "data/views.hpp"

#include "data/passes.hpp"

namespace robsvd {

template <class S>
void RowSubset<S>::copy(Index row, Index col, Tile<S> out, Scratch& scratch) const {
  const Index* const rows = rows_.data() + row;
  for (Index i = 0; i < out.rows();) {
    Index count = 1;
    while (i + count < out.rows() && rows[i + count] == rows[i] + count) ++count;
    const Scratch::Frame frame(scratch);
    x_.copy(rows[i], col, rows_of(out, {i, count}), scratch);
    i += count;
  }
}

void Logarithms::copy(Index row, Index col, Tile<double> out, Scratch& scratch) const {
  x_.copy(row, col, out, scratch);
  out = out.unaryExpr([&](double value) { return std::isfinite(value) ? std::log(value + offset_) : value; });
}

void RealParts::copy(Index row, Index col, Tile<double> out, Scratch& scratch) const {
  const Scratch::Frame frame(scratch);
  const Range cols{col / 2, (col + out.cols() + 1) / 2 - col / 2};
  const ConstTile<Complex> cells = x_.read({row, out.rows()}, cols, scratch);
  for (Index i = 0; i < out.rows(); ++i) {
    for (Index j = 0; j < out.cols(); ++j) {
      const Complex cell = cells(i, (col + j) / 2 - cols.first);
      const double part = (col + j) % 2 == 0 ? cell.real() : cell.imag();
      out(i, j) = Eigen::numext::isfinite(cell) ? part : std::abs(cell.real()) + std::abs(cell.imag());
    }
  }
}

template class RowSubset<double>;
template class RowSubset<Complex>;

}  // namespace robsvd
