// Turns the text of an option into its value. Each function throws `ArgumentError`, naming the option.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/csv/options.hpp"
#include "robsvd/error.hpp"

namespace robsvd::cli {

template <class Number>
Number parse_option_number(std::string_view option, std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size()) return value;
  const char* rule = error == std::errc::result_out_of_range ? "that is out of range"
                     : std::is_floating_point_v<Number>      ? "must be a number"
                     : std::is_signed_v<Number>              ? "must be a whole number"
                                                             : "must be a whole number from 0";
  throw ArgumentError(fmt::format("{} is \"{}\", but {}", option, text, rule));
}

char parse_delimiter(std::string_view text);
char parse_decimal(std::string_view text);
/// Such as "1-3,40".
std::vector<io::csv::LineRange> parse_line_ranges(std::string_view text);

}  // namespace robsvd::cli
