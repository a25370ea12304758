#pragma once

#include <string>

#include "io/table.hpp"

namespace robsvd::cli {

/// Short names for a table's rows and columns, in the file's own words. Indices count from 0, and the text
/// from 1.
class PlaceNames {
 public:
  explicit PlaceNames(const io::Table& table);

  /// Such as "BMW i3". Empty if the row has none.
  [[nodiscard]] std::string label(Index row) const;
  /// Such as `42 ("BMW i3")`, `99-103 ("1914" to "1918")` or `1-14`.
  [[nodiscard]] std::string rows(Index first, Index last) const;
  /// Such as `row 42 ("BMW i3")`.
  [[nodiscard]] std::string row(Index row) const { return "row " + rows(row, row); }
  /// Such as `column 13 ("MPG")`.
  [[nodiscard]] std::string column(Index column) const { return table_.columns[column].describe(); }

 private:
  const io::Table& table_;
  Index label_columns_;
};

}  // namespace robsvd::cli
