#pragma once

#include <optional>
#include <variant>

#include "solvers/auto/cleaning.hpp"

namespace robsvd {

// scores = ((x - center) / scale) Vt^H.
template <class S>
struct Projection {
  Row<S> center;
  Values scale;
  Mat<S> vt;
};

struct detail::ModelState {
  Method method;
  std::optional<int> threads;
  std::optional<double> log_offset;
  std::optional<Cleaner> cleaner;
  std::variant<Projection<double>, Projection<Complex>> projection;
};

}  // namespace robsvd
