#pragma once

#include <stdexcept>
#include <string>

#include "robsvd/export.hpp"
#include "robsvd/matrix.hpp"

namespace robsvd {

/// An argument breaks a rule. The message names the argument, its value and the rule.
class ROBSVD_API ArgumentError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The data, or a file that should hold it, cannot be used.
class ROBSVD_API DataError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One cell cannot be used. `what()` is "X[row, column] " followed by `problem()`, counting from 0.
class ROBSVD_API CellError : public DataError {
 public:
  CellError(Index row, Index column, const std::string& problem)
      : DataError("X[" + std::to_string(row) + ", " + std::to_string(column) + "] " + problem),
        row_(row),
        column_(column) {}

  [[nodiscard]] Index row() const { return row_; }
  [[nodiscard]] Index column() const { return column_; }
  /// The message without the place, such as "is NaN, and ...", for callers that name places their own way.
  [[nodiscard]] std::string problem() const {
    const std::string message = what();
    return message.substr(message.find("] ") + 2);
  }

 private:
  Index row_;
  Index column_;
};

/// The progress callback asked to stop. A cancelled call leaves no result.
class ROBSVD_API Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled by the progress callback") {}
};

}  // namespace robsvd
