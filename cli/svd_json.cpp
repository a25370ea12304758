#include <nlohmann/json.hpp>

#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe_input(const io::Table& table) {
  Json label_columns = Json::array();
  for (const io::Labels& labels : table.labels) label_columns.push_back(labels.column().heading());
  return {
      {"file", table.source},       {"format", table.format},     {"label_columns", label_columns},
      {"left_out", table.left_out}, {"warnings", table.warnings},
  };
}

Json describe_rank_choice(const std::optional<RankChoice>& choice) {
  if (!choice) return nullptr;
  return {{"lowest", choice->lowest}, {"highest", choice->highest}, {"confidence", choice->confidence}};
}

Json numbers_of_flagged(const std::vector<std::uint8_t>& flags) {
  Json rows = Json::array();
  for (std::size_t row = 0; row < flags.size(); ++row) {
    if (flags[row] != 0) rows.push_back(row + 1);
  }
  return rows;
}

Json describe_notes(const io::Table& table, const std::vector<Note>& notes) {
  Json described = Json::array();
  for (const Note& note : notes) {
    Json rows = Json::array();
    Json columns = Json::array();
    for (const Index row : note.rows) rows.push_back(row + 1);
    for (const Index column : note.columns) columns.push_back(table.columns[column].number);
    described.push_back(
        {{"code", note.code}, {"message", note.message}, {"rows", rows}, {"columns", columns}});
  }
  return described;
}

template <class T>
Json describe(const io::Table& table, const SvdOptions& options, const SvdResult<T>& result) {
  return {
      {"shape", {table.rows(), table.cols()}},
      {"rank", result.rank},
      {"rank_choice", describe_rank_choice(result.rank_choice)},
      {"method", name(result.method)},
      {"centered", options.center},
      {"scaled", options.scale},
      {"log_offset", options.log ? Json(options.log_offset) : Json()},
      {"singular_values", result.s},
      {"singular_values_adjusted", result.s_adjusted},
      {"singular_values_plain", result.s_plain.empty() ? Json() : Json(result.s_plain)},
      {"explained_variance", result.explained_variance},
      {"explained_variance_ratio", result.explained_variance_ratio},
      {"outlier_rows", numbers_of_flagged(result.outlier_rows)},
      {"outlier_cell_count", result.outlier_cells.size()},
      {"filled_cell_count", count_filled(result)},
      {"score_cutoff", result.score_cutoff},
      {"orthogonal_cutoff", result.orthogonal_cutoff},
      {"notes", describe_notes(table, result.notes)},
      {"converged", result.summary.converged},
      {"stop_reason", name(result.summary.stop_reason)},
      {"message", result.summary.message},
      {"iterations", result.summary.iterations},
      {"objective", result.summary.objective},
      {"seconds", result.summary.seconds},
      {"threads", result.summary.threads},
      {"input", describe_input(table)},
      {"version", ROBSVD_VERSION},
  };
}

}  // namespace

std::string svd_json(const SvdRun& run) {
  const Json json = std::visit(
      [&](const auto& typed) { return describe(run.table, run.command.options, typed); }, run.result);
  // Escaping all but ASCII keeps control characters off the terminal. A path need not be valid UTF-8.
  return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace robsvd::cli
