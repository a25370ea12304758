// Whole passes over a matrix.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "data/source.hpp"
#include "linalg/product.hpp"

namespace robsvd {

// A matrix as blocks along its longer side: rows of a tall one, transposed column panels of a wide one.
template <class S>
class LongSide {
 public:
  explicit LongSide(const Source<S>& x) : x_(x) {}

  [[nodiscard]] Index length() const { return std::max(x_.rows(), x_.cols()); }
  [[nodiscard]] Index width() const { return std::min(x_.rows(), x_.cols()); }
  [[nodiscard]] Blocks blocks(Index least_run = 1) const { return Blocks::of(length(), width(), least_run); }
  Factor<S> read(Range range, Scratch& scratch) const {
    if (!x_.wide()) return x_.read(range, scratch);
    return Factor<S>(x_.read({0, x_.rows()}, range, scratch)).transpose();
  }

 private:
  const Source<S>& x_;
};

// x b.
template <class S>
Matrix<S> times(Team& team, const Source<S>& x, Factor<S> b);

// L b, where L is x turned so that it is tall.
template <class S>
Matrix<S> times(Team& team, const LongSide<S>& tall, Factor<S> b);

// The upper triangle of L^H L, once the orthonormal rows of `without` are projected out of L's.
template <class S>
Mat<S> gram_of(Team& team, const LongSide<S>& tall, Factor<S> without = MatrixView<S>{});

// Replaces a by a b, for a square b.
template <class S>
void multiply_in_place(Team& team, Matrix<S>& a, Factor<S> b);

// Up to `count` distinct indices below `total`, ascending: one from each of `count` equal stretches, so that
// neither sorted nor periodic data gives a skewed sample.
std::vector<Index> sample_indices(Index total, Index count, Random& random);

// The given rows of x.
template <class S>
Matrix<S> gather_rows(Team& team, const Source<S>& x, const std::vector<Index>& rows);

// The rows of a tile of scratch or of a Matrix, as a tile of their own.
template <class S>
Tile<S> rows_of(Tile<S> whole, Range rows) {
  return {whole.data() + rows.first * whole.outerStride(), rows.count, whole.cols(),
          Eigen::OuterStride<>(whole.outerStride())};
}

}  // namespace robsvd
