#include "solvers/svd/options.hpp"

#include <array>
#include <cmath>

#include "base/arguments.hpp"

namespace robsvd {
namespace {

constexpr Index kLongestSide = 1'000'000'000;  // Lists of cells hold their places in 32 bits.

void validate_overrides(const SvdOptions& options, Index rows, Index cols) {
  const auto require_auto = [&](bool is_default, std::string_view argument) {
    require(is_default || options.method == Method::automatic, argument, "changed",
            "left alone unless the method is auto");
  };
  const auto require_places = [&](const std::vector<Index>& places, std::string_view argument, Index count) {
    require_auto(places.empty(), argument);
    for (const Index place : places) {
      if (place >= 0 && place < count) continue;
      require(false, fmt::format("an entry of {}", argument), place, fmt::format("from 0 to {}", count - 1));
    }
  };
  const double fraction = options.max_outlier_fraction;
  require(fraction >= 0 && fraction <= 0.5, "max_outlier_fraction", fraction, "from 0 to 0.5");
  require_auto(fraction == 0.5, "max_outlier_fraction");
  require_auto(options.repair, "repair");
  require_auto(!options.compare_with_plain, "compare_with_plain");
  require_places(options.trusted_rows, "trusted_rows", rows);
  require_places(options.trusted_columns, "trusted_columns", cols);
}

}  // namespace

std::span<const std::string_view> method_names() {
  static constexpr std::array<std::string_view, 4> kNames = {"auto", "l1-csvd", "l1l2-csvd", "plain"};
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
  if (is_complex && is_l1(options.method)) {
    throw DataError(
        fmt::format("the data is complex, which method '{}' cannot take; methods 'auto' and 'plain' can",
                    name(options.method)));
  }
  if (std::max(rows, cols) > kLongestSide) {
    throw DataError(
        fmt::format("the matrix is {} x {}, and neither side may exceed {}", rows, cols, kLongestSide));
  }
  const auto require_rank = [&](std::string_view argument, Index value, Index least) {
    if (value >= least && value <= std::min(rows, cols)) return;
    require(false, argument, value,
            fmt::format("from {} to {}, the shorter side of this {} x {} matrix", least, std::min(rows, cols),
                        rows, cols));
  };
  validate_overrides(options, rows, cols);
  require(!(options.log && is_complex), "log", "set", "unset for complex data");
  require(options.log ? std::isfinite(options.log_offset) : options.log_offset == 0, "log_offset",
          options.log_offset, options.log ? "finite" : "0 unless log is set");
  if (options.rank) require_rank("rank", *options.rank, 1);
  if (options.working_rank) {
    require(is_l1(options.method), "working_rank", *options.working_rank,
            "unset unless the method is l1-csvd or l1l2-csvd");
    require_rank("working_rank", *options.working_rank, options.rank.value_or(1));
  }
  if (const auto limit = options.max_iterations) require(*limit >= 1, "max_iterations", *limit, "at least 1");
  if (const auto tolerance = options.tolerance) {
    require(*tolerance >= 0 && *tolerance < 1, "tolerance", *tolerance, "at least 0 and below 1");
  }
}

}  // namespace robsvd
