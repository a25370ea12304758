#include "io/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace robsvd::io {
namespace {

bool starts_character(char byte) {
  return (byte & 0xc0) != 0x80;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    if (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    if (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    if (text.starts_with(kNoBreakSpace)) text.remove_prefix(kNoBreakSpace.size());
    if (text.ends_with(kNoBreakSpace)) text.remove_suffix(kNoBreakSpace.size());
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(separator, start), text.size());
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string printable(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_c1_control = byte(i) == 0xc2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xa0;
    if (starts_c1_control) ++i;
    if (starts_c1_control || byte(i) < 0x20 || byte(i) == 0x7f) {
      result += fmt::format("\\x{:02x}", byte(i));
    } else {
      result += text[i];
    }
  }
  return result;
}

Index length(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

std::string excerpt(std::string_view text) {
  std::size_t bytes = 40;
  if (text.size() <= bytes) return fmt::format("\"{}\"", text);
  while (bytes > 0 && !starts_character(text[bytes])) --bytes;
  return fmt::format("\"{}...\"", text.substr(0, bytes));
}

std::string count_of(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace robsvd::io
