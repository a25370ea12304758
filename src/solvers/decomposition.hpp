// What every method of `svd` hands back, in the units of the matrix that it was given.
#pragma once

#include <string>

#include "linalg/types.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

template <class S>
struct Decomposition {
  Matrix<S> u;
  Values s;
  Mat<S> vt;
  Summary summary;  // The caller adds the time, passes and threads.
};

inline Summary stopped(StopReason reason, int iterations, std::string message) {
  return {reason == StopReason::converged, reason, std::move(message), iterations};
}

// Records that an earlier stage than the summary's own ran out of iterations.
inline void ran_out(Summary& summary, const std::string& state) {
  summary.converged = false;
  summary.stop_reason = StopReason::max_iterations;
  summary.message = state + " when their iterations ran out";
}

// Turns each row so that its entry of largest magnitude (the first, among near-ties) is real and positive.
// Returns what the matching columns of U must be multiplied by.
template <class S>
Row<S> fix_signs(Mat<S>& vt);

}  // namespace robsvd
