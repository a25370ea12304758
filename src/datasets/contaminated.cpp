#include <algorithm>
#include <array>
#include <functional>

#include "base/arguments.hpp"
#include "linalg/basis.hpp"
#include "robsvd/datasets.hpp"

namespace robsvd::datasets {
namespace {

// Each part has a stream of its own, so that changing one leaves the others as they were.
enum Stream : std::uint64_t { kSignal = 1, kNoise, kOutliers };

Mat<double> orthonormal_rows(Index rows, Index cols, Random& random) {
  Mat<double> result = gaussian<double>(rows, cols, random);
  orthonormalize_rows<double>(result, 0, random);
  return result;
}

void validate(const ContaminationOptions& o) {
  constexpr Index kMaxCells = Index{1} << 40;
  require(o.rows >= 1, "rows", o.rows, "at least 1");
  require(o.cols >= 1 && o.cols <= kMaxCells / o.rows, "cols", o.cols, "from 1 to 2^40 / rows");
  require(o.rank >= 1 && o.rank <= std::min(o.rows, o.cols), "rank", o.rank, "from 1 to min(rows, cols)");
  require(o.probability >= 0 && o.probability <= 1, "probability", o.probability, "from 0 to 1");
  require(std::isfinite(o.osr_db), "osr_db", o.osr_db, "finite");
  require(o.snr_db > -kInfinity, "snr_db", o.snr_db, "a number above -inf");
  require(o.outlier_rank >= 1, "outlier_rank", o.outlier_rank, "at least 1");
}

// Scales x to `decibels` above the signal's norm.
void set_level(Tile<double> x, double signal, double decibels) {
  const double norm = x.norm();
  if (norm > 0) x *= signal * std::pow(10, decibels / 20) / norm;
}

// Writes the unscaled outliers into data.X, and marks where they are.
void draw_outliers(const ContaminationOptions& o, Contaminated& data) {
  constexpr double kJitter = 0.02;
  Random random(o.seed, kOutliers);
  const Index dimension = o.kind == Outliers::subspace ? std::min(o.outlier_rank, o.cols) : 1;
  const Mat<double> directions =
      o.kind == Outliers::leverage ? Mat<double>(tile(data.Vt)) : orthonormal_rows(dimension, o.cols, random);
  Tile<double> outliers = tile(data.X);
  outliers.setZero();
  for (Index i = 0; i < o.rows; ++i) {
    if (o.kind == Outliers::cells) {
      for (Index j = 0; j < o.cols; ++j) {
        if (random.uniform() >= o.probability) continue;
        data.outlier_cells(i, j) = 1;
        outliers(i, j) = random.normal();
      }
    } else if (random.uniform() < o.probability) {
      data.outlier_rows[i] = 1;
      if (o.kind == Outliers::cluster) {
        outliers.row(i) = directions + kJitter * gaussian<double>(1, o.cols, random);
      } else {
        outliers.row(i) = product(gaussian<double>(1, directions.rows(), random), directions);
      }
    }
  }
}

}  // namespace

Outliers parse_outliers(std::string_view text) {
  constexpr std::array<std::string_view, 4> kNames = {"subspace", "cluster", "leverage", "cells"};
  return parse_choice<Outliers>("kind", text, kNames);
}

Contaminated contaminated(const ContaminationOptions& options) {
  validate(options);
  const Index n = options.rows;
  const Index d = options.cols;
  const Index k = options.rank;
  Contaminated data{{n, d}, {n, d}, {n, k}, std::vector<double>(k), {k, d}, std::vector<std::uint8_t>(n),
                    {n, d}};
  std::fill_n(data.outlier_cells.data(), n * d, 0);

  Random signal(options.seed, kSignal);
  std::generate(data.s.begin(), data.s.end(), [&] { return std::pow(10, signal.uniform()); });
  std::sort(data.s.begin(), data.s.end(), std::greater());
  const Eigen::Map<const Row<double>> s(data.s.data(), k);
  tile(data.U) = orthonormal_rows(k, n, signal).transpose();
  tile(data.Vt) = orthonormal_rows(k, d, signal);

  Random noise(options.seed, kNoise);
  std::generate_n(data.uncorrupted.data(), n * d, [&] { return noise.normal(); });
  set_level(tile(data.uncorrupted), s.norm(), -options.snr_db);
  const Mat<double> loadings = s.asDiagonal() * tile(data.Vt);
  multiply(tile(data.U), loadings, tile(data.uncorrupted), Update::add);

  draw_outliers(options, data);
  set_level(tile(data.X), s.norm(), options.osr_db);
  tile(data.X) += tile(data.uncorrupted);
  return data;
}

}  // namespace robsvd::datasets
