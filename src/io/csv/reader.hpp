// Reads a table as people save it. docs/command-line.md gives the rules.
#pragma once

#include <string_view>

#include "io/csv/options.hpp"
#include "io/table.hpp"

namespace robsvd::io::csv {

/// `text` is UTF-8. The table holds `double`s, and does not refer to `text`.
/// Throws `DataError`, and `ArgumentError` for an option that names no column.
Table read(std::string_view text, const Options& options);

}  // namespace robsvd::io::csv
