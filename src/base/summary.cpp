#include "robsvd/summary.hpp"

#include <array>

namespace robsvd {

std::string_view name(StopReason reason) {
  constexpr std::array<std::string_view, 5> kNames = {"not_run", "converged", "stalled", "cycle",
                                                      "max_iterations"};
  return kNames.at(static_cast<std::size_t>(reason));
}

}  // namespace robsvd
