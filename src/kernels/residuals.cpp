#include "kernels/residuals.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/residuals.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

HWY_INLINE void list_lanes(unsigned bits, Index offset, std::int32_t* places, Index& found) {
  for (; bits != 0; bits &= bits - 1) {
    places[found++] = static_cast<std::int32_t>(offset + std::countr_zero(bits));
  }
}

Index whiten_lanes(const double* x, const double* center, const double* gain, Index size, double* z,
                   std::int32_t* holes) {
  Index found = 0;
  for_lanes(size, [&](Index j, Index count) ROBSVD_STEP {
    __builtin_prefetch(x + j + 512, 0, 2);
    const Vec value = load(x + j, count);
    const auto finite = hn::IsFinite(value);
    const Vec whitened = (value - load(center + j, count)) * load(gain + j, count);
    const Vec bounded = hn::Min(hn::Max(whitened, all(-kLargestWhitened)), all(kLargestWhitened));
    store(hn::IfThenElseZero(finite, bounded), z + j, count);
    list_lanes(mask_bits(hn::Not(finite)), j, holes, found);
  });
  return found;
}

RowResiduals residual_lanes(const double* z, const double* scores, const Block<const double>& basis,
                            const double* gain, double* t) {
  Vec squares = hn::Zero(kTag);
  Vec largest = hn::Zero(kTag);
  Index above_one = 0;
  for_lanes(basis.cols, [&](Index j, Index count) ROBSVD_STEP {
    Vec residual = load(z + j, count);
    for (Index k = 0; k < basis.rows; ++k) {
      residual = hn::NegMulAdd(all(scores[k]), load(basis.row(k) + j, count), residual);
    }
    const Vec weight = load(gain + j, count);
    residual = hn::IfThenElseZero(hn::Gt(weight, hn::Zero(kTag)), residual);
    squares = hn::MulAdd(residual, residual, squares);
    const Vec standardized = residual * weight;
    store(standardized, t + j, count);
    largest = hn::Max(largest, hn::Abs(standardized));
    above_one += static_cast<Index>(hn::CountTrue(kTag, hn::Gt(hn::Abs(standardized), all(1))));
  });
  return {total(squares), hn::GetLane(hn::MaxOfLanes(kTag, largest)), above_one};
}

Index find_lanes_above(const double* values, Index size, double bound, std::int32_t* places) {
  Index found = 0;
  for_lanes(size, [&](Index j, Index count) ROBSVD_STEP {
    list_lanes(mask_bits(hn::Gt(hn::Abs(load(values + j, count)), all(bound))), j, places, found);
  });
  return found;
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(whiten_lanes);
HWY_EXPORT(residual_lanes);
HWY_EXPORT(find_lanes_above);

Index whiten_row(const double* x, const double* center, const double* gain, Index size, double* z,
                 std::int32_t* holes) {
  return HWY_DYNAMIC_DISPATCH(whiten_lanes)(x, center, gain, size, z, holes);
}

RowResiduals row_residuals(const double* z, const double* scores, const Block<const double>& basis,
                           const double* gain, double* t) {
  return HWY_DYNAMIC_DISPATCH(residual_lanes)(z, scores, basis, gain, t);
}

Index find_above(const double* values, Index size, double bound, std::int32_t* places) {
  return HWY_DYNAMIC_DISPATCH(find_lanes_above)(values, size, bound, places);
}

}  // namespace robsvd::kernels
#endif
