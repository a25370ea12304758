// The parts of a summary for a person that every command shares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"
#include "robsvd/summary.hpp"

namespace robsvd::cli {

/// Lines of a title and a text, with the texts aligned, wrapped and safe to show on a terminal.
class SummaryText {
 public:
  struct Line {
    std::string_view title;
    std::vector<std::string> cells;
  };

  void add(std::string_view title, std::string_view text);
  /// Keeps each item on one line, and counts the `unnamed` ones. Adds no line for an empty list.
  void add_items(std::string_view title, std::vector<std::string> items, Index unnamed);
  /// Names the first few items and counts the rest.
  void add_list(std::string_view title, const std::vector<std::string>& items);
  /// Aligns lines that have equally many cells, and shows the columns that fit.
  void add_table(const std::vector<Line>& lines);
  /// Adds a blank line, unless the section is empty.
  void end_section();
  /// What was read, and what was left out.
  void add_input(const io::Table& table);
  /// Why the solver stopped.
  void add_solver(const Summary& summary);

  [[nodiscard]] const std::string& str() const { return text_; }

 private:
  void add_wrapped(std::string_view title, const std::vector<std::string_view>& words);

  std::string text_;
};

}  // namespace robsvd::cli
