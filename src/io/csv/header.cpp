#include "io/csv/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io::csv {
namespace {

using Numbers = std::vector<double>;

// Fewer numbers than this fall into a pattern by chance, or because someone typed 1, 2, 3.
constexpr std::size_t kConvincingCount = 5;

Numbers numbers_in(const Record& record) {
  Numbers numbers;
  for (const SampleCell& cell : record.cells) {
    if (cell.number) numbers.push_back(*cell.number);
  }
  return numbers;
}

bool is_whole(double x) {
  return x == std::floor(x);
}

bool is_year(double x) {
  return is_whole(x) && x >= 1800 && x <= 2100;
}

bool is_monotone(const Numbers& x) {
  return x.size() >= 2 && (std::ranges::adjacent_find(x, std::greater_equal{}) == x.end() ||
                           std::ranges::adjacent_find(x, std::less_equal{}) == x.end());
}

/// Evenly spaced, give or take rounding.
bool is_axis(const Numbers& x) {
  if (x.size() < 3 || !is_monotone(x)) return x == Numbers{0, 1};
  const double step = x[1] - x[0];
  const auto is_uneven = [&](double a, double b) { return std::abs(b - a - step) > 0.1 * std::abs(step); };
  return std::ranges::adjacent_find(x, is_uneven) == x.end();
}

template <class Predicate>
bool most_rows(std::span<const Record> rows, Predicate holds) {
  return 2 * std::ranges::count_if(rows, holds, numbers_in) > std::ssize(rows);
}

bool are_years(const Numbers& first, std::span<const Record> below) {
  const auto all_years = [](const Numbers& x) { return !x.empty() && std::ranges::all_of(x, is_year); };
  return is_monotone(first) && all_years(first) && !most_rows(below, all_years);
}

/// pandas writes 0, 1, 2... for columns without names.
bool are_default_names(const Numbers& first, std::span<const Record> below) {
  const auto has_fraction = [](const Numbers& x) { return !std::ranges::all_of(x, is_whole); };
  return is_axis(first) && first[0] == 0 && first[1] == 1 && most_rows(below, has_fraction);
}

}  // namespace

bool starts_with_header(std::span<const Record> records, const std::vector<bool>& numeric,
                        std::vector<std::string>& warnings) {
  const Record& first = records.front();
  const auto below = records.subspan(1);
  const Index line = first.position.line;
  const Numbers numbers = numbers_in(first);
  const bool has_word = std::ranges::any_of(first.cells, &SampleCell::is_word);
  std::vector<std::size_t> words_above_numbers;
  for (std::size_t col = 0; col < std::min(first.cells.size(), numeric.size()); ++col) {
    if (numeric[col] && first.cells[col].is_word) words_above_numbers.push_back(col);
  }

  if (words_above_numbers.size() > numbers.size()) return true;
  if (numbers.empty()) return has_word && std::ranges::count(numeric, true) == 0;
  if (below.empty()) return false;

  const bool axis = is_axis(numbers) && !most_rows(below, is_axis);
  const bool long_axis = axis && numbers.size() >= kConvincingCount;
  const bool empty_corner = first.cells.front().text.empty();
  if (empty_corner && (axis || (below.front().cells.front().is_word && !has_word))) return true;
  if (are_years(numbers, below) || are_default_names(numbers, below) || (long_axis && has_word)) {
    warnings.push_back(fmt::format(
        "the numbers on line {} were taken as column names. If they are data, use --no-header", line));
    return true;
  }
  if (!words_above_numbers.empty()) {
    const std::size_t col = words_above_numbers.front();
    throw DataError(fmt::format(
        "line {}, column {}: {} is not a number, though others on the line are. If the line holds "
        "column names, use --header",
        line, col + 1, excerpt(first.cells[col].text)));
  }
  if (long_axis) {
    warnings.push_back(fmt::format(
        "the evenly spaced numbers on line {} were taken as data. If they are column names, use --header",
        line));
  }
  return false;
}

}  // namespace robsvd::io::csv
