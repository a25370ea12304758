#pragma once

#include "robsvd/svd.hpp"

namespace robsvd {

// Throws unless the options suit each other and a matrix of this shape and kind.
void validate(const SvdOptions& options, Index rows, Index cols, bool is_complex);

}  // namespace robsvd
