#include "place_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "io/text.hpp"

namespace robsvd::cli {
namespace {

// A first label that repeats needs the second beside it, as a maker needs its model and a date its time.
Index count_naming_columns(const io::Table& table) {
  if (table.labels.size() < 2) return std::ssize(table.labels);
  std::unordered_set<std::string_view> seen;
  for (Index row = 0; row < std::min<Index>(table.rows(), 1000); ++row) {
    if (!seen.insert(table.labels.front()[row]).second) return 2;
  }
  return 1;
}

}  // namespace

PlaceNames::PlaceNames(const io::Table& table) : table_(table), label_columns_(count_naming_columns(table)) {}

std::string PlaceNames::label(Index row) const {
  std::string text;
  for (Index k = 0; k < label_columns_; ++k) text.append(table_.labels[k][row]).push_back(' ');
  return std::string(io::trim(text));
}

std::string PlaceNames::rows(Index first, Index last) const {
  std::string numbers = first == last ? std::to_string(first + 1) : fmt::format("{}-{}", first + 1, last + 1);
  if (label(first).empty() || label(last).empty()) return numbers;
  return fmt::format("{} ({}{})", numbers, io::excerpt(label(first)),
                     first == last ? "" : " to " + io::excerpt(label(last)));
}

}  // namespace robsvd::cli
