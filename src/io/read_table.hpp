#pragma once

#include <filesystem>

#include "io/csv/options.hpp"
#include "io/table.hpp"

namespace robsvd::io {

/// Reads a file in whichever format its first bytes show. "-" is standard input. Throws `DataError` for bad
/// contents, `ArgumentError` for options that do not suit them, and `std::system_error`.
Table read_table(const std::filesystem::path& path, const csv::Options& options = {});

}  // namespace robsvd::io
