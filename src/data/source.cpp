#include "data/source.hpp"

#include "kernels/copy.hpp"

namespace robsvd {

template <class S>
ConstTile<S> Source<S>::read(Range rows, Range cols, Scratch& scratch) const {
  const Tile<S> out = scratch.tile<S>(rows.count, cols.count);
  copy(rows.first, cols.first, out, scratch);
  return {out.data(), out.rows(), out.cols(), Eigen::OuterStride<>(out.outerStride())};
}

template <class T>
void ArraySource<T>::copy(Index row, Index col, Tile<S> out, Scratch& /*scratch*/) const {
  cells_read_.fetch_add(out.size(), std::memory_order_relaxed);
  const MatrixView<T> from{&x_(row, col), out.rows(), out.cols(), x_.row_stride, x_.col_stride};
  const kernels::Block<double> to = writing(out);
  if constexpr (!kIsComplex<T>) {
    kernels::copy(from, to);
  } else if (from.col_stride == 1) {
    const auto* const parts = reinterpret_cast<const Real<T>*>(from.data);
    kernels::copy(MatrixView<Real<T>>{parts, to.rows, to.cols, 2 * from.row_stride, 1}, to);
  } else {
    for (Index j = 0; j < from.cols; ++j) {
      for (Index i = 0; i < from.rows; ++i) out(i, j) = from(i, j);
    }
  }
}

template <class T>
auto ArraySource<T>::read(Range rows, Range cols, Scratch& scratch) const -> ConstTile<S> {
  // A panel of columns is copied: its rows lie far apart, and may all fall in the same cache sets.
  if constexpr (std::is_same_v<T, S>) {
    if (x_.col_stride == 1 && x_.row_stride >= x_.cols && cols.count == x_.cols) {
      cells_read_.fetch_add(rows.count * cols.count, std::memory_order_relaxed);
      return {&x_(rows.first, 0), rows.count, cols.count, Eigen::OuterStride<>(x_.row_stride)};
    }
  }
  return Source<S>::read(rows, cols, scratch);
}

template <class T>
double ArraySource<T>::passes() const {
  return static_cast<double>(cells_read_) / static_cast<double>(x_.rows * x_.cols);
}

template class Source<double>;
template class Source<Complex>;
template class ArraySource<float>;
template class ArraySource<double>;
template class ArraySource<std::complex<float>>;
template class ArraySource<Complex>;

}  // namespace robsvd
