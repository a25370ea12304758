#pragma once

#include <functional>

namespace robsvd::cli {

/// The work that the arguments ask for, which may be to print the help. Throws `ArgumentError`.
std::function<void()> parse_arguments(int argc, const char* const* argv);

}  // namespace robsvd::cli
