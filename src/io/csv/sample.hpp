// The first records of a file, from which its dialect and layout are worked out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/csv/scanner.hpp"

namespace robsvd::io::csv {

struct SampleCell {
  std::string text;
  std::optional<double> number;  ///< With either decimal mark.
  bool is_word = false;          ///< Neither a number nor missing.
};

struct Record {
  Position position;
  std::vector<SampleCell> cells;
  bool is_comment = false;  ///< Starts with #. Between spaces, its words would pass for fields.

  [[nodiscard]] Index size() const { return std::ssize(cells); }
  /// The size without trailing empty cells.
  [[nodiscard]] Index extent() const;
  [[nodiscard]] bool has_number() const;
};

struct Sample {
  std::vector<Record> records;  ///< None is blank.
  Index width = 0;              ///< The commonest size among those that hold a number.
};

Sample take_sample(Scanner scanner);

}  // namespace robsvd::io::csv
