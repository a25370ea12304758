#include "summary_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace robsvd::cli {

void SummaryText::add(std::string_view title, std::string_view text) {
  text_ += fmt::format("{:<17}{}\n", title, io::printable(text));
}

void SummaryText::add_list(std::string_view title, const std::vector<std::string>& items) {
  if (items.empty()) return;
  const Index shown = std::min<Index>(std::ssize(items), 6);
  const Index hidden = std::ssize(items) - shown;
  add(title, fmt::format("{}{}", fmt::join(items.begin(), items.begin() + shown, "; "),
                         hidden > 0 ? fmt::format("; and {} more", hidden) : ""));
}

void SummaryText::add_input(const io::Table& table) {
  add("Read", fmt::format("{}: {} x {} ({})", table.source, io::count_of(table.rows(), "row"),
                          io::count_of(table.cols(), "column"), table.format));
  std::vector<std::string> label_columns(table.labels.size());
  std::ranges::transform(table.labels, label_columns.begin(),
                         [](const io::Labels& labels) { return labels.column().describe(); });
  add_list("Row labels", label_columns);
  add_list("Left out", table.left_out);
}

void SummaryText::add_solver(const Summary& summary) {
  add("Stopped", summary.message);
  add("Work", fmt::format("{} in {:.3f} s on {}", io::count_of(summary.iterations, "iteration"),
                          summary.seconds, io::count_of(summary.threads, "thread")));
}

}  // namespace robsvd::cli
