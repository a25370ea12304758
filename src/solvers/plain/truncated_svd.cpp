// With L the matrix turned so that it is tall, we find the leading eigenvectors of L^H L, then the SVD of L
// times them. Squaring hides singular values far below the largest, so the vectors are found in stages: each
// keeps those that it resolved, and the next works on L with those projected out.
#include "solvers/plain/truncated_svd.hpp"

#include <fmt/format.h>

#include "data/passes.hpp"
#include "data/tall_qr.hpp"
#include "linalg/basis.hpp"
#include "linalg/lanczos.hpp"

namespace robsvd {
namespace {

template <class S>
class VectorSearch {
 public:
  VectorSearch(Team& team, const Source<S>& x, const TruncatedSvdOptions& options, Random& random)
      : team_(team),
        tall_(x),
        options_(options),
        random_(random),
        vectors_(options.rank, tall_.width()),
        squares_(options.rank) {}

  Mat<S> run() {
    while (found_ < options_.rank) {
      const Eigenpairs<S> pairs = next_stage(options_.rank - found_);
      const double top = std::sqrt(std::max(pairs.values[0], 0.0));
      // Once only rounding error is left, any orthogonal directions will do.
      const Index resolved = top <= noise_ ? pairs.values.size() : count_resolved(pairs.values);
      vectors_.middleRows(found_, resolved) = pairs.vectors.topRows(resolved);
      orthonormalize_rows<S>(vectors_.topRows(found_ + resolved), found_, random_);
      squares_.segment(found_, resolved) = pairs.values.head(resolved).max(0);
      found_ += resolved;
      noise_ = std::max(noise_, 8 * kEpsilon * top);
    }
    return vectors_;
  }

  [[nodiscard]] const Values& squares() const { return squares_; }

  [[nodiscard]] Summary summary() const {
    if (residual_ == 0) return stopped(StopReason::converged, iterations_, "solved directly");
    const bool met = residual_ <= 1;
    return stopped(met ? StopReason::converged : StopReason::max_iterations, iterations_,
                   fmt::format("the relative residual {:.1e} is {} the tolerance {:g}",
                               residual_ * options_.tolerance, met ? "within" : "above", options_.tolerance));
  }

 private:
  // Lanczos is tried while it has cost less than the Gram matrix would, so no spectrum costs more than twice
  // the better route.
  Eigenpairs<S> next_stage(Index count) {
    constexpr double kTypicalIterations = 6;
    const Index block = std::min(tall_.width(), kernels::round_up(count + 2, kernels::kWidestVector));
    const auto length = static_cast<double>(tall_.length());
    const auto width = static_cast<double>(tall_.width());
    // In multiply-adds at the kernel's speed. An eigensolver runs at a tenth of it, and a pass over memory
    // costs at least 24 for each number.
    const double gram_cost = length * width * width / 2 + 10 * width * width * width;
    const auto vectors = static_cast<double>(block);
    const double step_cost = width * (length * std::max(2 * vectors, 24.0) + 100 * vectors * vectors) + 1e7;
    const double affordable = gram_cost / step_cost;
    if (affordable >= kTypicalIterations) {
      const int allowed = std::max(1, options_.max_iterations - iterations_);
      const int budget = static_cast<int>(std::min<double>(affordable, allowed));
      const auto times_gram = [&](const Mat<S>& rows) { return this->times_gram(rows); };
      LanczosResult<S> result = block_lanczos<S>(times_gram, gaussian<S>(block, tall_.width(), random_),
                                                 {count, options_.tolerance, noise_, budget}, random_);
      if (result.residual <= 1 || result.iterations == allowed) {
        residual_ = std::max(residual_, result.residual);
        return result.pairs;
      }
    }
    Mat<S> gram = gram_of(team_, tall_, found());
    team_.report("svd", ++iterations_);
    return largest_eigenpairs(std::move(gram), count);
  }

  [[nodiscard]] Factor<S> found() const { return vectors_.topRows(found_); }

  Mat<S> times_gram(Mat<S> rows) {
    project_out<S>(found(), rows);
    const Packed<S> columns(adjoint(rows));
    const Mat<S> zero = Mat<S>::Zero(tall_.width(), rows.rows());
    const Blocks blocks = tall_.blocks(16 * rows.rows());
    rows = team_
               .sum(blocks, zero,
                    [&](Range range, Mat<S>& sum, Scratch& scratch) {
                      const Factor<S> block = tall_.read(range, scratch);
                      Tile<S> scores = scratch.tile<S>(range.count, columns.cols());
                      multiply(block, columns, scores);
                      multiply(block.adjoint(), scores, sum, Update::add);
                    })
               .adjoint();
    project_out<S>(found(), rows);
    team_.report("svd", ++iterations_);
    return rows;
  }

  Team& team_;
  LongSide<S> tall_;
  const TruncatedSvdOptions& options_;
  Random& random_;
  Mat<S> vectors_;
  Values squares_;
  Index found_ = 0;
  double noise_ = 0;
  double residual_ = 0;
  int iterations_ = 0;
};

}  // namespace

template <class S>
Decomposition<S> truncated_svd(Team& team, const Source<S>& x, const TruncatedSvdOptions& options,
                               Random& random) {
  VectorSearch<S> search(team, x, options, random);
  const Mat<S> vectors = search.run();

  Matrix<S> left = times(team, LongSide<S>(x), adjoint(vectors));
  const TallQr<S> qr = tall_qr(team, left, random);
  const ThinSvd<S> core = thin_svd(qr.r);
  Mat<S> to_left = product(qr.to_q, core.u);
  Mat<S> right = product(core.vt, vectors);

  Decomposition<S> result{{}, core.s, {}, search.summary()};
  result.summary.objective = std::sqrt(core.s.square().sum());
  if (x.wide()) {
    result.vt = product(to_left.transpose(), tile(left).transpose());
    result.u = Matrix<S>(x.rows(), options.rank);
    tile(result.u) = right.transpose() * fix_signs(result.vt).asDiagonal();
  } else {
    to_left *= fix_signs(right).asDiagonal();
    multiply_in_place<S>(team, left, to_left);
    result.u = std::move(left);
    result.vt = std::move(right);
  }
  return result;
}

template <class S>
Values leading_squares(Team& team, const Source<S>& x, const TruncatedSvdOptions& options, Random& random) {
  VectorSearch<S> search(team, x, options, random);
  search.run();
  return search.squares();
}

template Values leading_squares(Team&, const Source<double>&, const TruncatedSvdOptions&, Random&);
template Values leading_squares(Team&, const Source<Complex>&, const TruncatedSvdOptions&, Random&);
template Decomposition<double> truncated_svd(Team&, const Source<double>&, const TruncatedSvdOptions&,
                                             Random&);
template Decomposition<Complex> truncated_svd(Team&, const Source<Complex>&, const TruncatedSvdOptions&,
                                              Random&);

}  // namespace robsvd
