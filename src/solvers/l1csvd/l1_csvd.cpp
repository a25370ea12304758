#include "solvers/l1csvd/l1_csvd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "data/passes.hpp"
#include "data/tall_qr.hpp"
#include "kernels/copy.hpp"
#include "kernels/l1.hpp"
#include "linalg/factorize.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

// The positions of the `count` largest values by magnitude, largest first.
std::vector<Index> largest(const Values& values, Index count) {
  std::vector<Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return std::abs(values[a]) > std::abs(values[b]); });
  order.resize(count);
  return order;
}

// A singular value this far below the largest column of A is rounding error.
double negligible(const Mat<double>& r) {
  return std::max(1e-13 * r.colwise().norm().maxCoeff(), std::numeric_limits<double>::min());
}

// polar(R / Sigma). A zero in Sigma is read as the limit of small values.
Mat<double> v_step(const Mat<double>& r, const Values& sigma) {
  const Values lengths = r.colwise().norm();
  const Values floor = 1e-8 * lengths;
  // A column of rounding error, once divided by its own size, would pull the real columns aside.
  const Row<double> inverse =
      (lengths <= negligible(r)).select(0, (sigma.abs() < floor).select(floor, sigma).inverse());
  return polar_factor(r * inverse.asDiagonal());
}

class StoppingRule {
 public:
  StoppingRule(const SweepOptions& options, double negligible) : options_(options), negligible_(negligible) {}

  // `sigma` is a sweep's result, and `used` what its V was computed from.
  std::optional<Summary> check(const Values& sigma, const Values& used) {
    const std::vector<Index> kept = largest(sigma, options_.rank);
    const auto change_since = [&](const Values& earlier) {
      const Values change = (sigma(kept) - earlier(kept)).abs();
      return (change <= negligible_).select(0, change / sigma(kept).abs().max(negligible_)).maxCoeff();
    };
    const double change = history_.empty() ? kInfinity : change_since(used);
    const int sweeps = static_cast<int>(history_.size()) + 1;
    const auto stop = [&](StopReason reason, std::string_view how) {
      return stopped(
          reason, sweeps,
          fmt::format("{}: the last changed the singular values by {:.1e}, and the tolerance is {:g}", how,
                      change, options_.tolerance));
    };

    if (change <= options_.tolerance) return stop(StopReason::converged, "the sweeps settled");
    if (change < least_change_) {
      least_change_ = change;
      last_progress_ = sweeps;
    }
    if (options_.patience > 0) {
      // An oscillation that is dying down also comes back near itself, but not this near.
      const auto is_revisited = [&](const Values& earlier) { return change_since(earlier) <= change / 100; };
      const auto recent = history_.end() - std::min<Index>(std::ssize(history_), options_.patience);
      if (std::any_of(recent, history_.end(), is_revisited) && std::isfinite(change)) {
        return stop(StopReason::cycle, "the sweeps repeat themselves");
      }
      if (sweeps - last_progress_ >= options_.patience)
        return stop(StopReason::stalled, "the sweeps stalled");
    }
    if (sweeps >= options_.max_iterations) return stop(StopReason::max_iterations, "the sweeps ran out");
    history_.push_back(sigma);
    return std::nullopt;
  }

 private:
  const SweepOptions& options_;
  double negligible_;
  std::vector<Values> history_;
  double least_change_ = kInfinity;
  int last_progress_ = 1;
};

// The sweeps tend to overshoot and ring. Wegstein's method takes, for each singular value, only the part of
// the step that the secant through its last two steps suggests. The fixed points stay the same.
class Damping {
 public:
  Values next(const Values& used, const Values& sigma) {
    const Values step = sigma - used;
    Values share = Values::Ones(step.size());
    if (last_step_.size() > 0) {
      const Values secant = (used - last_used_) / (last_step_ - step);
      share = (secant > 0).select(secant.max(0.1).min(1), 1);
    }
    last_used_ = used;
    last_step_ = step;
    return used + share * step;
  }

 private:
  Values last_used_;
  Values last_step_;
};

// |basis coefficients|_1.
double l1_norm(Team& team, const Matrix<double>& basis, const Mat<double>& coefficients) {
  const ArraySource source(basis.view());
  const Packed<double> packed(coefficients);
  return team.sum(source.row_blocks(), 0.0, [&](Range rows, double& sum, Scratch& scratch) {
    Tile<double> block = scratch.tile<double>(rows.count, packed.cols());
    multiply(source.read(rows, scratch), packed, block);
    sum += Eigen::Map<const Values>(block.data(), block.size()).abs().sum();
  });
}

}  // namespace

Values l1_sigma_step(Team& team, const Matrix<double>& basis, const Mat<double>& to_a,
                     const Mat<double>& to_v) {
  const auto fill = [&](Range which, Range rows, Tile<double> a, Tile<double> v, Scratch& scratch) {
    Tile<double> columns = scratch.tile<double>(basis.cols(), rows.count);
    kernels::copy(view(tile(basis).middleRows(rows.first, rows.count)).transposed(), writing(columns));
    multiply(to_a.middleCols(which.first, which.count).transpose(), columns, a);
    multiply(to_v.middleCols(which.first, which.count).transpose(), columns, v);
    kernels::slope_candidates(writing(a), writing(v));
  };
  const Values sigma = medians(team, {to_a.cols(), basis.rows(), true, fill});
  return sigma.isFinite().select(sigma, 0);
}

Decomposition<double> fit_singular_values(Team& team, const Source<double>& x, const Mat<double>& components,
                                          const SweepOptions& options, Random& random) {
  // A = X U = Q R, where Q = basis to_q. V is held as Q rotation.
  Matrix<double> basis = times<double>(team, x, components.transpose());
  const auto [r, to_q] = tall_qr(team, basis, random);
  const Mat<double> to_a = product(to_q, r);

  Mat<double> rotation = polar_factor(r);
  Values sigma;
  Values used;
  Damping damping;
  StoppingRule rule(options, negligible(r));
  std::optional<Summary> summary;
  for (int sweep = 1; !summary; ++sweep) {
    if (options.norm == SigmaNorm::l1) {
      sigma = l1_sigma_step(team, basis, to_a, product(to_q, rotation));
    } else {
      sigma = r.cwiseProduct(rotation).colwise().sum();
    }
    summary = rule.check(sigma, used);
    used = options.damped && sweep > 1 && !summary ? damping.next(used, sigma) : sigma;
    rotation = v_step(r, used);
    team.report("sweeps", sweep);
  }

  const Mat<double> misfit = r - rotation * sigma.matrix().asDiagonal();
  summary->objective =
      options.norm == SigmaNorm::l1 ? l1_norm(team, basis, product(to_q, misfit)) : misfit.norm();

  const std::vector<Index> kept = largest(sigma, options.rank);
  Mat<double> vt = components(kept, Eigen::all);
  const Row<double> turns =
      (sigma(kept) < 0).select(-1.0, Values::Ones(options.rank)) * fix_signs(vt).array();
  const Mat<double> to_u = product(to_q, rotation)(Eigen::all, kept) * turns.asDiagonal();
  return {times<double>(team, ArraySource(basis.view()), to_u), sigma(kept).abs(), vt, *summary};
}

}  // namespace robsvd
