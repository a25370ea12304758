#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/csv/options.hpp"
#include "robsvd/svd.hpp"

namespace robsvd::cli {

struct SvdCommand {
  std::string input;
  io::csv::Options reading;
  SvdOptions options;
  /// As typed, since only the table can say what they stand for.
  std::vector<std::string> trust_rows;
  std::vector<std::string> trust_columns;
  std::optional<std::string> output;
  bool json = false;
};

void run(const SvdCommand& command);

}  // namespace robsvd::cli
