// Matrices that are another matrix, seen differently.
#pragma once

#include <vector>

#include "data/source.hpp"

namespace robsvd {

// Some rows of a matrix, in ascending order.
template <class S>
class RowSubset final : public Source<S> {
 public:
  RowSubset(const Source<S>& x, const std::vector<Index>& rows)
      : Source<S>(std::ssize(rows), x.cols()), x_(x), rows_(rows) {}

  void copy(Index row, Index col, Tile<S> out, Scratch& scratch) const override;

 private:
  const Source<S>& x_;
  const std::vector<Index>& rows_;
};

// log(x + offset). Cells that are not finite stay as they are.
class Logarithms final : public Source<double> {
 public:
  Logarithms(const Source<double>& x, double offset) : Source(x.rows(), x.cols()), x_(x), offset_(offset) {}

  void copy(Index row, Index col, Tile<double> out, Scratch& scratch) const override;

 private:
  const Source<double>& x_;
  double offset_;
};

// A complex matrix with each column as two real ones. If either part of a cell is not finite, neither is.
class RealParts final : public Source<double> {
 public:
  explicit RealParts(const Source<Complex>& x) : Source(x.rows(), 2 * x.cols()), x_(x) {}

  void copy(Index row, Index col, Tile<double> out, Scratch& scratch) const override;

 private:
  const Source<Complex>& x_;
};

}  // namespace robsvd
