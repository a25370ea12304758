// Results go to stdout, and everything else to stderr.
#pragma once

#include <string_view>

namespace robsvd::cli {

/// Throws `std::system_error` if the text could not be written.
void print_result(std::string_view text);

/// The width to wrap results to: 100 characters, or less on a narrower terminal.
int result_width();

/// `message` is one line, and may quote the user's text.
void print_warning(std::string_view message);
void print_error(std::string_view message);

}  // namespace robsvd::cli
