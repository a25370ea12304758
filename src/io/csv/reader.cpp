#include "io/csv/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/csv/dialect.hpp"
#include "io/csv/grid.hpp"
#include "io/csv/layout.hpp"
#include "io/csv/parallel_read.hpp"
#include "io/csv/roles.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io::csv {
namespace {

[[noreturn]] void refuse_without_numbers(const Grid& grid, const Layout& layout) {
  for (const Column& column : layout.columns) {
    const Tally& tally = grid.tallies[column.number - 1];
    if (tally.words == 0) continue;
    throw DataError(fmt::format(
        "no column of numbers is left to analyse: line {}, {} holds {}. If the fields are split wrongly, use "
        "--delimiter",
        tally.first_word_line, column.describe(), excerpt(tally.first_word)));
  }
  throw DataError("no column of numbers is left to analyse: all were taken as row labels. Use --as-data");
}

void note_skipped_rows(const Grid& grid, std::vector<std::string>& left_out) {
  if (grid.totals_line) left_out.push_back(fmt::format("line {}, a row of totals", *grid.totals_line));
  // Those below the last row do not shift the rows' numbers.
  const Index blank_rows =
      std::ranges::lower_bound(grid.blank_lines, grid.rows.back().line) - grid.blank_lines.begin();
  if (blank_rows > 0) left_out.push_back(count_of(blank_rows, "blank row"));
}

/// Goes back for the text of the label columns, reading no further into a row than the last of them.
void read_labels(Scanner scanner, const std::vector<Position>& rows, std::vector<Labels>& labels) {
  if (labels.empty()) return;
  for (const Position row : rows) {
    scanner.seek(row);
    scanner.next_record();
    Index fields_read = 0;
    for (Labels& column : labels) {
      std::string_view field;
      for (; fields_read < column.column().number; ++fields_read)
        field = scanner.has_field() ? scanner.field() : "";
      column.push_back(field);
    }
  }
}

/// Closes up the data columns in place.
Matrix<double> keep_columns(Grid grid, const std::vector<Column>& columns) {
  const MatrixView<double> all = grid.view();
  if (std::ssize(columns) < all.cols) {
    std::size_t kept = 0;
    for (Index row = 0; row < all.rows; ++row) {
      for (const Column& column : columns) grid.values[kept++] = all(row, column.number - 1);
    }
    grid.values.resize(kept);
  }
  return {all.rows, std::ssize(columns), std::move(grid.values)};
}

std::string describe_format(char delimiter, char decimal, const Layout& layout) {
  return fmt::format(
      "{}-separated, {}{}", delimiter_name(delimiter), decimal == ',' ? "decimal commas, " : "",
      layout.header_line ? fmt::format("header on line {}", *layout.header_line) : "no header");
}

}  // namespace

Table read(std::string_view text, const Options& options) {
  Table table;
  const char delimiter = options.delimiter ? *options.delimiter : find_delimiter(text, options);
  Scanner scanner(text, delimiter, options.skip_lines);
  const Layout layout = find_layout(scanner, options.header, table);
  scanner.seek(layout.first_row);
  const char decimal = options.decimal ? *options.decimal : find_decimal(scanner);
  Grid grid = read_in_parallel(scanner, layout, decimal);
  note_skipped_rows(grid, table.left_out);

  const std::vector<Role> roles = assign_roles(grid, layout, options, table);
  for (std::size_t col = 0; col < roles.size(); ++col) {
    if (roles[col] == Role::data) table.columns.push_back(layout.columns[col]);
    if (roles[col] == Role::labels) table.labels.emplace_back(layout.columns[col]);
  }
  if (table.columns.empty()) refuse_without_numbers(grid, layout);

  table.format = describe_format(delimiter, decimal, layout);
  read_labels(scanner, grid.rows, table.labels);
  table.lines.resize(grid.rows.size());
  std::ranges::transform(grid.rows, table.lines.begin(), &Position::line);
  const auto matrix = std::make_shared<Matrix<double>>(keep_columns(std::move(grid), table.columns));
  table.values = matrix->view();
  table.storage = matrix;
  return table;
}

}  // namespace robsvd::io::csv
