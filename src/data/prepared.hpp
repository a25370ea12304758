#pragma once

#include <span>
#include <vector>

#include "data/by_column.hpp"
#include "data/row_flags.hpp"
#include "data/source.hpp"
#include "robsvd/findings.hpp"

namespace robsvd {

// x -> (x - center) * gain, column by column. Empty, it changes nothing.
template <class S>
struct Affine {
  Row<S> center;
  Values gain;
};

// A matrix as a solver should see it, worked out a tile at a time and never stored. In order: cells are
// replaced, columns are centred and scaled, and some rows and columns become zero.
template <class S>
class Prepared final : public Source<S> {
 public:
  using Source<S>::read;

  // The repairs are sorted by row, and must outlive this.
  explicit Prepared(const Source<S>& x, std::span<const Repair<S>> repairs = {},
                    std::vector<Index> blank_columns = {});

  void set_affine(const Affine<S>& affine);
  // The rows that are not picked become zero.
  void pick_rows(RowFlags picked) { picked_ = std::move(picked); }

  void copy(Index row, Index col, Tile<S> out, Scratch& scratch) const override;
  ConstTile<S> read(Range rows, Range cols, Scratch& scratch) const override;

 private:
  void replace_cells(Range rows, Range cols, Tile<S> out) const;

  struct Replacement {
    Index row;
    S value;
  };

  const Source<S>& x_;
  std::span<const Repair<S>> repairs_;
  // A wide matrix is read in panels, so it keeps its repairs by column too.
  ByColumn<Replacement> by_column_;
  std::vector<Index> blank_columns_;
  RowFlags picked_;
  Values center_;  // These two have a value for each real number of a row.
  Values gain_;
};

}  // namespace robsvd
