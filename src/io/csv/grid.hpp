// Rows read as if every column held numbers, with what shows which columns do not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/csv/layout.hpp"
#include "io/csv/scanner.hpp"
#include "robsvd/matrix.hpp"

namespace robsvd::io::csv {

/// Counts the cells of a column that did not give a number.
struct Tally {
  Index empty = 0;
  Index missing = 0;        ///< Such as NA.
  Index words = 0;          ///< All the rest.
  Index wrong_decimal = 0;  ///< Words that would be numbers with the other decimal mark.
  std::string first_word;
  Index first_word_line = 0;

  void add(const Tally& later);
};

struct Grid {
  Array<double> values;  ///< Row-major, with NaN wherever there is no number.
  std::vector<Position> rows;
  std::vector<Tally> tallies;  ///< One a column.
  std::vector<Index> blank_lines;
  std::optional<Index> totals_line;

  explicit Grid(const Layout& layout) : tallies(layout.columns.size()) {}

  /// Adds the records from the scanner's position until it reaches the offset `end`. Throws `DataError`.
  void read(Scanner& scanner, std::size_t end, const Layout& layout, char decimal);
  void append(const Grid& later);
  [[nodiscard]] MatrixView<double> view() const {
    return row_major(values.data(), std::ssize(rows), std::ssize(tallies));
  }
};

}  // namespace robsvd::io::csv
