// Greedy L1-PCA: Kwak's fixed-point iteration (2.6) on the deflated data (2.9) of Le's thesis.
#pragma once

#include "base/random.hpp"
#include "data/source.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

struct GreedyOptions {
  // Move all components in each pass over the data, rather than finishing one before the next begins.
  // Orthogonalising them in order is the deflation, so the fixed points are the same.
  bool together = true;
  // Stop when no component's |X q|_1 changes by more than this share of itself. Zero waits until no sign
  // flips.
  double tolerance = 3e-4;
  // How many components matter. A smaller one is held to the tolerance in proportion to its squared size.
  Index wanted = 1;
  int max_iterations = 1000;
};

struct L1Components {
  Mat<double> components;  // Orthonormal rows.
  bool converged = false;
  int iterations = 0;
};

// From the rows of `start`, which need not be orthonormal.
L1Components greedy_l1pca(Team& team, const Source<double>& x, const Mat<double>& start,
                          const GreedyOptions& options, Random& random);

// `count` components from a start of its own.
L1Components greedy_l1pca(Team& team, const Source<double>& x, Index count, const GreedyOptions& options,
                          Random& random);

}  // namespace robsvd
