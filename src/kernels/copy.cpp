#include "kernels/copy.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/copy.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

HWY_INLINE Vec load_widened(const double* from, Index count) {
  return load(from, count);
}

HWY_INLINE Vec load_widened(const float* from, Index count) {
  constexpr hn::Rebind<float, decltype(kTag)> kNarrow;
  if (count == kLanes) return hn::PromoteTo(kTag, hn::LoadU(kNarrow, from));
  float lanes[kLanes] = {};
  hn::SafeCopyN(count, kNarrow, from, lanes);
  return hn::PromoteTo(kTag, hn::LoadU(kNarrow, lanes));
}

template <class T>
void copy_rows(MatrixView<T> from, Block<double> to) {
  // Short pieces of distant rows defeat the hardware's prefetcher.
  const Index ahead = from.cols < 1024 ? (512 / from.cols + 2) * from.row_stride : 512;
  for (Index i = 0; i < to.rows; ++i) {
    const T* const source = from.data + i * from.row_stride;
    double* const target = to.row(i);
    for_lanes(to.cols, [&](Index j, Index count) ROBSVD_STEP {
      __builtin_prefetch(source + j + ahead, 0, 2);
      store(load_widened(source + j, count), target + j, count);
    });
  }
}

// Eight columns at a time, so that each cache line is written whole and read from eight steady streams.
template <class T>
void gather_columns(MatrixView<T> from, Block<double> to) {
  constexpr Index kBand = 8;
  for (Index first = 0; first < to.cols; first += kBand) {
    const Index width = std::min(kBand, to.cols - first);
    for (Index i = 0; i < to.rows; ++i) {
      const T* const source = &from(i, first);
      double* const target = to.row(i) + first;
      __builtin_prefetch(source + (kBand + i % kBand) * from.col_stride, 0, 2);
      if (width == kBand) {
        for (Index j = 0; j < kBand; ++j) target[j] = source[j * from.col_stride];
      } else {
        for (Index j = 0; j < width; ++j) target[j] = source[j * from.col_stride];
      }
    }
  }
}

template <class T>
void copy_any(MatrixView<T> from, Block<double> to) {
  if (to.cols == 0) return;
  if (from.col_stride == 1) return copy_rows(from, to);
  gather_columns(from, to);
}

void copy_doubles(MatrixView<double> from, Block<double> to) {
  copy_any(from, to);
}

void copy_floats(MatrixView<float> from, Block<double> to) {
  copy_any(from, to);
}

void shift_and_scale_block(Block<double> x, const double* center, const double* gain) {
  for (Index i = 0; i < x.rows; ++i) {
    for_lanes(x.cols, [&](Index j, Index count) ROBSVD_STEP {
      const Vec shifted = load(x.row(i) + j, count) - load(center + j, count);
      store(shifted * load(gain + j, count), x.row(i) + j, count);
    });
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(copy_doubles);
HWY_EXPORT(copy_floats);
HWY_EXPORT(shift_and_scale_block);

void shift_and_scale(Block<double> x, const double* center, const double* gain) {
  HWY_DYNAMIC_DISPATCH(shift_and_scale_block)(x, center, gain);
}

void copy(MatrixView<double> from, Block<double> to) {
  HWY_DYNAMIC_DISPATCH(copy_doubles)(from, to);
}

void copy(MatrixView<float> from, Block<double> to) {
  HWY_DYNAMIC_DISPATCH(copy_floats)(from, to);
}

}  // namespace robsvd::kernels
#endif
