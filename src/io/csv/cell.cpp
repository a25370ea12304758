#include "io/csv/cell.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>

#include "io/text.hpp"

namespace robsvd::io::csv {
namespace {

using Symbols = std::initializer_list<std::string_view>;

bool remove_prefix(std::string_view& text, Symbols symbols) {
  const auto* found = std::ranges::find_if(symbols, [&](auto symbol) { return text.starts_with(symbol); });
  if (found == symbols.end()) return false;
  text.remove_prefix(found->size());
  return true;
}

bool remove_suffix(std::string_view& text, Symbols symbols) {
  const auto* found = std::ranges::find_if(symbols, [&](auto symbol) { return text.ends_with(symbol); });
  if (found == symbols.end()) return false;
  text.remove_suffix(found->size());
  return true;
}

/// Returns whether it was negative.
bool remove_sign(std::string_view& text) {
  if (remove_prefix(text, {"+"})) return false;
  if (text.ends_with(')')) return remove_prefix(text, {"("}) && remove_suffix(text, {")"});
  return remove_prefix(text, {"-", "\u2212"}) || remove_suffix(text, {"-"});
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<double> parse_plain(std::string_view text, char decimal) {
  double value = 0;
  if (text.empty() || parse_leading_number(text, decimal, value) != text.size()) return {};
  return value;
}

// Groups must be of three digits, so that 1,5 and 31.01.2024 are not taken for 15 and 31012024.
std::optional<double> parse_grouped(std::string_view text, char decimal) {
  std::string digits(take_digits(text));
  if (digits.empty() || digits.size() > 3 || digits.front() == '0') return {};
  while (
      remove_prefix(text, {decimal == '.' ? "," : ".", " ", "\u00a0", "\u202f", "\u2009", "'", "\u2019"})) {
    const std::string_view group = take_digits(text);
    if (group.size() != 3) return {};
    digits += group;
  }
  return parse_plain(digits.append(text), decimal);
}

}  // namespace

std::size_t parse_leading_number(std::string_view text, char decimal, double& value) {
  const fast_float::parse_options options(fast_float::chars_format::general, decimal);
  // The status is not needed: a failure reads nothing, and a number out of range gives zero or infinity.
  return fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, options).ptr -
         text.data();
}

std::optional<double> parse_number(std::string_view text, char decimal) {
  if (const auto value = parse_plain(text, decimal)) return value;

  const Symbols currencies{"$", "€", "£", "¥"};
  const bool negative = remove_sign(text);
  const bool percent = remove_suffix(text, {"%"});
  if (!remove_prefix(text, currencies)) remove_suffix(text, currencies);
  text = trim(text);
  if (negative && text.starts_with('-')) return {};

  auto value = parse_plain(text, decimal);
  if (!value) value = parse_grouped(text, decimal);
  if (!value) return {};
  return (negative ? -*value : *value) / (percent ? 100 : 1);
}

std::optional<double> parse_any_number(std::string_view text) {
  const auto value = parse_number(text, '.');
  return value ? value : parse_number(text, ',');
}

bool is_missing(std::string_view text) {
  constexpr auto kSpellings =
      std::to_array<std::string_view>({"na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", "none",
                                       "missing", "\\n", "\u2013", "\u2014"});
  constexpr std::size_t kLongest = 7;
  if (text.find_first_not_of(".-*?") == std::string_view::npos) return true;
  return text.size() <= kLongest && std::ranges::find(kSpellings, lowercase(text)) != kSpellings.end();
}

}  // namespace robsvd::io::csv
