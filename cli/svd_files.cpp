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

void end_with_headings(Writer& csv, std::initializer_list<const char*> headings) {
  for (const char* heading : headings) csv.text(heading);
  csv.end_row();
}

template <class... Numbers>
void end_with_numbers(Writer& csv, Numbers... numbers) {
  (csv.number(numbers), ...);
  csv.end_row();
}

void write_label_headings(Writer& csv, const Table& table) {
  if (table.labels.empty()) csv.text("row");
  for (const io::Labels& labels : table.labels) csv.text(labels.column().heading());
}

void write_labels(Writer& csv, const Table& table, Index row) {
  if (table.labels.empty()) csv.number(row + 1);
  for (const io::Labels& labels : table.labels) csv.text(labels[row]);
}

// Labels may repeat, so a cell's place always has its row's number too.
void write_place_headings(Writer& csv, const Table& table) {
  if (!table.labels.empty()) csv.text("row");
  write_label_headings(csv, table);
  csv.text("column");
}

void write_place(Writer& csv, const Table& table, Index row, Index column) {
  if (!table.labels.empty()) csv.number(row + 1);
  write_labels(csv, table, row);
  csv.text(table.columns[column].heading());
}

template <class T>
void write_numbers(Writer& csv, const Matrix<T>& matrix, Index row) {
  for (Index col = 0; col < matrix.cols(); ++col) csv.number(matrix(row, col));
}

template <class T>
void write_u(Writer& csv, const Table& table, const Matrix<T>& u) {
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
void write_s(Writer& csv, const SvdResult<T>& result) {
  end_with_headings(csv, {"component", "s", "s_adjusted", "explained_variance", "explained_variance_ratio"});
  for (Index k = 0; k < result.rank; ++k) {
    csv.text(component_name(k));
    end_with_numbers(csv, result.s[k], result.s_adjusted[k], result.explained_variance[k],
                     result.explained_variance_ratio[k]);
  }
}

template <class T>
void write_vt(Writer& csv, const Table& table, const Matrix<T>& vt) {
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
void write_per_column(Writer& csv, const Table& table, const char* heading, const std::vector<T>& values) {
  end_with_headings(csv, {"column", heading});
  for (Index col = 0; col < table.cols(); ++col) {
    csv.text(table.columns[col].heading());
    end_with_numbers(csv, values[col]);
  }
}

template <class T>
void write_rows(Writer& csv, const Table& table, const SvdResult<T>& result) {
  write_label_headings(csv, table);
  end_with_headings(csv, {"outlier", "score_distance", "orthogonal_distance"});
  for (Index row = 0; row < table.rows(); ++row) {
    write_labels(csv, table, row);
    end_with_numbers(csv, int{result.outlier_rows[row]}, result.score_distance[row],
                     result.orthogonal_distance[row]);
  }
}

void write_columns(Writer& csv, const Table& table, const ColumnReport& report) {
  end_with_headings(csv, {"column", "missing", "flagged", "noise", "variance_explained"});
  for (Index col = 0; col < table.cols(); ++col) {
    csv.text(table.columns[col].heading());
    end_with_numbers(csv, report.missing[col], report.flagged[col], report.noise[col],
                     report.variance_explained[col]);
  }
}

template <class T>
void write_repairs(Writer& csv, const Table& table, const std::vector<Repair<T>>& repairs) {
  write_place_headings(csv, table);
  end_with_headings(csv, {"original", "replacement", "residual"});
  for (const Repair<T>& repair : repairs) {
    write_place(csv, table, repair.row, repair.column);
    end_with_numbers(csv, repair.original, repair.replacement, repair.residual);
  }
}

template <class T>
void write_outlier_cells(Writer& csv, const Table& table, const SvdResult<T>& result) {
  const auto x = std::get<MatrixView<T>>(table.values);
  write_place_headings(csv, table);
  end_with_headings(csv, {"original", "residual"});
  for (const OutlierCell& cell : result.outlier_cells) {
    write_place(csv, table, cell.row, cell.column);
    end_with_numbers(csv, x(cell.row, cell.column), cell.residual);
  }
}

template <class T>
std::vector<io::OutputFile> csv_files(const Table& table, const SvdOptions& options,
                                      const SvdResult<T>& result) {
  std::vector<io::OutputFile> files;
  const auto add = [&](const char* name, auto write) {
    files.push_back({name, [write](std::FILE* file) {
                       Writer csv(file);
                       write(csv);
                     }});
  };
  add("U.csv", [&](Writer& csv) { write_u(csv, table, result.U); });
  add("s.csv", [&](Writer& csv) { write_s(csv, result); });
  add("Vt.csv", [&](Writer& csv) { write_vt(csv, table, result.Vt); });
  add("rows.csv", [&](Writer& csv) { write_rows(csv, table, result); });
  add("columns.csv", [&](Writer& csv) { write_columns(csv, table, result.columns); });
  if (options.center)
    add("center.csv", [&](Writer& csv) { write_per_column(csv, table, "center", result.center); });
  if (options.scale)
    add("scale.csv", [&](Writer& csv) { write_per_column(csv, table, "scale", result.scale); });
  if (options.method == Method::automatic) {
    add("repairs.csv", [&](Writer& csv) { write_repairs(csv, table, result.repairs); });
  }
  // Otherwise they are all among the repairs.
  if (!options.repair)
    add("outlier_cells.csv", [&](Writer& csv) { write_outlier_cells(csv, table, result); });
  return files;
}

}  // namespace

std::vector<io::OutputFile> svd_files(const SvdRun& run) {
  auto files = std::visit([&](const auto& typed) { return csv_files(run.table, run.command.options, typed); },
                          run.result);
  // Last, so that its presence shows that the rest are there.
  files.push_back({"summary.json", [&](std::FILE* file) { std::fputs(svd_json(run).c_str(), file); }});
  return files;
}

}  // namespace robsvd::cli
