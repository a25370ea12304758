// Every command's options. CLI11 is slow to compile, so no other file includes it.
#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <sstream>
#include <string>

#include "console.hpp"
#include "option_values.hpp"
#include "svd_command.hpp"

namespace robsvd::cli {
namespace {

/// An option whose text `parse` turns into the value of `target`.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Target& target, Parse parse,
                        const std::string& help) {
  return command.add_option_function<std::string>(
      name, [&target, parse](const std::string& text) { target = parse(text); }, help);
}

/// CLI11's own conversion reads 010 as 8, and wraps a negative number into an unsigned one.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
  const auto parse = [option = name.substr(name.find("--"))](const std::string& text) {
    return parse_option_number<Number>(option, text);
  };
  return add_parsed(command, name, target, parse, help)->type_name("N");
}

void add_table_options(CLI::App& command, io::csv::Options& options) {
  command.option_defaults()->group("Reading a text table (needed only where the file is ambiguous)");
  command.add_flag_callback(
      "--header", [&] { options.header = true; }, "The first row holds column names");
  command
      .add_flag_callback(
          "--no-header", [&] { options.header = false; }, "The first row is data")
      ->excludes("--header");
  add_parsed(command, "--delimiter", options.delimiter, parse_delimiter,
             "comma, semicolon, tab, space, pipe, or one character")
      ->type_name("D");
  add_parsed(command, "--decimal", options.decimal, parse_decimal, "point or comma")->type_name("MARK");
  command.add_option("--encoding", options.encoding, "Such as windows-1252 or utf-16 (default: utf-8)")
      ->type_name("NAME");
  add_parsed(command, "--skip-lines", options.skip_lines, parse_line_ranges,
             "Lines to leave out, such as 1-3,40")
      ->type_name("LINES");
  const auto add_columns = [&](const char* name, std::vector<std::string>& columns, const char* help) {
    command.add_option(name, columns, help)->delimiter(',')->allow_extra_args(false)->type_name("COLUMNS");
  };
  add_columns("--as-labels", options.as_labels, "Columns that name the rows, by name or number");
  add_columns("--as-data", options.as_data, "Columns to analyse although they look like IDs");
}

void add_outlier_options(CLI::App& command, SvdCommand& svd) {
  command.option_defaults()->group("Overruling the method auto");
  add_number<double>(command, "--max-outlier-fraction", svd.options.max_outlier_fraction,
                     "Set aside at most this share of the rows, from 0 to 0.5")
      ->type_name("F");
  command
      .add_option("--trust-rows", svd.trust_rows,
                  "Rows to take as they are: numbers, labels or ranges, such as 1-14,40")
      ->allow_extra_args(false)
      ->type_name("ROWS");
  command.add_option("--trust-columns", svd.trust_columns, "Columns to take as they are, by name or number")
      ->allow_extra_args(false)
      ->type_name("COLUMNS");
  command.add_flag_callback(
      "--no-repair", [&] { svd.options.repair = false; }, "Report outlying cells, but keep their values");
}

CLI::App* add_svd(CLI::App& app, SvdCommand& svd) {
  CLI::App& command = *app.add_subcommand("svd", "Decompose a table that has one sample a row");
  SvdOptions& options = svd.options;
  command.add_option("FILE", svd.input, "A CSV or .npy file, or - for standard input")
      ->required()
      ->type_name("");
  add_number<Index>(command, "-k,--rank", options.rank,
                    "How many components (default: chosen from the data)");
  add_parsed(command, "--method", options.method, parse_method,
             fmt::format("{} (default: {})", fmt::join(method_names(), ", "), name(options.method)))
      ->type_name("M");
  command.add_flag("--center", options.center, "Subtract each column's location");
  command.add_flag("--scale", options.scale, "Divide each column by its spread");
  command.add_flag("--log", options.log, "Analyse the logarithms of the values");
  add_number<double>(command, "--log-offset", options.log_offset,
                     "Add this before --log, such as 1 for counts")
      ->type_name("C");
  command
      .add_option("-o,--output", svd.output, "Write the factors, the outliers and the repairs here, as CSV")
      ->type_name("DIR")
      ->check([](const std::string& text) { return text.empty() ? "the folder's name is empty" : ""; });
  command.add_flag("--json", svd.json, "Print JSON instead of the summary");

  add_outlier_options(command, svd);

  command.option_defaults()->group("Solver");
  add_number<Index>(command, "--working-rank", options.working_rank,
                    "How many components the L1 methods fit before keeping the largest");
  add_number<int>(command, "--max-iterations", options.max_iterations, "The budget of the main loop");
  add_number<double>(command, "--tolerance", options.tolerance, "The relative tolerance of the main loop")
      ->type_name("T");
  add_number<std::uint64_t>(command, "--seed", options.seed,
                            fmt::format("For random starts (default: {})", options.seed));
  add_number<int>(command, "--threads", options.threads, "How many threads (default: one a core)");

  add_table_options(command, svd.reading);
  command.footer("Example:\n  robsvd svd spectra.csv -k 4 --center -o results");
  return &command;
}

}  // namespace

std::function<void()> parse_arguments(int argc, const char* const* argv) {
  CLI::App app("robsvd: a singular value decomposition that resists bad data", "robsvd");
  app.set_version_flag("--version", "robsvd " ROBSVD_VERSION);
  app.footer("Example:\n  robsvd svd spectra.csv -k 4\n\nFor a command's options: robsvd svd --help");
  SvdCommand svd;
  const CLI::App* svd_app = add_svd(app, svd);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    return [text = text.str()] { print_result(text); };
  } catch (const CLI::ParseError& error) {
    throw ArgumentError(
        fmt::format("{}. See robsvd {}--help", error.what(), svd_app->parsed() ? "svd " : ""));
  }
  if (svd_app->parsed()) return [svd] { run(svd); };
  throw ArgumentError("name a command, as in: robsvd svd FILE. See robsvd --help");
}

}  // namespace robsvd::cli
