#include "io/csv/dialect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "io/csv/cell.hpp"
#include "io/csv/sample.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io::csv {
namespace {

/// How well one delimiter explains the sample.
struct Trial {
  char delimiter = 0;
  Index width = 0;
  std::size_t number_bytes = 0;  ///< How much of the text it turns into numbers.
  bool has_header = false;       ///< Whether a line without numbers splits into as many fields as the rest.
  Index first_number_line = 0;

  [[nodiscard]] std::pair<std::size_t, Index> merit() const {
    return {number_bytes * (has_header ? 2 : 1), width};
  }
};

Trial try_delimiter(char delimiter, std::string_view text, const Options& options) {
  const Sample sample = take_sample({text, delimiter, options.skip_lines});
  Trial trial{delimiter, sample.width};
  for (const Record& record : sample.records) {
    if (trial.number_bytes == 0) {
      trial.first_number_line = record.position.line;
      trial.has_header |= record.size() == sample.width && !record.has_number();
    }
    for (const SampleCell& cell : record.cells) {
      if (cell.number) trial.number_bytes += cell.text.size() + 1;
    }
  }
  return trial;
}

}  // namespace

char find_delimiter(std::string_view text, const Options& options) {
  std::vector<Trial> trials;
  for (const char delimiter : {',', ';', '|', '\t'})
    trials.push_back(try_delimiter(delimiter, text, options));
  // Between tabs, a space is part of a label.
  if (trials.back().width <= 1) trials.push_back(try_delimiter(' ', text, options));
  // A declared decimal comma separates fields only if nothing else explains the file as well.
  if (options.decimal == ',') trials.front().width = 0;

  const Trial best = std::ranges::max(trials, {}, &Trial::merit);
  for (const Trial& rival : trials) {
    if (best.width == 1 && rival.width > 1 && rival.number_bytes >= best.number_bytes) {
      throw DataError(
          fmt::format("line {} could be one number or {}. Use --delimiter semicolon for one column, or "
                      "--delimiter {} for {}",
                      rival.first_number_line, rival.width, delimiter_name(rival.delimiter), rival.width));
    }
  }
  return best.delimiter;
}

char find_decimal(Scanner rows) {
  const auto contains = [text = rows.rest()](char c) { return text.find(c) != std::string_view::npos; };
  const bool comma_separated = rows.delimiter() == ',';
  // Semicolons are the habit of countries where 1.234 is a whole number.
  const bool point_is_doubtful = rows.delimiter() == ';';
  if (!contains(comma_separated ? '"' : ',') && !(point_is_doubtful && contains('.'))) return '.';

  constexpr int kEnoughVotes = 1000;
  int points = 0;
  int commas = 0;
  std::string doubt;
  while (points + commas < kEnoughVotes && rows.next_record()) {
    const Index line = rows.position().line;
    while (rows.has_field()) {
      const std::string_view text = rows.field();
      const std::size_t mark = text.find_first_of(".,");
      if (mark == std::string_view::npos) continue;
      const auto with_point = parse_number(text, '.');
      const auto with_comma = parse_number(text, ',');
      if (with_point && !with_comma) ++points;
      if (with_comma && !with_point) ++commas;
      const bool doubtful = text[mark] == '.' ? point_is_doubtful : !comma_separated;
      if (with_point && with_comma && doubtful && doubt.empty()) {
        doubt = fmt::format("line {}: {} could be {} or {}. Use --decimal point or --decimal comma", line,
                            excerpt(text), *with_point, *with_comma);
      }
    }
  }
  if (points + commas == 0 && !doubt.empty()) throw DataError(doubt);
  return commas > points ? ',' : '.';
}

std::string delimiter_name(char delimiter) {
  const auto* named = std::ranges::find(kDelimiterNames, delimiter, &NamedCharacter::character);
  return named == kDelimiterNames.end() ? excerpt({&delimiter, 1}) : std::string(named->name);
}

}  // namespace robsvd::io::csv
