#include "data/passes.hpp"

#include <algorithm>

#include "data/views.hpp"
#include "linalg/basis.hpp"

namespace robsvd {

namespace {

template <class S, class Rows>
Matrix<S> times_blocks(Team& team, const Rows& x, const Blocks& blocks, Factor<S> b) {
  const Packed<S> packed(b);
  Matrix<S> result(blocks.total, b.cols());
  team.for_each(blocks, [&](Range range, Scratch& scratch) {
    multiply(x.read(range, scratch), packed, rows_of(tile(result), range));
  });
  return result;
}

}  // namespace

template <class S>
Matrix<S> times(Team& team, const Source<S>& x, Factor<S> b) {
  return times_blocks(team, x, x.row_blocks(), b);
}

template <class S>
Matrix<S> times(Team& team, const LongSide<S>& tall, Factor<S> b) {
  return times_blocks(team, tall, tall.blocks(), b);
}

template <class S>
Mat<S> gram_of(Team& team, const LongSide<S>& tall, Factor<S> without) {
  const Index width = tall.width();
  Blocks blocks = tall.blocks(4 * width);
  // Each block rewrites the whole Gram matrix, so a large one wants long blocks.
  blocks.block = std::max<Index>(blocks.block, 128);
  blocks.run = kernels::round_up(blocks.run, blocks.block);
  return team.sum(blocks, Mat<S>::Zero(width, width).eval(), [&](Range range, Mat<S>& sum, Scratch& scratch) {
    const Factor<S> block = tall.read(range, scratch);
    if (without.rows() == 0) return add_gram(block, sum);
    Tile<S> rest = scratch.tile<S>(range.count, width);
    rest = Mat<S>::NullaryExpr(range.count, width, [&](Index i, Index j) { return block.matrix(i, j); });
    project_out<S>(without, rest);
    add_gram(rest, sum);
  });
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
template Matrix<double> times(Team&, const LongSide<double>&, Factor<double>);
template Matrix<Complex> times(Team&, const LongSide<Complex>&, Factor<Complex>);
template Mat<double> gram_of(Team&, const LongSide<double>&, Factor<double>);
template Mat<Complex> gram_of(Team&, const LongSide<Complex>&, Factor<Complex>);
template void multiply_in_place(Team&, Matrix<double>&, Factor<double>);
template void multiply_in_place(Team&, Matrix<Complex>&, Factor<Complex>);
template Matrix<double> gather_rows(Team&, const Source<double>&, const std::vector<Index>&);
template Matrix<Complex> gather_rows(Team&, const Source<Complex>&, const std::vector<Index>&);

}  // namespace robsvd
