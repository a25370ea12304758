// The inner loops of the L1 methods.
#pragma once

#include <cstdint>

#include "kernels/block.hpp"

namespace robsvd::kernels {

// The bytes that hold one row's signs, a bit each, for `count` components.
constexpr Index sign_bytes(Index count) {
  return round_up(count, 8) / 8;
}

// Brings the bits in `negative` up to date with the signs of `scores`, and keeps sums(j, :) equal to the sum
// over i of sign(scores(i, j)) x(i, :) by adding only the rows whose sign flipped. Returns how many did.
Index flip_signs(Block<const double> x, Block<const double> scores, Block<std::uint8_t> negative,
                 Block<double> sums);

// Replaces a by a / v, and v by |v|: the candidates and weights of a least-absolute-deviations slope.
void slope_candidates(Block<double> a, Block<double> v);

}  // namespace robsvd::kernels
