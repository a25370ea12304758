#include "console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "io/file.hpp"
#include "io/text.hpp"

namespace robsvd::cli {

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    io::throw_errno("cannot write to standard output");
  }
}

int result_width() {
  constexpr int kWidest = 100;
  winsize terminal{};
  const bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0;
  return is_known ? std::clamp<int>(terminal.ws_col, 40, kWidest) : kWidest;
}

void print_warning(std::string_view message) {
  std::fprintf(stderr, "robsvd: warning: %s\n", io::printable(message).c_str());
}

void print_error(std::string_view message) {
  std::fprintf(stderr, "robsvd: error: %s\n", io::printable(message).c_str());
}

}  // namespace robsvd::cli
