#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd::io::csv {

struct NamedCharacter {
  std::string_view name;
  char character;
};

inline constexpr auto kDelimiterNames = std::to_array<NamedCharacter>(
    {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"space", ' '}, {"pipe", '|'}});

/// Lines `first` to `last` of the file, counting from 1.
struct LineRange {
  Index first = 0;
  Index last = 0;

  bool operator==(const LineRange&) const = default;
};

/// Each option overrules something that the reader otherwise works out from the file.
struct Options {
  std::optional<char> delimiter;  ///< A space stands for any run of spaces and tabs.
  std::optional<char> decimal;    ///< '.' or ','. The other one groups thousands.
  std::optional<bool> header;
  std::optional<std::string> encoding;  ///< Unset, it is UTF-8.
  std::vector<LineRange> skip_lines;
  /// Columns, by name or by number from 1.
  std::vector<std::string> as_labels;
  std::vector<std::string> as_data;

  bool operator==(const Options&) const = default;
};

}  // namespace robsvd::io::csv
