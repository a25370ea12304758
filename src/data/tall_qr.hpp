#pragma once

#include "base/random.hpp"
#include "data/team.hpp"

namespace robsvd {

// The matrix given was Q r, and Q is the matrix left behind times `to_q`. Leaving that last product to the
// caller, who has one of its own to apply, saves a pass.
template <class S>
struct TallQr {
  Mat<S> r;
  Mat<S> to_q;
};

// Cholesky QR, repeated until it is accurate, which takes one pass if the columns are nearly orthogonal.
// Their lengths may differ without limit. Q is completed at random where the columns are dependent.
template <class S>
TallQr<S> tall_qr(Team& team, Matrix<S>& a, Random& random);

}  // namespace robsvd
