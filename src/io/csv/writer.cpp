#include "io/csv/writer.hpp"

#include "io/csv/cell.hpp"

namespace robsvd::io::csv {

void Writer::text(std::string_view text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_any_number(text);
  // Some spreadsheets split at semicolons or tabs too, which could uncover a formula.
  const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (needs_quotes) row_.push_back('"');
  if (is_formula) row_.push_back('\'');
  for (const char c : text) {
    if (c == '"') row_.push_back('"');
    row_.push_back(c);
  }
  if (needs_quotes) row_.push_back('"');
  row_.push_back(',');
}

void Writer::end_row() {
  row_[row_.size() - 1] = '\n';
  std::fwrite(row_.data(), 1, row_.size(), file_);
  row_.clear();
}

}  // namespace robsvd::io::csv
