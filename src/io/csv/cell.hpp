// What the text of one cell means.
#pragma once

#include <optional>
#include <string_view>

namespace robsvd::io::csv {

/// Reads a number as programs write it from the start of `text`. Returns its length, or 0 if there is none.
std::size_t parse_leading_number(std::string_view text, char decimal, double& value);

/// Also takes a number as people write it: +5, 1,234.5, 1 234.5, $5, 12%, and (5) or 5- for -5.
std::optional<double> parse_number(std::string_view text, char decimal);

/// Tries a decimal point and then a decimal comma.
std::optional<double> parse_any_number(std::string_view text);

/// Whether `text` is empty or one of the usual spellings of a missing value.
bool is_missing(std::string_view text);

constexpr char other_mark(char decimal) {
  return decimal == '.' ? ',' : '.';
}

}  // namespace robsvd::io::csv
