#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd {

// A list of cells regrouped by column, each column's in their original order.
template <class Item>
class ByColumn {
 public:
  ByColumn() = default;

  // Keeps item_of(cell) for each cell that is `wanted`.
  template <class Cells, class Wanted, class ItemOf>
  ByColumn(const Cells& cells, Index cols, const Wanted& wanted, const ItemOf& item_of)
      : starts_(cols + 2, 0) {
    for (const auto& cell : cells) starts_[cell.column + 2] += wanted(cell) ? 1 : 0;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (const auto& cell : cells) {
      if (wanted(cell)) items_[starts_[cell.column + 1]++] = item_of(cell);
    }
  }

  std::span<const Item> operator[](Index column) const {
    return {items_.data() + starts_[column], items_.data() + starts_[column + 1]};
  }
  [[nodiscard]] bool empty() const { return items_.empty(); }

 private:
  std::vector<Index> starts_;
  Array<Item> items_;
};

}  // namespace robsvd
