#include "stats/shapes.hpp"

#include <algorithm>
#include <vector>

#include "linalg/factorize.hpp"
#include "linalg/product.hpp"
#include "stats/quantile.hpp"
#include "stats/signal_rank.hpp"

namespace robsvd {
namespace {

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

double median_length(const Mat<double>& points, Scratch& scratch) {
  return median_of(points.rowwise().norm().transpose(), scratch);
}

bool is_compact(Mat<double> points) {
  constexpr double kLeastMeanCosine = 0.6;
  points.array().colwise() /= points.rowwise().norm().array().max(1e-100);
  const auto count = static_cast<double>(points.rows());
  return points.colwise().sum().squaredNorm() - count > kLeastMeanCosine * count * (count - 1);
}

bool has_structure(Mat<double> points, Scratch& scratch) {
  for (auto column : points.colwise()) column.array() -= median_of(column.transpose(), scratch);
  // A few strays with structure do not give it to the rest.
  if (median_length(points, scratch) < 0.2 * points.rowwise().norm().mean()) return false;
  points.array().rowwise() /= points.cwiseAbs().colwise().mean().array().max(1e-100);
  points.array().colwise() /= points.rowwise().norm().array().max(1e-100);
  const Index count = std::min(points.rows(), points.cols()) / 2;
  if (count == 0) return false;
  const Factor<double> tall = points.cols() < points.rows() ? Factor<double>(points) : adjoint(points);
  const Values squares = largest_eigenpairs(product(tall.adjoint(), tall), count).values;
  const Spectrum spectrum{squares, points.squaredNorm() - squares.sum(), points.rows() - 1, points.cols()};
  return signal_rank(spectrum, 1.2) > 0;
}

double largest_cluster_share(const Mat<double>& points, Scratch& scratch) {
  if (points.rows() < 8) return 1;
  const std::vector<Edge> edges = spanning_tree(points);
  const Values lengths = Values::NullaryExpr(std::ssize(edges), [&](Index e) { return edges[e].length; });
  const double longest = std::max(2 * median_of(lengths, scratch), 0.4 * median_length(points, scratch));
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

}  // namespace robsvd
