#include "kernels/partition.hpp"

#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/partition.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

// For each mask, the lanes that it selects, first. Highway 1.0's own Compress copies its table to the stack
// on every call when built with GCC, which makes it ten times slower.
alignas(64) constexpr auto kSelectedFirst = [] {
  std::array<std::array<std::int64_t, kLanes>, 1 << kLanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    for (std::size_t lane = 0, found = 0; lane < kLanes; ++lane) {
      if (((mask >> lane) & 1U) != 0) table[mask][found++] = static_cast<std::int64_t>(lane);
    }
  }
  return table;
}();

template <class Mask>
HWY_INLINE Vec compress(Vec value, Mask mask) {
  return hn::TableLookupLanes(value, hn::SetTableIndices(kTag, kSelectedFirst[mask_bits(mask)].data()));
}

template <bool HasWeights>
Partition partition_items(Weighted items, double pivot, Weighted spare) {
  const Vec bound = all(pivot);
  Index less = 0;
  Index equal = 0;
  Index greater = 0;
  Vec less_weight = hn::Zero(kTag);
  Vec equal_weight = hn::Zero(kTag);
  Vec greater_weight = hn::Zero(kTag);
  for_lanes(items.count, [&](Index i, Index count) ROBSVD_STEP {
    const Vec value = load(items.values + i, count);
    const auto present = hn::FirstN(kTag, count);
    const auto below = hn::And(present, hn::Lt(value, bound));
    const auto level = hn::And(present, hn::Eq(value, bound));
    const auto above = hn::And(present, hn::Gt(value, bound));
    // These stores never reach past the lanes just read, so the front of `items` can be overwritten.
    store(compress(value, below), items.values + less, count);
    store(compress(value, above), spare.values + greater, count);
    if constexpr (HasWeights) {
      const Vec weight = load(items.weights + i, count);
      store(compress(weight, below), items.weights + less, count);
      store(compress(weight, above), spare.weights + greater, count);
      less_weight += hn::IfThenElseZero(below, weight);
      equal_weight += hn::IfThenElseZero(level, weight);
      greater_weight += hn::IfThenElseZero(above, weight);
    } else {
      equal += static_cast<Index>(hn::CountTrue(kTag, level));
    }
    less += static_cast<Index>(hn::CountTrue(kTag, below));
    greater += static_cast<Index>(hn::CountTrue(kTag, above));
  });
  return {{items.values, items.weights, less},
          {spare.values, HasWeights ? spare.weights : nullptr, greater},
          HasWeights ? total(less_weight) : static_cast<double>(less),
          HasWeights ? total(equal_weight) : static_cast<double>(equal),
          HasWeights ? total(greater_weight) : static_cast<double>(greater)};
}

Partition partition_any(Weighted items, double pivot, Weighted spare) {
  return items.weights != nullptr ? partition_items<true>(items, pivot, spare)
                                  : partition_items<false>(items, pivot, spare);
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(partition_any);

Partition partition(Weighted items, double pivot, Weighted spare) {
  return HWY_DYNAMIC_DISPATCH(partition_any)(items, pivot, spare);
}

}  // namespace robsvd::kernels
#endif
