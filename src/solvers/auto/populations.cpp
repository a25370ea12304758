#include "solvers/auto/populations.hpp"

#include <algorithm>
#include <numeric>

#include "data/passes.hpp"
#include "linalg/factorize.hpp"
#include "stats/quantile.hpp"
#include "stats/signal_rank.hpp"

namespace robsvd {
namespace {

constexpr double kLeastPopulation = 0.03;  // A smaller share of the rows is never one.
constexpr double kWild = 40;
constexpr Index kSketchColumns = 256;

double median(const Values& values, Scratch& scratch) {
  return quantile_of({values.data(), std::size_t(values.size())}, 0.5, scratch);
}

struct Edge {
  Index parent;
  Index child;
  double length;
};

// Prim's algorithm. Each edge's parent is the first point, or the child of an earlier edge.
std::vector<Edge> spanning_tree(const Mat<double>& points) {
  const Mat<double> gram = product(points, adjoint(points));
  const auto length = [&](Index a, Index b) {
    return std::max(gram(a, a) + gram(b, b) - 2 * gram(a, b), 0.0);
  };
  std::vector<Edge> edges;
  for (Index i = 1; i < points.rows(); ++i) edges.push_back({0, i, length(0, i)});
  for (auto next = edges.begin(); next != edges.end(); ++next) {
    std::iter_swap(next, std::min_element(next, edges.end(),
                                          [](const Edge& a, const Edge& b) { return a.length < b.length; }));
    for (auto other = next + 1; other != edges.end(); ++other) {
      const double through = length(next->child, other->child);
      if (through < other->length) *other = {next->child, other->child, through};
    }
    next->length = std::sqrt(next->length);
  }
  return edges;
}

}  // namespace

bool Populations::is_population(const Layer& layer, const std::vector<Index>& inner) {
  const Index count = std::ssize(layer.rows);
  const bool beyond_doubt =
      layer.gap >= 6 * (1 + 10 * layer.share) || (layer.gap >= 4 && layer.remoteness >= 40);
  // Many rows with no gap beneath them may well be a tail, so for them a hint of roughness is enough.
  const double allowance = layer.share >= 0.1 && layer.gap < 1.3 ? 1.2 : 2;
  if (!beyond_doubt && are_rough(inner, allowance) && !is_plainly_larger(layer)) return true;
  // Many components that fade into the noise fit the smoothest rows so well that the others seem far off.
  const Index rank = model_.rank();
  const bool fades = rank >= 10 && 10 * model_.signal[rank - 1] < model_.signal[rank / 2];
  if (fades && layer.share >= 0.08 && !is_plainly_larger(layer)) return true;
  if (layer.share < kLeastPopulation || count < 4) return false;
  const double reach = quantile_over(screening_.radius, layer.rows) / quantile_over(screening_.radius, inner);
  if (reach > 1e6) return false;

  // A machine that is mostly idle: the majority is only noise, and the data is in the rest.
  if ((!setting_.core_has_structure || layer.share >= 0.27) && !has_structure(sketch(inner, 96))) {
    if (layer.share >= 0.27 || is_active(layer.rows, inner)) return true;
  }
  // Rows that are rougher than the majority, but no larger, as in the busy part of a picture.
  if (layer.share >= 0.1 && reach < 1.5 && layer.remoteness < 10) return true;

  // The upper end of a skewed population.
  if (layer.gap < 1.3 && reach < 3.5 && layer.remoteness < 6 && are_rough(inner, 0.8)) return true;

  const bool compact = is_compact(layer.rows);
  if (compact) {
    // A second population. The larger it is, the farther off it must lie to be taken for a fault.
    const double off = quantile_over(screening_.orthogonal, layer.rows);
    const double within = quantile_over(screening_.score, layer.rows);
    const double separation = std::sqrt(std::max(off * off - 1, 0.0) * static_cast<double>(x_.cols() - rank) +
                                        within * within * static_cast<double>(rank));
    // Whether it is nearly half is left for all the rows to say.
    const bool near_half = layer.share > 0.45 && !setting_.is_sample;
    if (near_half || separation < 200 * layer.share * layer.share) return true;
  }
  // One of several clusters, of which none is a majority.
  if (reach < 4) return largest_cluster_share(inner) < 0.72;
  return compact && layer.share >= 0.12 && (1 - layer.share) * largest_cluster_share(inner) < 0.47;
}

// Whether the rows look like a machine at work: they have structure of their own or, if they are too few to
// show it, they keep together and yet vary far more than the majority.
bool Populations::is_active(const std::vector<Index>& rows, const std::vector<Index>& inner) {
  const Mat<double> points = sketch(rows, 96, false);
  if (points.rows() >= 20) return has_structure(points);
  const Index pairs = points.rows() - 1;
  const Values apart = (points.topRows(pairs) - points.bottomRows(pairs)).rowwise().norm().transpose();
  return median(apart, team_.scratch()) > 15 * quantile_over(screening_.radius, inner) &&
         (is_compact(rows) || (points.rows() >= 8 && has_structure(points)));
}

bool Populations::are_extreme(const std::vector<Index>& rows) {
  std::vector<Index> sample = sample_indices(x_.rows(), 256, random_);
  return quantile_over(screening_.score, rows, 0.25) > quantile_over(screening_.score, sample, 0.85);
}

bool Populations::is_compact(const std::vector<Index>& rows) {
  Mat<double> directions = sketch(rows, 16);
  directions.array().colwise() /= directions.rowwise().norm().array().max(1e-100);
  // The mean cosine between two of them.
  const auto count = static_cast<double>(directions.rows());
  return directions.colwise().sum().squaredNorm() - count > 0.6 * count * (count - 1);
}

bool Populations::are_rough(const std::vector<Index>& rows, double allowance) {
  // With so few rows or columns, the model cannot be checked.
  if (x_.rows() < 8 || x_.cols() <= 3) return true;
  if (rows.size() < 8) return false;
  const double high = quantile_over(screening_.orthogonal, rows, 0.85);
  const double low = quantile_over(screening_.orthogonal, rows, 0.15);
  // Those quantiles are two standard deviations apart, and a chi variable's logarithm has this one.
  const double normal = 1 / std::sqrt(2 * static_cast<double>(x_.cols() - model_.rank()));
  // Overfitting adds to it. Needing many components is itself a sign of roughness, so then less is allowed.
  return std::log(high / low) / 2 > allowance * normal + (model_.rank() < 10 ? 0.07 : 0.02);
}

// Whether the layer's rows are plainly larger than even the outermost rows below it: the more so, the more
// they are.
bool Populations::is_plainly_larger(const Layer& layer) {
  constexpr Index kSample = 48;
  const auto sample_of = [&](const std::vector<Index>& rows) {
    std::vector<Index> picks = sample_indices(std::ssize(rows), kSample, random_);
    for (Index& pick : picks) pick = rows[pick];
    return picks;
  };
  std::vector<Index> below = sample_of(layer.below);
  for (const Array<float>* distances : {&screening_.score, &screening_.radius}) {
    std::vector<Index> farthest(std::min<std::size_t>(12, layer.below.size()));
    std::ranges::partial_sort_copy(
        layer.below, farthest, std::greater(), [&](Index i) { return (*distances)[i]; },
        [&](Index i) { return (*distances)[i]; });
    below.insert(below.end(), farthest.begin(), farthest.end());
  }
  const double outermost = plain_radius(below, 0.9, kWild);
  return plain_radius(sample_of(layer.rows), 0.15, kInfinity) >= (2 + 10 * layer.share) * outermost;
}

// A quantile of the rows' distances from the medians, without cells that are `wild` times their row's usual
// size. It owes nothing to the model, and makes no more of a quiet column than of a typical one.
double Populations::plain_radius(const std::vector<Index>& rows, double fraction, double wild) {
  const Values gain = profiles_.spread.max(median(profiles_.spread, team_.scratch())).inverse();
  std::vector<double> radii(rows.size());
  team_.for_each(Blocks::of(std::ssize(rows), x_.cols()), [&](Range range, Scratch& scratch) {
    for (Index i = range.first; i < range.end(); ++i) {
      const Scratch::Frame frame(scratch);
      const Values sizes = ((x_.read({rows[i], 1}, scratch).row(0).array() - profiles_.median) * gain).abs();
      radii[i] = (sizes < wild * std::fmax(1, median(sizes, scratch))).select(sizes, 0).matrix().norm();
    }
  });
  return quantile_of(radii, fraction, team_.scratch());
}

bool Populations::has_structure(Mat<double> points) {
  for (auto column : points.colwise()) column.array() -= median(column.transpose(), team_.scratch());
  const Values lengths = points.rowwise().norm().transpose();
  // A few strays with structure do not give it to the rest.
  if (median(lengths, team_.scratch()) < 0.2 * lengths.mean()) return false;
  points.array().rowwise() /= points.cwiseAbs().colwise().mean().array().max(1e-100);
  points.array().colwise() /= points.rowwise().norm().array().max(1e-100);
  const Index count = std::min(points.rows(), points.cols()) / 2;
  if (count == 0) return false;
  const Values squares = largest_eigenpairs(points.cols() < points.rows() ? product(adjoint(points), points)
                                                                          : product(points, adjoint(points)),
                                            count)
                             .values;
  return signal_rank({squares, points.squaredNorm() - squares.sum(), points.rows() - 1, points.cols()}, 1.2) >
         0;
}

// By single linkage, cut where a link is long against both the usual link and the whole cloud.
double Populations::largest_cluster_share(const std::vector<Index>& rows) {
  const Mat<double> points = sketch(rows, 96);
  if (points.rows() < 8) return 1;
  const std::vector<Edge> edges = spanning_tree(points);
  const Values lengths = Values::NullaryExpr(std::ssize(edges), [&](Index e) { return edges[e].length; });
  const double radius = median(points.rowwise().norm().transpose(), team_.scratch());
  const double longest = std::max(2 * median(lengths, team_.scratch()), 0.4 * radius);
  std::vector<Index> cluster(points.rows(), 0);
  std::vector<Index> sizes = {1};
  for (const Edge& edge : edges) {
    if (edge.length > longest) sizes.push_back(0);
    cluster[edge.child] = edge.length > longest ? std::ssize(sizes) - 1 : cluster[edge.parent];
    ++sizes[cluster[edge.child]];
  }
  return static_cast<double>(*std::max_element(sizes.begin(), sizes.end())) /
         static_cast<double>(points.rows());
}

double Populations::quantile_over(const Array<float>& distances, const std::vector<Index>& rows,
                                  double fraction) {
  const Index count = std::min<Index>(std::ssize(rows), 256);
  std::vector<double> sample(count);
  for (Index i = 0; i < count; ++i) sample[i] = distances[rows[i * std::ssize(rows) / count]];
  return quantile_of(sample, fraction, team_.scratch());
}

// A sample of the rows, whitened and, if `repaired`, with their suspect cells filled in. Long rows are folded
// into fewer columns with random signs, which keeps distances.
Mat<double> Populations::sketch(const std::vector<Index>& rows, Index count, bool repaired) {
  const std::vector<Index> picks = sample_indices(std::ssize(rows), count, random_);
  const Index d = x_.cols();
  const Index width = std::min(d, kSketchColumns);
  const Values signs =
      Values::NullaryExpr(d, [&] { return d > width && random_.uniform() < 0.5 ? -1.0 : 1.0; });
  const Whitener whitener(model_);
  const double level = suspect_level(d);
  Mat<double> points = Mat<double>::Zero(std::ssize(picks), width);
  team_.for_each(Blocks::of(points.rows(), d), [&](Range range, Scratch& scratch) {
    std::vector<Suspect> suspects;
    for (Index i = range.first; i < range.end(); ++i) {
      const Scratch::Frame frame(scratch);
      const Range row{rows[picks[i]], 1};
      const std::span<const Suspect> listed = in_rows<Suspect>(screening_.cells, row);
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

}  // namespace robsvd
