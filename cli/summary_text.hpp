// The parts of a summary for a person that every command shares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"
#include "robsvd/summary.hpp"

namespace robsvd::cli {

/// Lines of a title and a text, with the texts aligned and safe to show on a terminal.
class SummaryText {
 public:
  void add(std::string_view title, std::string_view text);
  /// Names the first few items and counts the rest. Adds no line for an empty list.
  void add_list(std::string_view title, const std::vector<std::string>& items);
  /// What was read, and what was left out.
  void add_input(const io::Table& table);
  /// Why the solver stopped.
  void add_solver(const Summary& summary);

  [[nodiscard]] const std::string& str() const { return text_; }

 private:
  std::string text_;
};

}  // namespace robsvd::cli
