#include "solvers/auto/factor_model.hpp"

#include <algorithm>

#include "data/passes.hpp"
#include "kernels/residuals.hpp"

namespace robsvd {
namespace {

// Keeps the scores' precision positive definite, above rounding, when the holes hide a whole component.
constexpr double kLeastPrecision = 1e-11;

}  // namespace

Values FactorModel::variances() const {
  Values result = Values::Ones(cols());
  for (Index k = 0; k < rank(); ++k) result += signal[k] * basis.row(k).array().square();
  return result;
}

Whitener::Whitener(const FactorModel& model)
    : model_(model), gain_(model.noise.inverse()), columns_(model.basis.transpose()) {}

WhitenedRows Whitener::whiten(const Source<double>& x, Range block, const RowFlags& wanted,
                              std::span<const Suspect> ignored, Scratch& scratch) const {
  const Index d = x.cols();
  Tile<double> z = scratch.tile<double>(block.count, d);
  auto* const rows = scratch.array<Index>(block.count);
  auto* const starts = scratch.array<Index>(block.count + 1);
  auto* const holes = scratch.array<std::int32_t>(block.count * d);
  const ConstTile<double> values = x.read(block, scratch);
  ignored = in_rows(ignored, block);
  auto cell = ignored.begin();
  Index count = 0;
  Index end = starts[0] = 0;
  for (Index row = block.first; row < block.end(); ++row) {
    if (!wanted.empty() && wanted[row] == 0) continue;
    const double* const source = values.data() + (row - block.first) * values.outerStride();
    end += kernels::whiten_row(source, model_.center.data(), gain_.data(), d, &z(count, 0), holes + end);
    const Index missing_end = end;
    for (; cell != ignored.end() && cell->row <= row; ++cell) {
      if (cell->row < row || !std::isfinite(source[cell->column])) continue;
      z(count, cell->column) = 0;
      holes[end++] = cell->column;
    }
    if (missing_end > starts[count] && end > missing_end) std::sort(holes + starts[count], holes + end);
    rows[count] = row;
    starts[++count] = end;
  }
  WhitenedRows result{
      values, rows_of(z, {0, count}), scratch.tile<double>(count, columns_.cols()), rows, starts, holes};
  multiply(result.z, columns_, result.projections);
  return result;
}

WhitenedRows Whitener::fill(const Source<double>& x, Range block, const RowFlags& wanted,
                            std::span<const Suspect> ignored, Scratch& scratch) const {
  WhitenedRows rows = whiten(x, block, wanted, ignored, scratch);
  Posterior posterior(*this, scratch);
  for (Index i = 0; i < rows.z.rows() && model_.rank() > 0; ++i) {
    if (rows.holes(i).empty()) continue;
    double* const projection = &rows.projections(i, 0);
    posterior.solve(projection, rows.holes(i));
    for (const Index j : rows.holes(i)) {
      const double value = rows.z(i, j) =
          std::clamp(posterior.expected(j), -kernels::kLargestWhitened, kernels::kLargestWhitened);
      for (Index k = 0; k < columns_.cols(); ++k) projection[k] += value * loadings(j)[k];
    }
  }
  return rows;
}

Posterior::Posterior(const Whitener& whitener, Scratch& scratch)
    : whitener_(whitener),
      rank_(whitener.model().rank()),
      precision_(scratch.array<double>(rank_ * (rank_ + 4))),
      shrinkage_(precision_ + rank_),
      factor_(shrinkage_ + rank_),
      scores_(factor_ + rank_ * rank_),
      work_(scores_ + rank_) {
  for (Index k = 0; k < rank_; ++k) {
    precision_[k] = 1 + std::max(1 / whitener.model().signal[k], kLeastPrecision);
    shrinkage_[k] = 1 / precision_[k];
  }
}

// The systems are tiny and there is one for each damaged row, so a library call would cost more than the
// work.
void Posterior::solve(const double* projection, std::span<const std::int32_t> holes) {
  const Index q = rank_;
  if (holes.empty()) {
    for (Index k = 0; k < q; ++k) scores_[k] = projection[k] * shrinkage_[k];
    return;
  }
  for (Index k = 0; k < q; ++k) {
    std::fill_n(factor_ + k * q, k, 0.0);
    factor_[k * q + k] = precision_[k];
  }
  for (const Index j : holes) {
    const double* const v = whitener_.loadings(j);
    for (Index k = 0; k < q; ++k) {
      for (Index l = 0; l <= k; ++l) factor_[k * q + l] -= v[k] * v[l];
    }
  }
  for (Index k = 0; k < q; ++k) {
    double* const row = factor_ + k * q;
    double pivot = row[k];
    double score = projection[k];
    for (Index l = 0; l < k; ++l) {
      double sum = row[l];
      for (Index m = 0; m < l; ++m) sum -= work_[m] * factor_[l * q + m];
      work_[l] = sum;
      row[l] = sum * factor_[l * q + l];
      pivot -= sum * row[l];
      score -= row[l] * scores_[l];
    }
    row[k] = 1 / std::max(pivot, kLeastPrecision / 2);
    scores_[k] = score;
  }
  for (Index k = q - 1; k >= 0; --k) {
    scores_[k] *= factor_[k * q + k];
    for (Index l = k + 1; l < q; ++l) scores_[k] -= factor_[l * q + k] * scores_[l];
  }
}

double Posterior::expected(Index column) const {
  const double* const v = whitener_.loadings(column);
  double sum = 0;
  for (Index k = 0; k < rank_; ++k) sum += v[k] * scores_[k];
  return sum;
}

double Posterior::variance(Index column) const {
  const double* const v = whitener_.loadings(column);
  double sum = 1;
  for (Index k = 0; k < rank_; ++k) {
    const double* const row = factor_ + k * rank_;
    double solved = v[k];
    for (Index l = 0; l < k; ++l) solved -= row[l] * work_[l];
    work_[k] = solved;
    sum += solved * solved * row[k];
  }
  return sum;
}

}  // namespace robsvd
