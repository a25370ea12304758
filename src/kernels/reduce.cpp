#include "kernels/reduce.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reduce.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

// Column totals go to memory once for this many rows.
constexpr Index kBand = 8;

void survey_block(Block<const double> x, double* sums, double* lowest, double* highest) {
  for (Index top = 0; top < x.rows; top += kBand) {
    const Index bottom = std::min(x.rows, top + kBand);
    for_lanes(x.cols, [&](Index j, Index count) ROBSVD_STEP {
      Vec sum = load(sums + j, count);
      Vec low = load(lowest + j, count);
      Vec high = load(highest + j, count);
      for (Index i = top; i < bottom; ++i) {
        __builtin_prefetch(x.row(i + kBand) + j, 0, 2);
        const Vec value = load(x.row(i) + j, count);
        sum += value;
        low = hn::IfThenElse(hn::Lt(value, low), value, low);
        high = hn::IfThenElse(hn::Gt(value, high), value, high);
      }
      store(sum, sums + j, count);
      store(low, lowest + j, count);
      store(high, highest + j, count);
    });
  }
}

void add_block_squares(Block<const double> x, double* row_sums, double* column_sums) {
  for (Index top = 0; top < x.rows; top += kBand) {
    const Index height = std::min(kBand, x.rows - top);
    Vec along[kBand];
    for (Vec& sum : along) sum = hn::Zero(kTag);
    for_lanes(x.cols, [&](Index j, Index count) ROBSVD_STEP {
      Vec down = hn::Zero(kTag);
#pragma GCC unroll 8
      for (Index i = 0; i < kBand; ++i) {
        const Vec value = i < height ? load(x.row(top + i) + j, count) : hn::Zero(kTag);
        along[i] = hn::MulAdd(value, value, along[i]);
        down = hn::MulAdd(value, value, down);
      }
      if (column_sums != nullptr) store(down + load(column_sums + j, count), column_sums + j, count);
    });
    if (row_sums == nullptr) continue;
    for (Index i = 0; i < height; ++i) row_sums[top + i] += total(along[i]);
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(survey_block);
HWY_EXPORT(add_block_squares);

void survey_columns(Block<const double> x, double* sums, double* lowest, double* highest) {
  HWY_DYNAMIC_DISPATCH(survey_block)(x, sums, lowest, highest);
}

void add_squares(Block<const double> x, double* row_sums, double* column_sums) {
  HWY_DYNAMIC_DISPATCH(add_block_squares)(x, row_sums, column_sums);
}

}  // namespace robsvd::kernels
#endif
