#include "io/csv/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "io/csv/cell.hpp"
#include "io/text.hpp"

namespace robsvd::io::csv {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

// Faster than std::count, because find is memchr.
std::size_t count_char(std::string_view text, char c) {
  std::size_t count = 0;
  for (std::size_t at = text.find(c); at != std::string_view::npos; at = text.find(c, at + 1)) ++count;
  return count;
}

/// Reserving this avoids a copy of the matrix as it grows. Pages that are never written cost nothing.
std::size_t most_cells(std::string_view text, std::size_t width) {
  std::size_t line_ends = count_char(text, '\n');
  if (line_ends == 0) line_ends = count_char(text, '\r');
  return std::min((line_ends + 1) * width, text.size() + width);
}

/// Passes the current record if all its fields are empty.
bool skip_if_blank(Scanner& scanner) {
  const Position start = scanner.position();
  while (scanner.has_field()) {
    if (!scanner.field().empty()) {
      scanner.seek(start);
      scanner.next_record();
      return false;
    }
  }
  return true;
}

bool is_last_record(Scanner scanner) {
  while (scanner.has_field()) scanner.field();
  while (scanner.next_record()) {
    if (!skip_if_blank(scanner)) return false;
  }
  return true;
}

bool is_totals_row(Scanner scanner) {
  constexpr auto names = std::to_array<std::string_view>({"total", "totals", "grand total", "sum"});
  std::string_view label;
  while (label.empty() && scanner.has_field()) label = scanner.field();
  if (label.ends_with(':')) label.remove_suffix(1);
  return std::ranges::find(names, lowercase(label)) != names.end() && is_last_record(scanner);
}

double read_cell(Scanner& scanner, char decimal, Index line, Tally& tally) {
  // Most cells are plain numbers, and parsing one also finds where it ends.
  double value = 0;
  const std::size_t length = parse_leading_number(scanner.rest(), decimal, value);
  const bool spans_fields = decimal == scanner.delimiter();
  if (length > 0 && !spans_fields && !std::isnan(value) && scanner.skip_field_of_length(length)) return value;

  const std::string_view text = scanner.field();
  if (is_missing(text)) {
    ++(text.empty() ? tally.empty : tally.missing);
    return no_number;
  }
  if (const auto number = parse_number(text, decimal)) return *number;
  if (tally.words++ == 0) {
    tally.first_word = text;
    tally.first_word_line = line;
  }
  if (parse_number(text, other_mark(decimal))) ++tally.wrong_decimal;
  return no_number;
}

void read_row(Scanner& scanner, const Layout& layout, char decimal, Grid& grid) {
  const Index line = scanner.position().line;
  const Index width = std::ssize(grid.tallies);
  grid.rows.push_back(scanner.position());
  grid.values.resize(grid.values.size() + width);
  const auto row = grid.values.end() - width;

  Index fields = 0;
  for (; fields < width && scanner.has_field(); ++fields) {
    row[fields] = read_cell(scanner, decimal, line, grid.tallies[fields]);
  }
  bool overflows = false;
  for (; scanner.has_field(); ++fields) overflows |= !scanner.field().empty();
  if (overflows || fields < layout.required_fields) refuse_ragged(line, fields, width);
  for (; fields < width; ++fields) {
    row[fields] = no_number;
    ++grid.tallies[fields].empty;
  }
}

}  // namespace

Grid read_grid(Scanner rows, const Layout& layout, char decimal, Table& table) {
  Grid grid;
  grid.tallies.resize(layout.columns.size());
  grid.values.reserve(most_cells(rows.rest(), layout.columns.size()));
  Index blank_rows = 0;
  Index blank_rows_within = 0;
  while (rows.next_record()) {
    const char initial = rows.rest().front();
    if (initial < '0' || initial > '9') {
      if (skip_if_blank(rows)) {
        ++blank_rows;
        continue;
      }
      if (!grid.rows.empty() && is_totals_row(rows)) {
        table.left_out.push_back(fmt::format("line {}, a row of totals", rows.position().line));
        break;
      }
    }
    read_row(rows, layout, decimal, grid);
    blank_rows_within = blank_rows;
  }
  if (blank_rows_within > 0) table.left_out.push_back(count_of(blank_rows_within, "blank row"));
  return grid;
}

}  // namespace robsvd::io::csv
