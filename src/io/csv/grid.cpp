#include "io/csv/grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "io/csv/cell.hpp"
#include "io/text.hpp"

namespace robsvd::io::csv {
namespace {

constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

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
  constexpr auto kNames = std::to_array<std::string_view>({"total", "totals", "grand total", "sum"});
  std::string_view label;
  while (label.empty() && scanner.has_field()) label = scanner.field();
  if (label.ends_with(':')) label.remove_suffix(1);
  return std::ranges::find(kNames, lowercase(label)) != kNames.end() && is_last_record(scanner);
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
    return kNoNumber;
  }
  if (const auto number = parse_number(text, decimal)) return *number;
  if (tally.words++ == 0) {
    tally.first_word = text;
    tally.first_word_line = line;
  }
  if (parse_number(text, other_mark(decimal))) ++tally.wrong_decimal;
  return kNoNumber;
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
    row[fields] = kNoNumber;
    ++grid.tallies[fields].empty;
  }
}

}  // namespace

void Tally::add(const Tally& later) {
  if (words == 0) {
    first_word = later.first_word;
    first_word_line = later.first_word_line;
  }
  empty += later.empty;
  missing += later.missing;
  words += later.words;
  wrong_decimal += later.wrong_decimal;
}

void Grid::read(Scanner& scanner, std::size_t end, const Layout& layout, char decimal) {
  while (scanner.position().offset < end && scanner.next_record()) {
    const Position start = scanner.position();
    const bool starts_with_digit = scanner.rest().front() >= '0' && scanner.rest().front() <= '9';
    if (!starts_with_digit && skip_if_blank(scanner)) {
      blank_lines.push_back(start.line);
    } else if (!starts_with_digit && start != layout.first_row && is_totals_row(scanner)) {
      totals_line = start.line;
      while (scanner.has_field()) scanner.field();
    } else {
      read_row(scanner, layout, decimal, *this);
    }
  }
}

void Grid::append(const Grid& later) {
  values.resize(values.size() + later.values.size());
  std::ranges::copy(later.values, values.end() - std::ssize(later.values));
  rows.insert(rows.end(), later.rows.begin(), later.rows.end());
  for (std::size_t col = 0; col < tallies.size(); ++col) tallies[col].add(later.tallies[col]);
  blank_lines.insert(blank_lines.end(), later.blank_lines.begin(), later.blank_lines.end());
  if (later.totals_line) totals_line = later.totals_line;
}

}  // namespace robsvd::io::csv
