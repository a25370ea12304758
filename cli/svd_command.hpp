#pragma once

#include <optional>
#include <string>

#include "io/csv/options.hpp"
#include "robsvd/svd.hpp"

namespace robsvd::cli {

struct SvdCommand {
  std::string input;
  io::csv::Options reading;
  SvdOptions options;
  std::optional<std::string> output;
  bool json = false;
};

void run(const SvdCommand& command);

}  // namespace robsvd::cli
