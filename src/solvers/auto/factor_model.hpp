// A Gaussian factor model of the rows. With z = (x - center) / noise, a row is
//   z = scores basis + white noise of variance 1,   score k having variance signal[k].
// Each column has its own noise, so nothing here depends on a column's units.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/row_flags.hpp"
#include "data/source.hpp"
#include "linalg/product.hpp"

namespace robsvd {

struct FactorModel {
  Values center;
  Values noise;
  // Orthonormal rows. Those past rank() are spares, in which the next fit looks for further components.
  Mat<double> basis;
  Values signal;
  // The whitened noise variance, summed over the columns, that floors on `noise` claim and the data lacks.
  double absent_noise = 0;

  [[nodiscard]] Index rank() const { return signal.size(); }
  [[nodiscard]] Index cols() const { return center.size(); }
  // Of each whitened column.
  [[nodiscard]] Values variances() const;
};

// A cell with its standardised residual. Lists of them are sorted by row.
struct Suspect {
  std::int32_t row;
  std::int32_t column;
  float residual;
  float deviation;  // From the center, in the column's standard deviations.
};

// Rows of a block, whitened. A hole is a cell that is not finite or is to be ignored, and holds zero.
// Each row lists its holes in ascending order.
struct WhitenedRows {
  ConstTile<double> values;  // The whole block, as it was read.
  Tile<double> z;
  Tile<double> projections;  // z basis^T
  const Index* rows;         // Where each came from.
  const Index* hole_starts;
  const std::int32_t* all_holes;

  [[nodiscard]] std::span<const std::int32_t> holes(Index i) const {
    return {all_holes + hole_starts[i], all_holes + hole_starts[i + 1]};
  }
};

// A model laid out for work on blocks.
class Whitener {
 public:
  explicit Whitener(const FactorModel& model);

  // The rows of the block that `wanted` marks (all, if it is empty), with the cells `ignored` as holes.
  WhitenedRows whiten(const Source<double>& x, Range block, const RowFlags& wanted,
                      std::span<const Suspect> ignored, Scratch& scratch) const;
  // The same, with the holes filled by their expected values given the rest of their row.
  WhitenedRows fill(const Source<double>& x, Range block, const RowFlags& wanted,
                    std::span<const Suspect> ignored, Scratch& scratch) const;

  [[nodiscard]] const FactorModel& model() const { return model_; }
  // One column of the basis, contiguous.
  [[nodiscard]] const double* loadings(Index column) const { return columns_.row(column); }

 private:
  const FactorModel& model_;
  Values gain_;
  Packed<double> columns_;
};

// What the observed cells of a row say of its scores.
class Posterior {
 public:
  Posterior(const Whitener& whitener, Scratch& scratch);

  void solve(const double* projection, std::span<const std::int32_t> holes);
  [[nodiscard]] const double* scores() const { return scores_; }
  // For a hole: its expected whitened value, and the variance about that.
  [[nodiscard]] double expected(Index column) const;
  [[nodiscard]] double variance(Index column) const;

 private:
  const Whitener& whitener_;
  Index rank_;
  double* precision_;  // Of the scores given a whole row: diagonal.
  double* shrinkage_;  // Its inverse.
  double* factor_;     // L and 1 / D of the precision given the holes, as L D L^T.
  double* scores_;
  double* work_;
};

}  // namespace robsvd
