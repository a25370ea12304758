// The one full pass over a file. It reads every column as numbers, and keeps what shows which ones are not.
#pragma once

#include <string>
#include <vector>

#include "io/csv/layout.hpp"
#include "io/csv/scanner.hpp"
#include "io/table.hpp"

namespace robsvd::io::csv {

/// Counts the cells of a column that did not give a number.
struct Tally {
  Index empty = 0;
  Index missing = 0;        ///< Such as NA.
  Index words = 0;          ///< All the rest.
  Index wrong_decimal = 0;  ///< Words that would be numbers with the other decimal mark.
  std::string first_word;
  Index first_word_line = 0;
};

struct Grid {
  Array<double> values;  ///< Row-major, with NaN wherever there is no number.
  std::vector<Position> rows;
  std::vector<Tally> tallies;  ///< One a column.

  [[nodiscard]] MatrixView<double> view() const {
    return row_major(values.data(), std::ssize(rows), std::ssize(tallies));
  }
};

/// `rows` is at the first data row. Records the rows it leaves out in `table`. Throws `DataError`.
Grid read_grid(Scanner rows, const Layout& layout, char decimal, Table& table);

}  // namespace robsvd::io::csv
