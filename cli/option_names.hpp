// The core's messages serve C++ and Python too. These put them in the command's terms.
#pragma once

#include <string>
#include <string_view>

#include "robsvd/findings.hpp"

namespace robsvd::cli {

/// The message of an `ArgumentError`, with "working_rank is ..." turned into "--working-rank is ...".
std::string with_option_name(std::string_view message);

/// The note's message, followed by the option that acts on it, if there is one.
std::string with_option_hint(const Note& note);

}  // namespace robsvd::cli
