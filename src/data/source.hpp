// How a solver sees its matrix: as tiles that it asks for. Nothing above this layer knows the element type,
// the memory order, or whether the values are stored or computed as they are read.
#pragma once

#include <atomic>

#include "data/team.hpp"

namespace robsvd {

template <class S>
class Source {
 public:
  Source(Index rows, Index cols) : rows_(rows), cols_(cols) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] bool wide() const { return cols_ > rows_; }

  // Copies the tile whose corner is (row, col) into `out`.
  virtual void copy(Index row, Index col, Tile<S> out, Scratch& scratch) const = 0;
  // The tile in place if it can be, and otherwise a copy that lasts as long as the scratch frame.
  virtual ConstTile<S> read(Range rows, Range cols, Scratch& scratch) const;

  ConstTile<S> read(Range rows, Scratch& scratch) const { return read(rows, {0, cols_}, scratch); }
  [[nodiscard]] Blocks row_blocks(Index least_run = 1) const { return Blocks::of(rows_, cols_, least_run); }

 private:
  Index rows_;
  Index cols_;
};

// A matrix in memory or in a mapped file.
template <class T>
class ArraySource final : public Source<Scalar<T>> {
 public:
  using S = Scalar<T>;
  using Source<S>::read;

  explicit ArraySource(MatrixView<T> x) : Source<S>(x.rows, x.cols), x_(x) {}

  void copy(Index row, Index col, Tile<S> out, Scratch& scratch) const override;
  ConstTile<S> read(Range rows, Range cols, Scratch& scratch) const override;

  // How many times over the matrix has been read.
  [[nodiscard]] double passes() const;

 private:
  MatrixView<T> x_;
  mutable std::atomic<Index> cells_read_ = 0;
};

}  // namespace robsvd
