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

template <class T>
Json describe(const io::Table& table, const SvdResult<T>& result) {
  return {
      {"shape", {table.rows(), table.cols()}},
      {"rank", result.rank},
      {"method", name(result.method)},
      {"centered", !result.center.empty()},
      {"scaled", !result.scale.empty()},
      {"singular_values", result.s},
      {"singular_values_adjusted", result.s_adjusted},
      // No method sets data aside.
      {"outlier_rows", Json::array()},
      {"outlier_cell_count", 0},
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

std::string svd_json(const io::Table& table, const AnySvdResult& result) {
  const Json json = std::visit([&](const auto& typed) { return describe(table, typed); }, result);
  // Escaping all but ASCII keeps control characters off the terminal. A path need not be valid UTF-8.
  return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
}

}  // namespace robsvd::cli
