// Small jobs on UTF-8 text, most of them for messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd::io {

/// Removes spaces, tabs and no-break spaces from both ends.
std::string_view trim(std::string_view text);

/// The pieces between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Changes ASCII letters only.
std::string lowercase(std::string_view text);

/// Spells out control characters, so that the user's text cannot drive a terminal.
std::string printable(std::string_view text);

/// How many characters there are.
Index length(std::string_view text);

/// The text in quotes, cut short if it is long.
std::string excerpt(std::string_view text);

/// "1 row", "2 rows".
std::string count_of(Index count, std::string_view noun);

}  // namespace robsvd::io
