#pragma once

#include "robsvd/svd.hpp"

namespace robsvd {

inline bool is_l1(Method method) {
  return method == Method::l1_csvd || method == Method::l1l2_csvd;
}

// Unset if no logarithm is taken.
inline std::optional<double> log_offset(const SvdOptions& options) {
  return options.log ? std::optional(options.log_offset) : std::nullopt;
}

// Throws unless the options suit each other and a matrix of this shape and kind.
void validate(const SvdOptions& options, Index rows, Index cols, bool is_complex);

}  // namespace robsvd
