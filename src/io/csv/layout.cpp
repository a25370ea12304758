#include "io/csv/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "io/csv/header.hpp"
#include "io/csv/sample.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io::csv {
namespace {

/// What the sample's typical records have in common.
class Shape {
 public:
  explicit Shape(const Sample& sample) : numeric_(sample.width) {
    std::vector<Index> numbers(sample.width);
    std::vector<Index> words(sample.width);
    for (const Record& record : sample.records) {
      if (record.size() != sample.width || record.is_comment) continue;
      extent_ = std::max(extent_, record.extent());
      if (!record.has_number()) continue;
      for (Index col = 0; col < sample.width; ++col) {
        numbers[col] += record.cells[col].number ? 1 : 0;
        words[col] += record.cells[col].is_word ? 1 : 0;
      }
    }
    for (Index col = 0; col < sample.width; ++col)
      numeric_[col] = numbers[col] > 0 && numbers[col] >= words[col];
    numeric_count_ = std::ranges::count(numeric_, true);
  }

  [[nodiscard]] const std::vector<bool>& numeric() const { return numeric_; }
  [[nodiscard]] Index width() const { return std::ssize(numeric_); }
  [[nodiscard]] Index extent() const { return extent_; }
  [[nodiscard]] bool fits(const Record& record) const {
    return !record.is_comment && record.size() >= extent_ && record.extent() <= width();
  }
  [[nodiscard]] bool is_most(Index numeric_columns) const { return 2 * numeric_columns > numeric_count_; }

  /// How many of the record's cells in numeric columns pass `test`: none, if it does not fit.
  template <class Test>
  [[nodiscard]] Index count(const Record& record, Test test) const {
    if (!fits(record)) return 0;
    Index count = 0;
    for (Index col = 0; col < extent_; ++col) count += numeric_[col] && test(record.cells[col]) ? 1 : 0;
    return count;
  }

 private:
  std::vector<bool> numeric_;
  Index numeric_count_ = 0;
  Index extent_ = 0;
};

bool is_word(const SampleCell& cell) {
  return cell.is_word;
}

bool is_value(const SampleCell& cell) {
  return !cell.is_word && !cell.text.empty();
}

/// R's write.table gives the row names no field in the header. Adding one makes it an ordinary header.
void pad_short_header(std::vector<Record>& records, const Shape& shape) {
  if (records.size() < 2 || records[0].has_number() || records[0].size() != shape.extent() - 1) return;
  if (records[0].size() < 2 || records[0].is_comment || !shape.fits(records[1])) return;
  const auto rows = std::span(records).subspan(1);
  const auto first_number = [](const Record& row) { return row.cells.front().number; };
  const auto breaks_count = [](auto a, auto b) { return !a || !b || *b != *a + 1; };
  const bool numbered = rows.size() > 1 && first_number(rows.front()) == 1 &&
                        std::ranges::adjacent_find(rows, breaks_count, first_number) == rows.end();
  if (numbered || !shape.numeric().front()) records[0].cells.emplace(records[0].cells.begin());
}

/// The fullest row of names above the data or, failing that, the first row that holds data.
std::size_t find_start(const std::vector<Record>& records, const Shape& shape) {
  const auto names = [&](const Record& record) { return shape.count(record, is_word); };
  const auto data = std::ranges::find_if(
      records, [&](const Record& record) { return shape.is_most(shape.count(record, is_value)); });
  const auto header = std::ranges::max_element(records.begin(), data, {}, names);
  if (header != data && shape.is_most(names(*header))) return header - records.begin();

  // A ragged row of numbers counts, so that it is reported and not passed over as a title.
  const auto start = std::ranges::find_if(records, [&](const Record& record) {
    return shape.count(record, is_value) > 0 || (is_value(record.cells.front()));
  });
  return start == records.end() ? 0 : start - records.begin();
}

/// Several fields right above a table that has no header are a header of the wrong length, not a title.
bool is_misfit_header(const Record& record, const Record& first_row, const Shape& shape) {
  return record.position.line + 1 == first_row.position.line && record.extent() > 1 &&
         !record.cells.front().text.starts_with('#') && !shape.fits(record);
}

std::string describe_titles(std::span<const Record> titles) {
  const Index first = titles.front().position.line;
  const Index last = titles.back().position.line;
  return first == last ? fmt::format("line {}, above the table", first)
                       : fmt::format("lines {}-{}, above the table", first, last);
}

}  // namespace

Layout find_layout(const Scanner& file, std::optional<bool> header, Table& table) {
  Sample sample = take_sample(file);
  if (sample.records.empty()) throw DataError("the file is empty");
  const Shape shape(sample);
  pad_short_header(sample.records, shape);

  const std::size_t start = find_start(sample.records, shape);
  const auto titles = std::span(sample.records).first(start);
  const auto records = std::span(sample.records).subspan(start);
  const Record& first = records.front();
  if (!shape.fits(first)) refuse_ragged(first.position.line, first.size(), shape.width());
  if (!header) header = starts_with_header(records, shape.numeric(), table.warnings);
  if (!titles.empty()) {
    if (!*header && file.delimiter() != ' ' && is_misfit_header(titles.back(), first, shape)) {
      refuse_ragged(titles.back().position.line, titles.back().size(), shape.width());
    }
    table.left_out.push_back(describe_titles(titles));
  }

  Layout layout{{}, shape.extent(), {}, first.position};
  for (Index col = 0; col < shape.width(); ++col) {
    layout.columns.push_back({col + 1, *header && col < first.size() ? first.cells[col].text : ""});
  }
  if (*header) {
    if (records.size() == 1)
      throw DataError(fmt::format("there are no data rows below line {}", first.position.line));
    layout.header_line = first.position.line;
    layout.first_row = records[1].position;
  }
  return layout;
}

void refuse_ragged(Index line, Index fields, Index expected) {
  throw DataError(fmt::format("line {0} has {1}, but the table has {2}. Correct it, or use --skip-lines {0}",
                              line, count_of(fields, "field"), count_of(expected, "column")));
}

}  // namespace robsvd::io::csv
