#include <fmt/core.h>

#include "io/csv/writer.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

using io::Table;
using io::csv::Writer;

std::string component_name(Index component) {
  return fmt::format("component_{}", component + 1);
}

void write_label_headings(Writer& csv, const Table& table) {
  if (table.labels.empty()) csv.text("row");
  for (const io::Labels& labels : table.labels) csv.text(labels.column().heading());
}

void write_labels(Writer& csv, const Table& table, Index row) {
  if (table.labels.empty()) csv.number(row + 1);
  for (const io::Labels& labels : table.labels) csv.text(labels[row]);
}

template <class T>
void write_numbers(Writer& csv, const Matrix<T>& matrix, Index row) {
  for (Index col = 0; col < matrix.cols(); ++col) csv.number(matrix(row, col));
}

template <class T>
void write_u(Writer csv, const Table& table, const Matrix<T>& u) {
  write_label_headings(csv, table);
  for (Index component = 0; component < u.cols(); ++component) csv.text(component_name(component));
  csv.end_row();
  for (Index row = 0; row < u.rows(); ++row) {
    write_labels(csv, table, row);
    write_numbers(csv, u, row);
    csv.end_row();
  }
}

template <class T>
void write_s(Writer csv, const SvdResult<T>& result) {
  for (const char* heading : {"component", "s", "s_adjusted"}) csv.text(heading);
  csv.end_row();
  for (Index component = 0; component < result.rank; ++component) {
    csv.text(component_name(component));
    csv.number(result.s[component]);
    csv.number(result.s_adjusted[component]);
    csv.end_row();
  }
}

template <class T>
void write_vt(Writer csv, const Table& table, const Matrix<T>& vt) {
  csv.text("component");
  for (const io::Column& column : table.columns) csv.text(column.heading());
  csv.end_row();
  for (Index component = 0; component < vt.rows(); ++component) {
    csv.text(component_name(component));
    write_numbers(csv, vt, component);
    csv.end_row();
  }
}

template <class T>
void write_per_column(Writer csv, const Table& table, const char* heading, const std::vector<T>& values) {
  csv.text("column");
  csv.text(heading);
  csv.end_row();
  for (Index col = 0; col < table.cols(); ++col) {
    csv.text(table.columns[col].heading());
    csv.number(values[col]);
    csv.end_row();
  }
}

template <class T>
std::vector<io::OutputFile> csv_files(const Table& table, const SvdResult<T>& result) {
  std::vector<io::OutputFile> files{
      {"U.csv", [&](std::FILE* file) { write_u(Writer(file), table, result.U); }},
      {"s.csv", [&](std::FILE* file) { write_s(Writer(file), result); }},
      {"Vt.csv", [&](std::FILE* file) { write_vt(Writer(file), table, result.Vt); }},
  };
  if (!result.center.empty()) {
    files.push_back({"center.csv", [&](std::FILE* file) {
                       write_per_column(Writer(file), table, "center", result.center);
                     }});
  }
  if (!result.scale.empty()) {
    files.push_back({"scale.csv",
                     [&](std::FILE* file) { write_per_column(Writer(file), table, "scale", result.scale); }});
  }
  return files;
}

}  // namespace

std::vector<io::OutputFile> svd_files(const Table& table, const AnySvdResult& result) {
  auto files = std::visit([&](const auto& typed) { return csv_files(table, typed); }, result);
  // Last, so that its presence shows that the rest are there.
  files.push_back(
      {"summary.json", [&](std::FILE* file) { std::fputs(svd_json(table, result).c_str(), file); }});
  return files;
}

}  // namespace robsvd::cli
