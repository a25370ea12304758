#include <csignal>
#include <exception>
#include <new>

#include "arguments.hpp"
#include "console.hpp"
#include "robsvd/error.hpp"

namespace {

enum ExitStatus { done = 0, bad_data_or_io = 1, bad_usage = 2 };

ExitStatus fail(ExitStatus status, const char* message) {
  robsvd::cli::print_error(message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file size limit is then an ordinary failed write, reported and cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto command = robsvd::cli::parse_arguments(argc, argv);
    command();
    return done;
  } catch (const robsvd::ArgumentError& error) {
    return fail(bad_usage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(bad_data_or_io, "out of memory");
  } catch (const std::exception& error) {
    return fail(bad_data_or_io, error.what());
  }
}
