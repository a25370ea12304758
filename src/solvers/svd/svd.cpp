#include "robsvd/svd.hpp"

#include <algorithm>

#include "solvers/l1csvd/l1_csvd.hpp"
#include "solvers/l1pca/greedy.hpp"
#include "solvers/plain/truncated_svd.hpp"
#include "solvers/svd/options.hpp"
#include "solvers/svd/standardize.hpp"

namespace robsvd {
namespace {

template <class SolverOptions>
SolverOptions with_limits(SolverOptions solver, const SvdOptions& options) {
  solver.tolerance = options.tolerance.value_or(solver.tolerance);
  solver.max_iterations = options.max_iterations.value_or(solver.max_iterations);
  return solver;
}

Decomposition<double> l1_csvd(Team& team, const Source<double>& x, Index rank, const SvdOptions& options,
                              Random& random) {
  const Index working_rank =
      options.working_rank.value_or(std::min({x.rows(), x.cols(), std::max<Index>(2 * rank, 10)}));
  const L1Components fit = greedy_l1pca(team, x, working_rank, {.wanted = rank}, random);
  const SigmaNorm norm = options.method == Method::l1_csvd ? SigmaNorm::l1 : SigmaNorm::l2;
  Decomposition<double> result =
      fit_singular_values(team, x, fit.components, with_limits(SweepOptions{rank, norm}, options), random);
  if (!fit.converged) {
    result.summary.converged = false;
    result.summary.stop_reason = StopReason::max_iterations;
    result.summary.message = "the L1 components were still moving when their iterations ran out";
  }
  return result;
}

template <class S>
Decomposition<S> decompose(Team& team, const Source<S>& x, Index rank, const SvdOptions& options) {
  Random random(options.seed);
  if constexpr (!kIsComplex<S>) {
    if (options.method != Method::plain) return l1_csvd(team, x, rank, options, random);
  }
  return truncated_svd(team, x, with_limits(TruncatedSvdOptions{rank}, options), random);
}

template <class T, class Dense>
Matrix<T> to_matrix(const Dense& dense) {
  Matrix<T> result(dense.rows(), dense.cols());
  std::transform(dense.data(), dense.data() + dense.size(), result.data(), [](auto x) { return T(x); });
  return result;
}

template <class T, class Dense>
std::vector<T> to_vector(const Dense& dense) {
  return std::vector<T>(dense.begin(), dense.end());
}

}  // namespace

template <Element T>
SvdResult<T> svd(MatrixView<T> x, const SvdOptions& options) {
  using S = Scalar<T>;
  validate(options, x.rows, x.cols, kIsComplex<T>);
  Team team(options.threads, options.progress);
  ArraySource<T> source(x);
  const Standardization<S> standardization = standardize<S>(team, source, options);
  source.set_affine(standardization.affine(x.cols));
  Decomposition<S> fit = decompose<S>(team, source, *options.rank, options);

  SvdResult<T> result;
  if constexpr (std::is_same_v<T, S>) {
    result.U = std::move(fit.u);
  } else {
    result.U = to_matrix<T>(tile(fit.u));
  }
  result.s = result.s_adjusted = to_vector<Real<T>>(Values(fit.s * standardization.unit));
  result.Vt = to_matrix<T>(fit.vt);
  result.rank = fit.s.size();
  result.method = options.method;
  result.center = to_vector<T>(standardization.center);
  result.scale = to_vector<Real<T>>(standardization.scale);
  result.summary = fit.summary;
  result.summary.objective *= standardization.unit;
  result.summary.passes = static_cast<int>(std::lround(source.passes()));
  result.summary.threads = team.threads();
  result.summary.seconds = team.seconds();
  return result;
}

template SvdResult<float> svd(MatrixView<float>, const SvdOptions&);
template SvdResult<double> svd(MatrixView<double>, const SvdOptions&);
template SvdResult<std::complex<float>> svd(MatrixView<std::complex<float>>, const SvdOptions&);
template SvdResult<Complex> svd(MatrixView<Complex>, const SvdOptions&);

}  // namespace robsvd
