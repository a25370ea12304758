#include "data/passes.hpp"

#include <algorithm>

#include "data/views.hpp"

namespace robsvd {

template <class S>
Matrix<S> times(Team& team, const Source<S>& x, Factor<S> b) {
  const Packed<S> packed(b);
  Matrix<S> result(x.rows(), b.cols());
  team.for_each(x.row_blocks(), [&](Range rows, Scratch& scratch) {
    multiply(x.read(rows, scratch), packed, rows_of(tile(result), rows));
  });
  return result;
}

template <class S>
void multiply_in_place(Team& team, Matrix<S>& a, Factor<S> b) {
  const Packed<S> packed(b);
  team.for_each(Blocks::of(a.rows(), a.cols()), [&](Range rows, Scratch& scratch) {
    Tile<S> target = rows_of(tile(a), rows);
    Tile<S> before = scratch.tile<S>(rows.count, a.cols());
    std::copy_n(target.data(), target.size(), before.data());
    multiply(before, packed, target);
  });
}

std::vector<Index> sample_indices(Index total, Index count, Random& random) {
  count = std::min(count, total);
  std::vector<Index> indices(count);
  for (Index i = 0; i < count; ++i) {
    const Index first = i * total / count;
    indices[i] = first + random.below((i + 1) * total / count - first);
  }
  return indices;
}

template <class S>
Matrix<S> gather_rows(Team& team, const Source<S>& x, const std::vector<Index>& rows) {
  Matrix<S> result(std::ssize(rows), x.cols());
  team.for_each(Blocks::of(result.rows(), result.cols()), [&](Range range, Scratch& scratch) {
    RowSubset<S>(x, rows).copy(range.first, 0, rows_of(tile(result), range), scratch);
  });
  return result;
}

template Matrix<double> times(Team&, const Source<double>&, Factor<double>);
template Matrix<Complex> times(Team&, const Source<Complex>&, Factor<Complex>);
template void multiply_in_place(Team&, Matrix<double>&, Factor<double>);
template void multiply_in_place(Team&, Matrix<Complex>&, Factor<Complex>);
template Matrix<double> gather_rows(Team&, const Source<double>&, const std::vector<Index>&);
template Matrix<Complex> gather_rows(Team&, const Source<Complex>&, const std::vector<Index>&);

}  // namespace robsvd
