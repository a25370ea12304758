#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "data/team.hpp"

namespace robsvd {

// 0 or 1 for each row. Where flags pick rows, an empty list picks them all.
using RowFlags = std::vector<std::uint8_t>;

inline Index count_set(const RowFlags& flags) {
  return std::count(flags.begin(), flags.end(), 1);
}

// Calls visit(offset, count) for each run of picked rows in the block.
template <class Visit>
void for_runs(const RowFlags& picked, Range block, const Visit& visit) {
  if (picked.empty()) return visit(0, block.count);
  const auto begin = picked.begin() + block.first;
  const auto end = begin + block.count;
  for (auto first = std::find(begin, end, 1); first != end;) {
    const auto last = std::find(first, end, 0);
    visit(first - begin, last - first);
    first = std::find(last, end, 1);
  }
}

// The part of a list of cells, sorted by row, that lies in `rows`.
template <class Cell>
std::span<const Cell> in_rows(std::span<const Cell> cells, Range rows) {
  const auto before = [](const Cell& cell, Index row) { return cell.row < row; };
  const auto first = std::lower_bound(cells.begin(), cells.end(), rows.first, before);
  return {first, std::lower_bound(first, cells.end(), rows.end(), before)};
}

}  // namespace robsvd
