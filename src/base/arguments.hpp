// Checks that word every misuse the same way: the argument, its value and the rule.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "robsvd/error.hpp"

namespace robsvd {

template <class Value>
void require(bool holds, std::string_view argument, const Value& value, std::string_view rule) {
  if (!holds) throw ArgumentError(fmt::format("{} is {}, but it must be {}", argument, value, rule));
}

// The enumerator at the position of `text` in `names`.
template <class Enum>
Enum parse_choice(std::string_view argument, std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), text);
  require(found != names.end(), argument, fmt::format("'{}'", text),
          fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace robsvd
