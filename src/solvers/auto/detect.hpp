// Finding the outlying rows and cells of a matrix. docs/auto.md describes the method.
#pragma once

#include "solvers/auto/cell_cutoffs.hpp"
#include "solvers/auto/column_profile.hpp"
#include "solvers/auto/row_cutoffs.hpp"

namespace robsvd {

// All that is needed to judge a row, old or new.
struct Detector {
  FactorModel model;
  RowCutoffs row_cutoffs;
  CellCutoffs cell_cutoffs;
};

struct Verdicts {
  RowFlags kept;     // Neither an outlier nor empty.
  RowFlags outlier;  // Beyond a row cutoff.
  RowFlags incomplete;
  std::vector<Suspect> cells;  // Beyond their cutoff, in any row.
};

struct DetectOptions {
  Index expected_rank = 0;
  double precision = kEpsilon;  // Of the numbers as they were stored.
};

struct Detection {
  Detector detector;
  ColumnProfiles profiles;
  Screening screening;
  bool outliers_are_a_group = false;
  bool rough = false;
  Index sample_rows = 0;
};

Detection detect(Team& team, const Source<double>& x, const DetectOptions& options, Random& random);

// Takes the lists from the screening, and leaves its distances.
Verdicts judge(const Detector& detector, Screening& screening);

// The noise that rounding alone would give each column.
Values rounding_noise(const ColumnProfiles& profiles, double precision);

}  // namespace robsvd
