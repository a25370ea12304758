#include "option_values.hpp"

#include <cctype>

#include "io/text.hpp"

namespace robsvd::cli {

char parse_delimiter(std::string_view text) {
  for (const auto& [name, character] : io::csv::kDelimiterNames) {
    if (text == name) return character;
  }
  if (text == "\\t") return '\t';
  // The others can be part of a number or a field.
  if (text.size() == 1 && std::isalnum(static_cast<unsigned char>(text[0])) == 0 &&
      text.find_first_of("\"+-.\r\n") != 0) {
    return text[0];
  }
  throw ArgumentError(fmt::format(
      "--delimiter is \"{}\", but must be comma, semicolon, tab, space, pipe, or one character such as :",
      text));
}

char parse_decimal(std::string_view text) {
  if (text == "point" || text == ".") return '.';
  if (text == "comma" || text == ",") return ',';
  throw ArgumentError(fmt::format("--decimal is \"{}\", but must be point or comma", text));
}

std::vector<io::csv::LineRange> parse_line_ranges(std::string_view text) {
  const auto line = [](std::string_view number) {
    return parse_option_number<Index>("--skip-lines", number);
  };
  std::vector<io::csv::LineRange> ranges;
  for (const std::string_view item : io::split(text, ',')) {
    const std::size_t dash = item.find('-');
    const Index first = line(item.substr(0, dash));
    const Index last = dash == std::string_view::npos ? first : line(item.substr(dash + 1));
    if (first < 1 || last < first) {
      throw ArgumentError(fmt::format("--skip-lines has \"{}\", but lines count upwards from 1", item));
    }
    ranges.push_back({first, last});
  }
  return ranges;
}

}  // namespace robsvd::cli
