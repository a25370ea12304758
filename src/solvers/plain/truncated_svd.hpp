// The ordinary truncated SVD.
#pragma once

#include "base/random.hpp"
#include "data/source.hpp"
#include "solvers/decomposition.hpp"

namespace robsvd {

struct TruncatedSvdOptions {
  Index rank = 1;
  // For the iterative route: |X^H u - s v| <= tolerance * s. The values' error is about its square.
  double tolerance = 1e-6;
  int max_iterations = 1000;
};

// Every singular value is right to a few epsilon of the largest, as with a dense SVD.
template <class S>
Decomposition<S> truncated_svd(Team& team, const Source<S>& x, const TruncatedSvdOptions& options,
                               Random& random);

// The squares of the leading singular values alone, each to about eight digits.
template <class S>
Values leading_squares(Team& team, const Source<S>& x, const TruncatedSvdOptions& options, Random& random);

}  // namespace robsvd
