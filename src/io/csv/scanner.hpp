// Splits text into records and fields: RFC 4180, with any delimiter and any line end.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/csv/options.hpp"

namespace robsvd::io::csv {

struct Position {
  std::size_t offset = 0;
  Index line = 1;

  bool operator==(const Position&) const = default;
};

/// Use: `while (scanner.next_record()) while (scanner.has_field()) use(scanner.field());`
class Scanner {
 public:
  /// `text` and `skip_lines` must outlive the scanner.
  Scanner(std::string_view text, char delimiter, std::span<const LineRange> skip_lines)
      : text_(text), delimiter_(delimiter), skip_lines_(skip_lines) {}

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] std::string_view rest() const { return {text_.begin() + position_.offset, text_.end()}; }
  /// Goes to the start of a record, which `next_record` will then enter.
  void seek(Position record);

  /// Enters the next record, once the current one's fields are read. False at the end of the text.
  bool next_record();
  [[nodiscard]] bool has_field() const { return has_field_; }
  /// The next field, unquoted and trimmed. Valid until the next call.
  std::string_view field();

  /// Passes the next field if it is exactly `length` bytes long, for a caller that has parsed it in place.
  bool skip_field_of_length(std::size_t length) {
    if (!ends_field(position_.offset + length)) return false;
    position_.offset += length;
    leave_field();
    return true;
  }

 private:
  [[nodiscard]] bool ends_line(std::size_t offset) const {
    return offset == text_.size() || text_[offset] == '\n' || text_[offset] == '\r';
  }
  [[nodiscard]] bool ends_field(std::size_t offset) const {
    return ends_line(offset) || text_[offset] == delimiter_ || (delimiter_ == ' ' && text_[offset] == '\t');
  }
  [[nodiscard]] std::size_t after_padding(std::size_t offset) const {
    const auto pads = [&](char c) { return c == ' ' || (c == '\t' && delimiter_ != '\t'); };
    while (offset < text_.size() && pads(text_[offset])) ++offset;
    return offset;
  }

  void leave_field() {
    if (delimiter_ == ' ') position_.offset = after_padding(position_.offset);
    if (ends_line(position_.offset)) {
      leave_line();
    } else if (delimiter_ != ' ') {
      position_.offset = after_padding(position_.offset + 1);
    }
  }
  void leave_line();
  bool read_quoted();

  std::string_view text_;
  char delimiter_;
  std::span<const LineRange> skip_lines_;
  Position position_;
  bool has_field_ = false;
  std::string unquoted_;
};

}  // namespace robsvd::io::csv
