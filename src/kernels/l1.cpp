#include "kernels/l1.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/l1.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

// A bit for each of up to eight values that is below zero.
HWY_INLINE unsigned negative_bits(const double* values, Index size) {
  unsigned bits = 0;
  for (Index j = 0; j < size; j += kLanes) {
    bits |= mask_bits(hn::Lt(load(values + j, size - j), hn::Zero(kTag))) << j;
  }
  return bits;
}

Index flip_block_signs(Block<const double> x, Block<const double> scores, Block<std::uint8_t> negative,
                       Block<double> sums) {
  Index flips = 0;
  for (Index i = 0; i < x.rows; ++i) {
    const double* const row = x.row(i);
    for (Index first = 0; first < scores.cols; first += 8) {
      const unsigned now = negative_bits(scores.row(i) + first, std::min<Index>(8, scores.cols - first));
      std::uint8_t& before = negative.row(i)[first / 8];
      for (unsigned flipped = now ^ before; flipped != 0; flipped &= flipped - 1, ++flips) {
        const int bit = std::countr_zero(flipped);
        const Vec step = all(2.0 - 4.0 * ((now >> bit) & 1U));
        double* const sum = sums.row(first + bit);
        for_lanes(x.cols, [&](Index j, Index count) ROBSVD_STEP {
          store(hn::MulAdd(step, load(row + j, count), load(sum + j, count)), sum + j, count);
        });
      }
      before = static_cast<std::uint8_t>(now);
    }
  }
  return flips;
}

void block_slope_candidates(Block<double> a, Block<double> v) {
  for (Index i = 0; i < a.rows; ++i) {
    for_lanes(a.cols, [&](Index j, Index count) ROBSVD_STEP {
      const Vec divisor = load(v.row(i) + j, count);
      store(load(a.row(i) + j, count) / divisor, a.row(i) + j, count);
      store(hn::Abs(divisor), v.row(i) + j, count);
    });
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(flip_block_signs);
HWY_EXPORT(block_slope_candidates);

Index flip_signs(Block<const double> x, Block<const double> scores, Block<std::uint8_t> negative,
                 Block<double> sums) {
  return HWY_DYNAMIC_DISPATCH(flip_block_signs)(x, scores, negative, sums);
}

void slope_candidates(Block<double> a, Block<double> v) {
  HWY_DYNAMIC_DISPATCH(block_slope_candidates)(a, v);
}

}  // namespace robsvd::kernels
#endif
