// Works out a file's delimiter and decimal mark. Where the file could mean two things, throws `DataError`.
#pragma once

#include <string>
#include <string_view>

#include "io/csv/options.hpp"
#include "io/csv/scanner.hpp"

namespace robsvd::io::csv {

char find_delimiter(std::string_view text, const Options& options);

/// `rows` is at the first data row.
char find_decimal(Scanner rows);

/// Such as "comma", as --delimiter takes it.
std::string delimiter_name(char delimiter);

}  // namespace robsvd::io::csv
