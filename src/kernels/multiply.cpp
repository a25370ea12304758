#include "kernels/multiply.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/multiply.cpp"
#include <hwy/foreach_target.h>

#include "kernels/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace robsvd::kernels {
namespace HWY_NAMESPACE {

// A tile of c is held in registers: 24 of AVX-512's 32, or 12 of 16 elsewhere.
constexpr Index kTileRows = kLanes == 8 ? 8 : 4;
constexpr Index kTileVectors = 3;

// The columns [first, first + width) of b, in rows of whole vectors.
struct Strip {
  const double* data;
  Index stride;
  Index first;
  Index width;
};

template <Index Rows, Index Vectors>
void multiply_tile(const Product& product, const Strip& strip, Index top, Index height) {
  const MatrixView<double> a = product.a;
  const double* a_rows[Rows];
  Vec sums[Rows][Vectors];
#pragma GCC unroll 8
  for (Index i = 0; i < Rows; ++i) {
    a_rows[i] = a.data + (top + std::min(i, height - 1)) * a.row_stride;
    for (Index j = 0; j < Vectors; ++j) sums[i][j] = hn::Zero(kTag);
  }

  // One cache line a step brings in a later tile's rows of a, if they are contiguous.
  const double* ahead = a_rows[0] + std::max<Index>(Rows * a.row_stride, 512);
  const double* b_row = strip.data;
  for (Index k = 0, offset = 0; k < a.cols; ++k, offset += a.col_stride, b_row += strip.stride) {
    __builtin_prefetch(ahead + k * Rows, 0, 2);
    Vec b[Vectors];
    for (Index j = 0; j < Vectors; ++j) b[j] = load(b_row + j * kLanes);
#pragma GCC unroll 8
    for (Index i = 0; i < Rows; ++i) {
      const Vec factor = all(a_rows[i][offset]);
      for (Index j = 0; j < Vectors; ++j) sums[i][j] = hn::MulAdd(factor, b[j], sums[i][j]);
    }
  }

  const Update update = product.update;
  const Index stride = product.c.stride;
  const Index last_count = strip.width - (Vectors - 1) * kLanes;
  double* const corner = product.c.row(top) + strip.first;
  const Vec sign = all(update == Update::subtract ? -1 : 1);
#pragma GCC unroll 8
  for (Index i = 0; i < Rows; ++i) {
    if (i >= height) break;
#pragma GCC unroll 3
    for (Index j = 0; j < Vectors; ++j) {
      double* const c = corner + i * stride + j * kLanes;
      const Index count = j + 1 < Vectors ? kLanes : last_count;
      store(update == Update::assign ? sums[i][j] : hn::MulAdd(sign, sums[i][j], load(c, count)), c, count);
    }
  }
}

template <Index Vectors>
void multiply_strip(const Product& product, const Strip& strip) {
  const Index rows = product.upper_only ? strip.first + strip.width : product.c.rows;
  for (Index top = 0; top < rows; top += kTileRows) {
    const Index height = std::min(kTileRows, rows - top);
    if (height > kTileRows / 2) {
      multiply_tile<kTileRows, Vectors>(product, strip, top, height);
    } else {
      multiply_tile<kTileRows / 2, Vectors>(product, strip, top, height);
    }
  }
}

Strip read_strip(const Product& product, Index first, Index width) {
  const MatrixView<double> b = product.b;
  const double* const corner = b.data + first * b.col_stride;
  const bool whole_vectors = b.col_stride == 1 && (product.b_is_padded || width % kLanes == 0);
  const Index stride = round_up(width, kLanes);
  // A strip of a wide b is copied too, so that it stays in the first cache while the tiles go by.
  if (whole_vectors && (product.b_is_padded || b.row_stride <= 4 * stride)) {
    return {corner, b.row_stride, first, width};
  }

  static thread_local Array<double> buffer;
  if (std::ssize(buffer) < b.rows * stride) buffer = Array<double>(b.rows * stride);
  double* to = buffer.data();
  for (Index k = 0; k < b.rows; ++k, to += stride) {
    const double* const from = corner + k * b.row_stride;
    if (b.col_stride == 1) {
      for_lanes(width, [&](Index j, Index count) ROBSVD_STEP { store(load(from + j, count), to + j); });
    } else {
      store(hn::Zero(kTag), to + stride - kLanes);
      for (Index j = 0; j < width; ++j) to[j] = from[j * b.col_stride];
    }
  }
  return {buffer.data(), stride, first, width};
}

void multiply_strips(const Product& product) {
  for (Index first = 0; first < product.c.cols;) {
    const Index left = product.c.cols - first;
    // Four vectors run faster as two and two than as three and one.
    const Index vectors_left = round_up(left, kLanes) / kLanes;
    const Index vectors = vectors_left == 4 ? 2 : std::min(vectors_left, kTileVectors);
    const Strip strip = read_strip(product, first, std::min(left, vectors * kLanes));
    if (vectors == 1) multiply_strip<1>(product, strip);
    if (vectors == 2) multiply_strip<2>(product, strip);
    if (vectors == 3) multiply_strip<3>(product, strip);
    first += strip.width;
  }
}

}  // namespace HWY_NAMESPACE
}  // namespace robsvd::kernels
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace robsvd::kernels {

HWY_EXPORT(multiply_strips);

void multiply(const Product& product) {
  HWY_DYNAMIC_DISPATCH(multiply_strips)(product);
}

}  // namespace robsvd::kernels
#endif
