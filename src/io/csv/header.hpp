// Tells a row of column names from a row of data, even when the names are years or wavelengths.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/csv/sample.hpp"

namespace robsvd::io::csv {

/// Whether `records.front()` is a header. `numeric` marks the columns that hold numbers further down.
/// Adds to `warnings` when it is a close call, and throws `DataError` when there is no telling.
bool starts_with_header(std::span<const Record> records, const std::vector<bool>& numeric,
                        std::vector<std::string>& warnings);

}  // namespace robsvd::io::csv
