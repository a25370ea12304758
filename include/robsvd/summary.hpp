// What a solver says of its work, while it runs and when it stops.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "robsvd/export.hpp"
#include "robsvd/matrix.hpp"

namespace robsvd {

/// Every reason but `not_run` leaves a usable answer.
enum class StopReason {
  not_run,
  converged,       ///< The tolerance was met.
  stalled,         ///< The steps stopped shrinking above the tolerance. More iterations would not help.
  cycle,           ///< An earlier iterate came back. More iterations would not help.
  max_iterations,  ///< The budget ran out.
};

/// The enumerator's name, such as "max_iterations".
ROBSVD_API std::string_view name(StopReason reason);

struct Summary {
  bool converged = false;  ///< Whether `stop_reason` is `converged`.
  StopReason stop_reason = StopReason::not_run;
  std::string message;  ///< The reason in a sentence, with the measured value and its threshold.
  int iterations = 0;
  double objective = 0;  ///< Each method documents its own.
  double seconds = 0;
  int passes = 0;   ///< How many times the input was read through.
  int threads = 0;  ///< How many threads the call could use.
};

struct Progress {
  std::string_view stage;  ///< Such as "l1-pca". Valid during the callback only.
  int iteration = 0;       ///< Iterations finished in this stage.
  double seconds = 0;      ///< Since the call began.
};

/// Runs on the calling thread after each iteration, and about every 50 ms within a long one. Return true
/// to go on, or false to make the call throw `Cancelled`. An exception passes through to the caller.
using ProgressCallback = std::function<bool(const Progress&)>;

}  // namespace robsvd
