// What every kernel needs of a vector. Highway includes this once for each target.
#if defined(ROBSVD_KERNELS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ROBSVD_KERNELS_LANES_INL
#undef ROBSVD_KERNELS_LANES_INL
#else
#define ROBSVD_KERNELS_LANES_INL
#endif

#include <hwy/highway.h>

#include "robsvd/matrix.hpp"

// Marks a lambda given to for_lanes. Left as a call, it would keep its vectors in memory.
#define ROBSVD_STEP HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The kernels keep vectors in arrays, which the sizeless types of SVE and RVV do not allow. The build
// disables those targets.
constexpr hn::ScalableTag<double> kTag;
constexpr Index kLanes = hn::MaxLanes(kTag);
using Vec = hn::Vec<decltype(kTag)>;

// The first `count` lanes from memory, and zeros in the rest.
HWY_INLINE Vec load(const double* from, Index count = kLanes) {
  if (count >= kLanes) return hn::LoadU(kTag, from);
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN double lanes[kLanes] = {};
  for (Index i = 0; i < count; ++i) lanes[i] = from[i];
  return hn::Load(kTag, lanes);
#else
  return hn::MaskedLoad(hn::FirstN(kTag, count), kTag, from);
#endif
}

HWY_INLINE void store(Vec value, double* to, Index count = kLanes) {
  if (count >= kLanes) return hn::StoreU(value, kTag, to);
#if HWY_MEM_OPS_MIGHT_FAULT
  HWY_ALIGN double lanes[kLanes];
  hn::Store(value, kTag, lanes);
  for (Index i = 0; i < count; ++i) to[i] = lanes[i];
#else
  hn::BlendedStore(value, hn::FirstN(kTag, count), kTag, to);
#endif
}

HWY_INLINE Vec all(double value) {
  return hn::Set(kTag, value);
}

HWY_INLINE double total(Vec value) {
  return hn::GetLane(hn::SumOfLanes(kTag, value));
}

// Bit i is lane i.
template <class Mask>
HWY_INLINE unsigned mask_bits(Mask mask) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(kTag, mask, bytes);
  return bytes[0];
}

// Calls step(offset, count) for each vector of `size` elements. Only the last count can be short.
template <class Step>
HWY_INLINE void for_lanes(Index size, const Step& step) {
  Index offset = 0;
  for (; offset + kLanes <= size; offset += kLanes) step(offset, kLanes);
  if (offset < size) step(offset, size - offset);
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#endif
