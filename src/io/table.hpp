// A matrix from a file, with what the file calls its rows and columns.
#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd::io {

using AnyMatrixView = std::variant<MatrixView<float>, MatrixView<double>, MatrixView<std::complex<float>>,
                                   MatrixView<std::complex<double>>>;

struct Column {
  Index number = 0;  ///< Its place in the file, from 1.
  std::string name;  ///< Empty if the file gives none.

  /// The name, or else such as "column_3".
  [[nodiscard]] std::string heading() const;
  /// Such as `column 3 ("Weight")`.
  [[nodiscard]] std::string describe() const;
};

/// The position of the column whose number, or else whose name, is `key`.
std::optional<Index> find_column(const std::vector<Column>& columns, std::string_view key);

/// A column that names rows instead of measuring them. Its cells share one buffer.
class Labels {
 public:
  explicit Labels(Column column) : column_(std::move(column)) {}

  [[nodiscard]] const Column& column() const { return column_; }
  std::string_view operator[](Index row) const;
  void push_back(std::string_view label);

 private:
  Column column_;
  std::string text_;
  std::vector<std::size_t> bounds_{0};
};

struct Table {
  std::string source;  ///< The path as given, or "standard input".
  std::string format;  ///< How it was read, such as "comma-separated, header on line 1".
  AnyMatrixView values;
  std::shared_ptr<const void> storage;  ///< Keeps `values` alive.
  std::vector<Column> columns;          ///< One for each column of `values`.
  std::vector<Labels> labels;
  std::vector<Index> lines;           ///< The line on which each row starts. Empty for a binary file.
  std::vector<std::string> left_out;  ///< Parts of the file that are neither values nor labels.
  std::vector<std::string> warnings;  ///< Guesses that the user should check.

  [[nodiscard]] Index rows() const;
  [[nodiscard]] Index cols() const { return std::ssize(columns); }
  /// Such as `row 4 (line 5, "Aston Martin")`. Indices count from 0, and the text from 1.
  [[nodiscard]] std::string describe_row(Index row) const;
  [[nodiscard]] std::string describe_cell(Index row, Index col) const;
};

}  // namespace robsvd::io
