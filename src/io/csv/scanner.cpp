#include "io/csv/scanner.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace robsvd::io::csv {
namespace {

Index count_line_ends(std::string_view text) {
  Index count = 0;
  char previous = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++count;
    previous = c;
  }
  return count;
}

}  // namespace

void Scanner::seek(Position record) {
  position_ = record;
  has_field_ = false;
}

bool Scanner::next_record() {
  const auto covers_this_line = [&](LineRange range) {
    return range.first <= position_.line && position_.line <= range.last;
  };
  while (!rest().empty() && std::ranges::any_of(skip_lines_, covers_this_line)) {
    while (!ends_line(position_.offset)) ++position_.offset;
    leave_line();
  }
  position_.offset = after_padding(position_.offset);
  has_field_ = !rest().empty();
  return has_field_;
}

std::string_view Scanner::field() {
  std::string_view field;
  if (rest().starts_with('"') && read_quoted()) {
    field = unquoted_;
  } else {
    const std::size_t start = position_.offset;
    while (!ends_field(position_.offset)) ++position_.offset;
    field = text_.substr(start, position_.offset - start);
  }
  leave_field();
  return trim(field);
}

void Scanner::leave_line() {
  if (rest().starts_with('\r')) ++position_.offset;
  if (rest().starts_with('\n')) ++position_.offset;
  ++position_.line;
  has_field_ = false;
}

// Fails unless a closing quote ends the field. A stray quote is then plain text, and cannot swallow rows.
bool Scanner::read_quoted() {
  unquoted_.clear();
  std::size_t offset = position_.offset;
  while (true) {
    const std::size_t quote = text_.find('"', offset + 1);
    if (quote == std::string_view::npos) return false;
    unquoted_ += text_.substr(offset + 1, quote - offset - 1);
    offset = quote + 1;
    if (!text_.substr(offset).starts_with('"')) break;
    unquoted_ += '"';
  }
  if (delimiter_ != ' ') offset = after_padding(offset);
  if (!ends_field(offset)) return false;
  position_ = {offset, position_.line + count_line_ends(unquoted_)};
  return true;
}

}  // namespace robsvd::io::csv
