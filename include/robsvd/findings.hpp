// What a fit says about the data. Rows and columns count from 0.
#pragma once

#include <string>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd {

struct OutlierCell {
  Index row;
  Index column;
  /// Its distance from what the rest of its row predicts, in units of the column's noise. It has the sign of
  /// the error for real data, and is infinite for an infinite cell.
  double residual;
};

/// A missing or outlying cell, and the value that took its place.
template <class T>
struct Repair {
  Index row;
  Index column;
  T original;
  T replacement;
  double residual;  ///< As in `OutlierCell`, or NaN for a missing cell.
};

/// One value a column in each.
struct ColumnReport {
  std::vector<double> missing;             ///< The share of its cells that are missing.
  std::vector<double> flagged;             ///< The share that are outlying cells.
  std::vector<double> noise;               ///< The standard deviation of its residuals, in the input's units.
  std::vector<double> variance_explained;  ///< The share of its variance in the kept rows that the fit has.
};

/// Something that the user should know, or that only the user can decide.
struct Note {
  std::string code;  ///< For programs, such as "outlier_group". docs/auto.md lists them.
  std::string message;
  std::vector<Index> rows;  ///< What it is about, where that is not in another field of the result.
  std::vector<Index> columns;
};

/// How sure an automatic choice of rank is.
struct RankChoice {
  Index lowest = 0;   ///< This many components stand well above the noise.
  Index highest = 0;  ///< No later one can be told from noise.
  /// "high" if those agree, "medium" if they differ by one or much of the data was filled in, and otherwise
  /// "low".
  std::string confidence;
};

}  // namespace robsvd
