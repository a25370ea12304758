// The largest eigenpairs of a Gram matrix that is known only through its products.
#pragma once

#include "base/function_ref.hpp"
#include "base/random.hpp"
#include "linalg/factorize.hpp"

namespace robsvd {

// How many of these descending eigenvalues of a Gram matrix are far enough above its rounding error for
// their vectors to be trusted.
Index count_resolved(const Values& eigenvalues);

struct LanczosOptions {
  Index count = 1;
  double tolerance = 0;  // Stop when |v G - value v| <= tolerance * value for every resolved pair.
  double noise = 0;      // The rounding error in the matrix whose Gram matrix this is.
  int max_iterations = 0;
};

template <class S>
struct LanczosResult {
  Eigenpairs<S> pairs;  // The vectors have had one more product, and await orthonormalising.
  double residual = 0;  // The largest, as a multiple of its threshold: at most 1 on convergence.
  int iterations = 0;
};

// Block Lanczos with full reorthogonalisation and thick restarts, from the rows of `start`.
// `times_gram` multiplies a block of rows by G.
template <class S>
LanczosResult<S> block_lanczos(FunctionRef<Mat<S>(const Mat<S>&)> times_gram, const Mat<S>& start,
                               const LanczosOptions& options, Random& random);

}  // namespace robsvd
