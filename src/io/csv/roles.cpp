#include "io/csv/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "io/csv/cell.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io::csv {
namespace {

/// The last word of a name in lower case: "id" for "Sample ID", "sample_id" and "sampleId".
std::string last_word(std::string_view name) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::size_t start = name.find_last_of(" _-.") + 1;
  for (std::size_t i = start + 1; i < name.size(); ++i) {
    if (is_lower(name[i - 1]) && is_upper(name[i])) start = i;
  }
  return lowercase(name.substr(start));
}

bool is_id_name(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"#", "index", "no.", "nr", "row", "rownames", "unnamed: 0", "year", "zip"});
  return last_word(name) == "id" || std::ranges::find(kNames, lowercase(name)) != kNames.end();
}

bool is_date_name(std::string_view name) {
  const std::string word = last_word(name);
  return word == "date" || word == "datetime" || word == "timestamp";
}

/// One column, with the evidence for its role.
struct Candidate {
  const Column& column;
  const Tally& tally;
  MatrixView<double> grid;

  [[nodiscard]] double at(Index row) const { return grid(row, column.number - 1); }
  [[nodiscard]] Index numbers() const { return grid.rows - tally.empty - tally.missing - tally.words; }
  [[nodiscard]] bool is_text() const {
    return tally.words - tally.wrong_decimal > numbers() + tally.wrong_decimal;
  }
  [[nodiscard]] bool is_whole() const {
    for (Index row = 0; row < grid.rows; ++row) {
      if (at(row) > std::floor(at(row))) return false;
    }
    return true;
  }
  /// Whether it holds whole numbers that rise at every row, by at most `largest_step`.
  [[nodiscard]] bool rises(double largest_step) const {
    for (Index row = 1; row < grid.rows; ++row) {
      const double step = at(row) - at(row - 1);
      if (!(step > 0 && step <= largest_step)) return false;
    }
    return is_whole();
  }
};

Role guess_role(const Candidate& candidate, bool has_header, std::vector<std::string>& warnings) {
  const auto& [column, tally, grid] = candidate;
  if (column.name.empty() && tally.empty == grid.rows) return Role::unused;
  if (has_header && column.number == 1 && column.name.empty()) return Role::labels;
  if (candidate.is_text()) {
    // A few numbers are usual among names, as with the Fiat 500. Many suggest measurements.
    if (4 * candidate.numbers() >= tally.words) {
      warnings.push_back(
          fmt::format("{} has {}, but was taken as row labels because most of it is text, such as {} "
                      "on line {}",
                      column.describe(), count_of(candidate.numbers(), "number"), excerpt(tally.first_word),
                      tally.first_word_line));
    }
    return Role::labels;
  }
  if (grid.cols == 1) return Role::data;

  // In a short table, 1, 2, 3 may well be data.
  const bool is_long = grid.rows >= 10;
  const bool counts_rows = grid.rows >= 4 && candidate.rises(1);
  if (is_date_name(column.name) || (is_id_name(column.name) && candidate.is_whole()) ||
      (has_header && is_long && counts_rows)) {
    warnings.push_back(fmt::format("{} was taken as row labels. To analyse it, use --as-data {}",
                                   column.describe(), column.number));
    return Role::labels;
  }
  if (counts_rows || (column.number == 1 && is_long && candidate.rises(INFINITY))) {
    warnings.push_back(fmt::format("{} was taken as data, but may number the rows. If so, use --as-labels {}",
                                   column.describe(), column.number));
  }
  return Role::data;
}

Index require_column(const std::vector<Column>& columns, const std::string& key, std::string_view option) {
  if (const std::optional<Index> found = find_column(columns, key)) return *found;
  throw ArgumentError(fmt::format("{} is {}, but must be a column's name or a number from 1 to {}", option,
                                  excerpt(key), columns.size()));
}

[[noreturn]] void refuse_word(const Column& column, const Tally& tally) {
  const std::string advice =
      parse_any_number(tally.first_word)
          ? "Its decimal mark differs from the rest of the file's: correct it, or use --decimal"
          : fmt::format("Correct it, or use --skip-lines {} or --as-labels {}", tally.first_word_line,
                        column.number);
  throw DataError(fmt::format("line {}, {}: {} is not a number. {}", tally.first_word_line, column.describe(),
                              excerpt(tally.first_word), advice));
}

}  // namespace

std::vector<Role> assign_roles(const Grid& grid, const Layout& layout, const Options& options, Table& table) {
  const std::vector<Column>& columns = layout.columns;
  std::vector<std::optional<Role>> chosen(columns.size());
  for (const auto& key : options.as_labels)
    chosen[require_column(columns, key, "--as-labels")] = Role::labels;
  for (const auto& key : options.as_data) chosen[require_column(columns, key, "--as-data")] = Role::data;

  std::vector<Role> roles;
  for (std::size_t col = 0; col < columns.size(); ++col) {
    const Candidate candidate{columns[col], grid.tallies[col], grid.view()};
    const Role role =
        chosen[col] ? *chosen[col] : guess_role(candidate, layout.header_line.has_value(), table.warnings);
    if (role == Role::data && candidate.tally.words > 0) refuse_word(candidate.column, candidate.tally);
    if (role == Role::unused && candidate.column.number <= layout.required_fields) {
      table.left_out.push_back(candidate.column.describe() + ", which is empty");
    }
    roles.push_back(role);
  }
  return roles;
}

}  // namespace robsvd::io::csv
