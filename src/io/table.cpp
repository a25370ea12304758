#include "io/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace robsvd::io {

std::string Column::heading() const {
  return name.empty() ? fmt::format("column_{}", number) : name;
}

std::string Column::describe() const {
  return name.empty() ? fmt::format("column {}", number)
                      : fmt::format("column {} ({})", number, excerpt(name));
}

std::optional<Index> find_column(const std::vector<Column>& columns, std::string_view key) {
  // Numbers come first, so that the advice in a message holds even where the names are numbers too.
  auto found = std::ranges::find(columns, key, [](const Column& c) { return std::to_string(c.number); });
  if (found == columns.end() && !key.empty()) found = std::ranges::find(columns, key, &Column::name);
  return found == columns.end() ? std::nullopt : std::optional(found - columns.begin());
}

std::string_view Labels::operator[](Index row) const {
  return std::string_view(text_).substr(bounds_[row], bounds_[row + 1] - bounds_[row]);
}

void Labels::push_back(std::string_view label) {
  text_ += label;
  bounds_.push_back(text_.size());
}

Index Table::rows() const {
  return std::visit([](const auto& view) { return view.rows; }, values);
}

std::string Table::describe_row(Index row) const {
  std::vector<std::string> details;
  if (!lines.empty()) details.push_back(fmt::format("line {}", lines[row]));
  if (!labels.empty() && !labels.front()[row].empty()) details.push_back(excerpt(labels.front()[row]));
  if (details.empty()) return fmt::format("row {}", row + 1);
  return fmt::format("row {} ({})", row + 1, fmt::join(details, ", "));
}

std::string Table::describe_cell(Index row, Index col) const {
  return fmt::format("{}, {}", describe_row(row), columns[col].describe());
}

}  // namespace robsvd::io
