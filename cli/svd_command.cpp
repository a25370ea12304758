#include "svd_command.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>

#include "console.hpp"
#include "io/read_table.hpp"
#include "option_names.hpp"
#include "picks.hpp"
#include "place_names.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

// A count out of range is left for `svd` to refuse.
void limit_reading_threads(std::optional<int> threads) {
  if (threads) omp_set_num_threads(std::clamp(*threads, 1, omp_get_max_threads()));
}

SvdOptions options_for(const io::Table& table, const SvdCommand& command) {
  SvdOptions options = command.options;
  options.trusted_rows = pick_rows(table, "--trust-rows", command.trust_rows);
  options.trusted_columns = pick_columns(table, "--trust-columns", command.trust_columns);
  options.compare_with_plain = options.method == Method::automatic;
  const PlaceNames names(table);
  options.name_row = [names](Index row) { return names.row(row); };
  options.name_column = [names](Index column) { return names.column(column); };
  return options;
}

AnySvdResult decompose(const io::Table& table, const SvdOptions& options) {
  try {
    return std::visit([&](auto values) -> AnySvdResult { return svd(values, options); }, table.values);
  } catch (const ArgumentError& error) {
    throw ArgumentError(with_option_name(error.what()));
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

  const SvdRun run{command, table, decompose(table, options_for(table, command))};
  const Summary summary = std::visit([](const auto& typed) { return typed.summary; }, run.result);
  if (summary.stop_reason == StopReason::max_iterations) {
    print_warning("the solver did not converge; raise --max-iterations. " + summary.message);
  }

  if (command.output) io::write_directory(*command.output, svd_files(run), command.input);
  print_result(command.json ? svd_json(run) : svd_summary(run));
}

}  // namespace robsvd::cli
