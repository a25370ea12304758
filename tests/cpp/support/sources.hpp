#pragma once

#include <gtest/gtest.h>

#include "data/source.hpp"
#include "support/matrices.hpp"

namespace robsvd::test {

// Reads the tiles between all pairs of a few edges, of both parities, so whole rows and columns too.
template <class S>
void expect_every_tile(const Source<S>& source, const Mat<S>& expected, double tolerance = 0) {
  ASSERT_EQ(std::pair(source.rows(), source.cols()), std::pair(expected.rows(), expected.cols()));
  const auto ranges = [](Index size) {
    std::vector<Range> all;
    for (const Index first : {Index{0}, Index{1}, size / 2}) {
      for (const Index end : {first + 1, size - 1, size}) all.push_back({first, end - first});
    }
    return all;
  };
  Scratch scratch;
  for (const Range rows : ranges(source.rows())) {
    for (const Range cols : ranges(source.cols())) {
      const Scratch::Frame frame(scratch);
      EXPECT_LE(distance<S>(source.read(rows, cols, scratch),
                            expected.block(rows.first, cols.first, rows.count, cols.count)),
                tolerance)
          << rows.count << " x " << cols.count << " at " << rows.first << ", " << cols.first;
    }
  }
}

}  // namespace robsvd::test
