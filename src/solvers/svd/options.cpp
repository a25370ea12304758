#include "solvers/svd/options.hpp"

#include <array>

#include "base/arguments.hpp"

namespace robsvd {

std::span<const std::string_view> method_names() {
  static constexpr std::array<std::string_view, 3> kNames = {"l1-csvd", "l1l2-csvd", "plain"};
  return kNames;
}

std::string_view name(Method method) {
  return method_names()[static_cast<std::size_t>(method)];
}

Method parse_method(std::string_view text) {
  return parse_choice<Method>("method", text, method_names());
}

void validate(const SvdOptions& options, Index rows, Index cols, bool is_complex) {
  if (rows < 1 || cols < 1) {
    throw DataError(fmt::format("the matrix is empty: it has {} rows and {} columns", rows, cols));
  }
  const bool is_l1 = options.method == Method::l1_csvd || options.method == Method::l1l2_csvd;
  if (is_complex && is_l1) {
    throw DataError(fmt::format("the data is complex, which method '{}' cannot take; method 'plain' can",
                                name(options.method)));
  }
  const auto require_rank = [&](std::string_view argument, Index value, Index least) {
    if (value >= least && value <= std::min(rows, cols)) return;
    require(false, argument, value,
            fmt::format("from {} to {}, the shorter side of this {} x {} matrix", least, std::min(rows, cols),
                        rows, cols));
  };
  require(options.rank.has_value(), "rank", "unset", "given");
  if (options.rank) require_rank("rank", *options.rank, 1);
  if (options.working_rank) {
    require(is_l1, "working_rank", *options.working_rank, "unset unless the method is l1-csvd or l1l2-csvd");
    require_rank("working_rank", *options.working_rank, options.rank.value_or(1));
  }
  if (const auto limit = options.max_iterations) require(*limit >= 1, "max_iterations", *limit, "at least 1");
  if (const auto tolerance = options.tolerance) {
    require(*tolerance >= 0 && *tolerance < 1, "tolerance", *tolerance, "at least 0 and below 1");
  }
}

}  // namespace robsvd
