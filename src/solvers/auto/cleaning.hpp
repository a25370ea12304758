// From a matrix to what must change in it: the whole of `auto` but the final SVD.
#pragma once

#include "robsvd/svd.hpp"
#include "solvers/auto/detect.hpp"

namespace robsvd {

// All that is needed to clean a row, old or new. It works on real numbers, two to a complex cell.
struct Cleaner {
  Detector detector;
  // Fitted to all the kept rows, and free of the floors that make the detector cautious.
  std::optional<FactorModel> own_repair_model;
  std::vector<Index> empty_columns;
  std::vector<std::uint8_t> never_negative;  // Nor are these columns' replacements.

  [[nodiscard]] const FactorModel& repair_model() const {
    return own_repair_model ? *own_repair_model : detector.model;
  }
};

template <class S>
struct Cleaning {
  RowFlags kept;  // Neither an outlier nor empty. An empty list stands for every row.
  RowFlags outlier;
  std::vector<OutlierCell> outlier_cells;
  // Also of the cells of outlier rows that are not finite, without which those rows would have no scores.
  std::vector<Repair<S>> repairs;
};

template <class S>
struct FirstCleaning {
  Cleaner cleaner;
  Cleaning<S> cleaning;
  bool outliers_are_a_group = false;
  Index spared_rows = 0;  // Kept only because of max_outlier_fraction.
  bool converged = true;
};

// `precision` is that of the numbers as they were stored.
template <class S>
FirstCleaning<S> learn_to_clean(Team& team, const Source<S>& x, const SvdOptions& options, double precision,
                                Random& random);

template <class S>
Cleaning<S> clean_rows(Team& team, const Source<S>& y, const Cleaner& cleaner);

}  // namespace robsvd
