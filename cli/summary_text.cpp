#include "summary_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "console.hpp"
#include "io/text.hpp"

namespace robsvd::cli {
namespace {

constexpr int kIndent = 17;

}  // namespace

void SummaryText::add_wrapped(std::string_view title, const std::vector<std::string_view>& words) {
  const Index width = result_width() - kIndent;
  std::vector<std::string> lines;
  for (const std::string_view raw : words) {
    std::string word = io::printable(raw);
    if (!lines.empty() && (word.empty() || io::length(lines.back()) + io::length(word) < width)) {
      lines.back() += ' ' + word;
    } else {
      lines.push_back(std::move(word));
    }
  }
  for (const std::string& line : lines) {
    text_ += fmt::format("{:<{}}{}\n", std::exchange(title, ""), kIndent, io::trim(line));
  }
}

void SummaryText::add(std::string_view title, std::string_view text) {
  add_wrapped(title, io::split(text, ' '));
}

void SummaryText::add_items(std::string_view title, std::vector<std::string> items, Index unnamed) {
  if (unnamed > 0) items.push_back(fmt::format("and {} more", unnamed));
  for (Index i = 0; i + 1 < std::ssize(items); ++i) items[i] += ';';
  add_wrapped(title, {items.begin(), items.end()});
}

void SummaryText::add_list(std::string_view title, const std::vector<std::string>& items) {
  const Index shown = std::min<Index>(std::ssize(items), 6);
  add_items(title, {items.begin(), items.begin() + shown}, std::ssize(items) - shown);
}

void SummaryText::add_table(const std::vector<Line>& lines) {
  constexpr std::string_view kMore = "...";
  const std::size_t room = result_width() - kIndent - kMore.size();
  const std::size_t columns = lines.front().cells.size();
  std::vector<std::string> texts(lines.size());
  std::size_t shown = 0;
  for (; shown < columns; ++shown) {
    std::size_t width = 0;
    for (const Line& line : lines) width = std::max(width, line.cells[shown].size() + 2);
    if (texts.front().size() + width > room) break;
    for (std::size_t i = 0; i < lines.size(); ++i)
      texts[i] += fmt::format("{:<{}}", lines[i].cells[shown], width);
  }
  for (std::size_t i = 0; i < lines.size(); ++i)
    add(lines[i].title, texts[i].append(shown < columns ? kMore : ""));
}

void SummaryText::end_section() {
  if (!text_.ends_with("\n\n")) text_ += '\n';
}

void SummaryText::add_input(const io::Table& table) {
  add("Read", fmt::format("{}: {} x {}", table.source, io::count_of(table.rows(), "row"),
                          io::count_of(table.cols(), "column")));
  add("Format", table.format);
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
