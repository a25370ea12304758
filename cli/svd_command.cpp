#include "svd_command.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>

#include "console.hpp"
#include "io/read_table.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

// A count out of range is left for `svd` to refuse.
void limit_reading_threads(std::optional<int> threads) {
  if (threads) omp_set_num_threads(std::clamp(*threads, 1, omp_get_max_threads()));
}

AnySvdResult decompose(const io::Table& table, const SvdOptions& options) {
  try {
    return std::visit([&](auto values) -> AnySvdResult { return svd(values, options); }, table.values);
  } catch (const CellError& error) {
    throw DataError(fmt::format("{}: {} {}", table.source, table.describe_cell(error.row(), error.column()),
                                error.problem()));
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", table.source, error.what()));
  }
}

}  // namespace

void run(const SvdCommand& command) {
  limit_reading_threads(command.options.threads);
  const io::Table table = io::read_table(command.input, command.reading);
  for (const std::string& warning : table.warnings)
    print_warning(fmt::format("{}: {}", table.source, warning));

  const AnySvdResult result = decompose(table, command.options);
  const Summary summary = std::visit([](const auto& typed) { return typed.summary; }, result);
  if (summary.stop_reason == StopReason::max_iterations) {
    print_warning("the solver did not converge; raise --max-iterations. " + summary.message);
  }

  if (command.output) io::write_directory(*command.output, svd_files(table, result), command.input);
  print_result(command.json ? svd_json(table, result) : svd_summary(table, result, command.output));
}

}  // namespace robsvd::cli
