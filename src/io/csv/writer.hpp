#pragma once

#include <fmt/format.h>

#include <cmath>
#include <complex>
#include <cstdio>
#include <string_view>

namespace robsvd::io::csv {

/// Writes comma-separated UTF-8. Each number has the fewest digits that read back exactly.
class Writer {
 public:
  explicit Writer(std::FILE* file) : file_(file) {}

  /// Quotes the text if it needs it, and keeps a spreadsheet from running it as a formula.
  void text(std::string_view text);

  /// NaN leaves the field empty.
  template <class T>
  void number(T value) {
    if (std::isnan(value)) return text("");
    fmt::format_to(fmt::appender(row_), "{},", value);
  }
  /// Such as 1.5-2j, which NumPy reads.
  template <class T>
  void number(std::complex<T> value) {
    if (std::isnan(value.real()) || std::isnan(value.imag())) return text("");
    fmt::format_to(fmt::appender(row_), "{}{:+}j,", value.real(), value.imag());
  }

  /// A row has at least one field. A failed write shows in `std::ferror`.
  void end_row();

 private:
  std::FILE* file_;
  fmt::memory_buffer row_;  // Each field is followed by a comma.
};

}  // namespace robsvd::io::csv
