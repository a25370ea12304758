#include "solvers/auto/row_probe.hpp"

#include <algorithm>

#include "data/passes.hpp"
#include "stats/quantile.hpp"
#include "stats/shapes.hpp"

namespace robsvd {

double quantile_over(std::span<const float> distances, const RowList& rows, double fraction, Scratch& scratch,
                     Index most) {
  const Scratch::Frame frame(scratch);
  const Index count = std::min(std::ssize(rows), most);
  auto* const values = scratch.array<double>(count);
  for (Index i = 0; i < count; ++i) values[i] = distances[rows[i * std::ssize(rows) / count]];
  return quantile({values, nullptr, count}, fraction, scratch);
}

RowList RowProbe::sample_of(const RowList& rows, Index count) {
  RowList picks = sample_indices(std::ssize(rows), count, random_);
  for (Index& pick : picks) pick = rows[pick];
  return picks;
}

Mat<double> RowProbe::sketch(const RowList& rows, Index count, bool repaired) {
  constexpr Index kSketchColumns = 256;
  const RowList picks = sample_of(rows, count);
  const Index d = x_.cols();
  const Index width = std::min(d, kSketchColumns);
  const Values signs =
      Values::NullaryExpr(d, [&] { return d > width && random_.uniform() < 0.5 ? -1.0 : 1.0; });
  const Whitener whitener(model);
  const double level = suspect_level(d);
  Mat<double> points = Mat<double>::Zero(std::ssize(picks), width);
  team_.for_each(Blocks::of(points.rows(), d), [&](Range range, Scratch& scratch) {
    std::vector<Suspect> suspects;
    for (Index i = range.first; i < range.end(); ++i) {
      const Scratch::Frame frame(scratch);
      const Range row{picks[i], 1};
      const std::span<const Suspect> listed = in_rows<Suspect>(screening.cells, row);
      suspects.clear();
      std::copy_if(listed.begin(), listed.end(), std::back_inserter(suspects),
                   [&](const Suspect& cell) { return repaired && std::abs(cell.residual) > level; });
      const Tile<double> z = whitener.fill(x_, row, {}, suspects, scratch).z;
      for (Index first = 0; first < d; first += width) {
        const Index size = std::min(width, d - first);
        points.row(i).head(size).array() +=
            z.row(0).segment(first, size).array() * signs.segment(first, size);
      }
    }
  });
  return points;
}

bool RowProbe::are_compact(const RowList& rows) {
  return is_compact(sketch(rows, 16));
}

bool RowProbe::are_a_whole_cluster(const RowList& rows) {
  const double share = static_cast<double>(rows.size()) / static_cast<double>(x_.rows());
  if (share < 0.03) return false;
  RowList both = sample_of(rows, 16);
  const Index count = std::ssize(both);
  const RowList any = sample_indices(x_.rows(), 48, random_);
  both.insert(both.end(), any.begin(), any.end());
  const Mat<double> points = sketch(both, std::ssize(both));
  const Row<double> center = points.topRows(count).colwise().mean();
  const auto alike =
      ((points.bottomRows(std::ssize(any)).rowwise() - center).rowwise().norm().array() < 0.5 * center.norm())
          .count();
  return is_compact(points.topRows(count)) &&
         static_cast<double>(alike) <= (2 * share + 0.1) * static_cast<double>(any.size());
}

bool RowProbe::are_extreme(const RowList& rows) {
  const RowList all = sample_indices(x_.rows(), 256, random_);
  return quantile_over(screening.score, rows, 0.25, scratch()) >
         quantile_over(screening.score, all, 0.85, scratch());
}

bool RowProbe::are_rough(const RowList& rows, double allowance) {
  // With so few rows or columns, the model cannot be checked.
  if (x_.rows() < 8 || x_.cols() <= 3) return true;
  if (rows.size() < 8) return false;
  const double high = quantile_over(screening.orthogonal, rows, 0.85, scratch());
  const double low = quantile_over(screening.orthogonal, rows, 0.15, scratch());
  // Those quantiles are two standard deviations apart, and a chi variable's logarithm has this one.
  const double normal = 1 / std::sqrt(2 * static_cast<double>(x_.cols() - model.rank()));
  // Overfitting adds to it. Needing many components is itself a sign of roughness, so then less is allowed.
  return std::log(high / low) / 2 > allowance * normal + (model.rank() < 10 ? 0.07 : 0.02);
}

double RowProbe::plain_ratio(const RowList& rows, const RowList& others) {
  constexpr Index kSample = 48;
  constexpr double kWild = 40;
  RowList outer = sample_of(others, kSample);
  for (const Array<float>* distances : {&screening.score, &screening.radius}) {
    const auto distance = [&](Index i) { return (*distances)[i]; };
    RowList farthest(std::min<std::size_t>(12, others.size()));
    std::ranges::partial_sort_copy(others, farthest, std::greater(), distance, distance);
    outer.insert(outer.end(), farthest.begin(), farthest.end());
  }
  const double outermost = plain_radius(outer, 0.9, kWild);
  return plain_radius(sample_of(rows, kSample), 0.15, kInfinity) / outermost;
}

// A quantile of the rows' distances from the medians, without cells that are `wild` times their row's usual
// size. It makes no more of a quiet column than of a typical one.
double RowProbe::plain_radius(const RowList& rows, double fraction, double wild) {
  const Values gain = profiles_.spread.max(median_of(profiles_.spread, team_.scratch())).inverse();
  std::vector<double> radii(rows.size());
  team_.for_each(Blocks::of(std::ssize(rows), x_.cols()), [&](Range range, Scratch& scratch) {
    for (Index i = range.first; i < range.end(); ++i) {
      const Scratch::Frame frame(scratch);
      const Values sizes = ((x_.read({rows[i], 1}, scratch).row(0).array() - profiles_.median) * gain).abs();
      radii[i] = (sizes < wild * std::fmax(1, median_of(sizes, scratch))).select(sizes, 0).matrix().norm();
    }
  });
  return quantile_of(radii, fraction, team_.scratch());
}

}  // namespace robsvd
