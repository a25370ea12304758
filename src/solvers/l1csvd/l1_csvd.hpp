// Algorithms 1 (L1L2-cSVD) and 2 (L1-cSVD) of Le's thesis. Its matrices are the transposes of ours, and in
// this folder V is its V: our U.
//
// Departures from the printed algorithms:
// - The search (3.10) is done as a weighted median, which has the same minimiser.
// - With A = Q R, the V step is Q polar(R / Sigma), so V is never stored.
// - More components are fitted than are kept, as outliers can only be told apart in components of their own.
// - The sweeps start from V = polar(A) and are damped. They need not converge, so a stall or a cycle also
//   stops them.
#pragma once

#include "base/random.hpp"
#include "data/source.hpp"
#include "solvers/decomposition.hpp"

namespace robsvd {

enum class SigmaNorm { l1, l2 };

struct SweepOptions {
  Index rank = 1;
  SigmaNorm norm = SigmaNorm::l1;
  // Stop when |sigma - last sigma| <= tolerance * sigma for each of the `rank` largest.
  double tolerance = 1e-4;
  int max_iterations = 300;
  // Stop when this many sweeps in a row have not set a new low for that change. Zero never stops early.
  int patience = 5;
  bool damped = true;
};

// Lines 2 onwards of either algorithm, given the L1 components as orthonormal rows. The objective is
// (3.8) or (3.3), over all of them.
Decomposition<double> fit_singular_values(Team& team, const Source<double>& x, const Mat<double>& components,
                                          const SweepOptions& options, Random& random);

// The sigma step (3.9): for each j, the s that minimises |a_j - s v_j|_1, where [A V] = basis [to_a to_v].
Values l1_sigma_step(Team& team, const Matrix<double>& basis, const Mat<double>& to_a,
                     const Mat<double>& to_v);

}  // namespace robsvd
