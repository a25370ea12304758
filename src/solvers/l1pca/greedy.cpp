#include "solvers/l1pca/greedy.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <functional>
#include <utility>

#include "data/passes.hpp"
#include "kernels/l1.hpp"
#include "kernels/reduce.hpp"
#include "linalg/basis.hpp"
#include "solvers/plain/truncated_svd.hpp"

namespace robsvd {
namespace {

// b^T X for the signs b = sign(X q) of each of some components, kept up to date as they move.
class SignedSums {
 public:
  SignedSums(Team& team, const Source<double>& x, Index count)
      : team_(team),
        x_(x),
        negative_(x.rows(), kernels::sign_bytes(count)),
        sums_(Mat<double>::Zero(count, x.cols())) {}

  // Returns whether any sign changed.
  bool update(Factor<double> components) {
    const Packed<double> columns(components.transpose());
    const Change none{Mat<double>::Zero(sums_.rows(), sums_.cols())};
    const Blocks blocks = x_.row_blocks(6 * sums_.rows());
    const Change change = team_.sum(blocks, none, [&](Range rows, Change& sum, Scratch& scratch) {
      const ConstTile<double> block = x_.read(rows, scratch);
      Tile<double> scores = scratch.tile<double>(rows.count, columns.cols());
      multiply(block, columns, scores);
      const kernels::Block<std::uint8_t> bits{&negative_(rows.first, 0), rows.count, negative_.cols(),
                                              negative_.cols()};
      if (!begun_) {
        // Every sign is new, and a dense product is quicker than a row at a time.
        std::fill_n(bits.data, bits.rows * bits.cols, 0);
        kernels::flip_signs({nullptr, rows.count, 0, 0}, reading(scores), bits, writing(sum.sums));
        scores = (scores.array() < 0).select(-1.0, Mat<double>::Ones(rows.count, columns.cols()));
        return multiply(scores.transpose(), block, sum.sums, Update::add);
      }
      sum.flips += kernels::flip_signs(reading(block), reading(scores), bits, writing(sum.sums));
    });
    sums_ += change.sums;
    return !std::exchange(begun_, true) || change.flips > 0;
  }

  [[nodiscard]] const Mat<double>& sums() const { return sums_; }

 private:
  struct Change {
    Mat<double> sums;
    Index flips = 0;

    Change& operator+=(const Change& other) {
      sums += other.sums;
      flips += other.flips;
      return *this;
    }
  };

  Team& team_;
  const Source<double>& x_;
  Matrix<std::uint8_t> negative_;
  Mat<double> sums_;
  bool begun_ = false;
};

bool within_tolerance(const Values& objectives, const Values& before, const GreedyOptions& options) {
  Values sorted = objectives;
  std::sort(sorted.begin(), sorted.end(), std::greater());
  // Components that hold only rounding error never settle, and never matter.
  const double least_wanted = std::max(sorted[std::min(options.wanted, sorted.size()) - 1], 1e-7 * sorted[0]);
  const Values allowed = options.tolerance * objectives.max(least_wanted).square();
  return options.tolerance > 0 && ((objectives - before).abs() * objectives <= allowed).all();
}

// Iterates the components `moving` to a fixed point. Those before them are finished.
void settle(Team& team, const Source<double>& x, Range moving, const GreedyOptions& options, Random& random,
            L1Components& fit) {
  auto so_far = fit.components.topRows(moving.end());
  auto q = fit.components.middleRows(moving.first, moving.count);
  orthonormalize_rows<double>(so_far, moving.first, random);
  SignedSums signed_sums(team, x, moving.count);
  Values objectives = Values::Zero(moving.count);
  for (int iteration = 0; iteration < options.max_iterations; ++iteration) {
    if (!signed_sums.update(q)) return;
    q = signed_sums.sums();
    const Values before =
        std::exchange(objectives, orthonormalize_rows<double>(so_far, moving.first, random));
    team.report("l1-pca", ++fit.iterations);
    if (within_tolerance(objectives, before, options)) return;
  }
  fit.converged = false;
}

// The matrix with each row scaled to length 1.
class UnitRows final : public Source<double> {
 public:
  UnitRows(Team& team, const Source<double>& x) : Source(x.rows(), x.cols()), x_(x), gains_(x.rows()) {
    gains_.setZero();
    team.for_each(x.row_blocks(), [&](Range rows, Scratch& scratch) {
      kernels::add_squares(reading(x.read(rows, scratch)), &gains_[rows.first], nullptr);
    });
    gains_ = (gains_ > 0).select(gains_.rsqrt(), 0);
  }

  void copy(Index row, Index col, Tile<double> out, Scratch& scratch) const override {
    x_.copy(row, col, out, scratch);
    for (Index i = 0; i < out.rows(); ++i) out.row(i) *= gains_[row + i];
  }

 private:
  const Source<double>& x_;
  Values gains_;
};

// A Cholesky factor of X X^T, which is only as accurate as a start needs to be.
Mat<double> with_same_inner_products(Team& team, const Source<double>& x) {
  Mat<double> gram = gram_of(team, LongSide(x));
  gram.diagonal().array() = gram.diagonal().array() * (1 + 1e-9) + 1e-200;
  return Eigen::LLT<Mat<double>, Eigen::Upper>(gram).matrixL();
}

}  // namespace

L1Components greedy_l1pca(Team& team, const Source<double>& x, const Mat<double>& start,
                          const GreedyOptions& options, Random& random) {
  L1Components fit{start, true};
  const Index step = options.together ? start.rows() : 1;
  for (Index first = 0; first < start.rows(); first += step)
    settle(team, x, {first, step}, options, random, fit);
  return fit;
}

L1Components greedy_l1pca(Team& team, const Source<double>& x, Index count, const GreedyOptions& options,
                          Random& random) {
  // A sample does the long early travel at a fraction of the cost.
  const Index sample_size = std::max({x.rows() / 16, 2 * x.cols(), Index{2048}});
  if (4 * sample_size <= x.rows()) {
    const Matrix<double> sample = gather_rows(team, x, sample_indices(x.rows(), sample_size, random));
    const L1Components rough = greedy_l1pca(team, ArraySource(sample.view()), count, options, random);
    return greedy_l1pca(team, x, rough.components, options, random);
  }
  // The signs depend only on the rows' inner products, so a very wide matrix can find them through a square
  // one.
  if (x.cols() >= 8 * x.rows() && x.rows() <= 1024) {
    const Mat<double> square = with_same_inner_products(team, x);
    const L1Components rough = greedy_l1pca(team, ArraySource(view(square)), count, options, random);
    const Mat<double> signs = product(square, adjoint(rough.components)).array().sign();
    const Matrix<double> sums = times<double>(team, LongSide(x), signs);
    return greedy_l1pca(team, x, tile(sums).transpose(), options, random);
  }
  // On elliptical data the axes of the rows' directions are the L1 components, and outliers, however large,
  // barely turn them.
  constexpr int kRoughIterations = 3;
  const Mat<double> axes = truncated_svd(team, UnitRows(team, x), {count, 0.1, kRoughIterations}, random).vt;
  return greedy_l1pca(team, x, axes, options, random);
}

}  // namespace robsvd
