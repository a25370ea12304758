#include "option_names.hpp"

#include <fmt/core.h>

#include <map>

namespace robsvd::cli {

using Options = std::map<std::string_view, std::string_view>;

std::string with_option_name(std::string_view message) {
  static const Options kByArgument = {
      {"log", "--log"},
      {"log_offset", "--log-offset"},
      {"max_iterations", "--max-iterations"},
      {"max_outlier_fraction", "--max-outlier-fraction"},
      {"rank", "--rank"},
      {"repair", "--no-repair"},
      {"threads", "--threads"},
      {"tolerance", "--tolerance"},
      {"trusted_columns", "--trust-columns"},
      {"trusted_rows", "--trust-rows"},
      {"working_rank", "--working-rank"},
  };
  const std::string_view argument = message.substr(0, message.find(" is "));
  const auto option = kByArgument.find(argument);
  if (option == kByArgument.end()) return std::string(message);
  return std::string(option->second).append(message.substr(argument.size()));
}

std::string with_option_hint(const Note& note) {
  static const Options kByCode = {
      {"column_holds_flags", "--trust-columns"},
      {"outlier_group", "--trust-rows"},
      {"outlier_limit", "--max-outlier-fraction"},
      {"rank_uncertain", "-k"},
      {"wide_range", "--log"},
  };
  const auto option = kByCode.find(note.code);
  return option == kByCode.end() ? note.message : fmt::format("{} See {}.", note.message, option->second);
}

}  // namespace robsvd::cli
