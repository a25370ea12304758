// Finds the table in a file: where it starts below any titles, how wide it is, and its column names.
#pragma once

#include <optional>
#include <vector>

#include "io/csv/scanner.hpp"
#include "io/table.hpp"

namespace robsvd::io::csv {

struct Layout {
  std::vector<Column> columns;
  Index required_fields = 0;  ///< A row may omit the columns beyond these, which are empty in the sample.
  std::optional<Index> header_line;
  Position first_row;
};

/// Records its guesses and what it leaves out in `table`. Throws `DataError`.
Layout find_layout(const Scanner& file, std::optional<bool> header, Table& table);

[[noreturn]] void refuse_ragged(Index line, Index fields, Index expected);

}  // namespace robsvd::io::csv
