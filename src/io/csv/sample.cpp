#include "io/csv/sample.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/csv/cell.hpp"

namespace robsvd::io::csv {
namespace {

Record read_record(Scanner& scanner) {
  Record record{scanner.position(), {}, scanner.delimiter() == ' ' && scanner.rest().starts_with('#')};
  while (scanner.has_field()) {
    const std::string_view text = scanner.field();
    const bool missing = is_missing(text);
    const auto number = missing ? std::nullopt : parse_any_number(text);
    record.cells.push_back({std::string(text), number, !missing && !number});
  }
  return record;
}

Index commonest_width(const std::vector<Record>& records) {
  std::map<Index, std::pair<int, int>> votes;  // Records without a number only break ties.
  for (const Record& record : records) {
    auto& [with_number, without] = votes[record.size()];
    ++(record.has_number() && !record.is_comment ? with_number : without);
  }
  const auto widest_winner = std::max_element(
      votes.rbegin(), votes.rend(), [](const auto& a, const auto& b) { return a.second < b.second; });
  return votes.empty() ? 0 : widest_winner->first;
}

}  // namespace

Index Record::extent() const {
  Index extent = size();
  while (extent > 0 && cells[extent - 1].text.empty()) --extent;
  return extent;
}

bool Record::has_number() const {
  return std::ranges::any_of(cells, [](const SampleCell& cell) { return cell.number.has_value(); });
}

Sample take_sample(Scanner scanner) {
  constexpr std::size_t kMinRecords = 4;
  constexpr std::size_t kMaxRecords = 200;
  constexpr std::size_t kMaxBytes = 1 << 16;
  Sample sample;
  const auto is_full = [&] {
    const std::size_t count = sample.records.size();
    return count == kMaxRecords || (count >= kMinRecords && scanner.position().offset > kMaxBytes);
  };
  while (!is_full() && scanner.next_record()) {
    Record record = read_record(scanner);
    if (record.extent() > 0) sample.records.push_back(std::move(record));
  }
  sample.width = commonest_width(sample.records);
  return sample;
}

}  // namespace robsvd::io::csv
