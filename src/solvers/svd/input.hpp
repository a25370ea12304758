#pragma once

#include <optional>

#include "data/views.hpp"
#include "robsvd/svd.hpp"

namespace robsvd {

// The user's matrix as every method first sees it: widened to double, and on a log scale if asked.
template <class T>
class Input {
 public:
  // Throws CellError at a cell that has no logarithm.
  Input(Team& team, MatrixView<T> x, std::optional<double> log_offset);

  [[nodiscard]] const Source<Scalar<T>>& source() const;
  [[nodiscard]] double passes() const { return stored_.passes(); }

 private:
  ArraySource<T> stored_;
  std::optional<Logarithms> logarithms_;
};

// A value back in the input's units.
template <class S>
S undo_log(S value, std::optional<double> log_offset) {
  return log_offset ? std::exp(value) - *log_offset : value;
}

// Throws CellError at the first cell that is not finite, if there is one.
template <class S>
void require_finite(Team& team, const Source<S>& x, Method method);

}  // namespace robsvd
