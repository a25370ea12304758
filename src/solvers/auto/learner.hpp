// Learning a model of the majority of the rows, from the inside out.
#pragma once

#include "solvers/auto/refit.hpp"
#include "solvers/auto/row_cutoffs.hpp"

namespace robsvd {

// Each step takes the matrix to work on: a sample of the rows, or all of them.
class Learner {
 public:
  Learner(Team& team, const ColumnProfiles& profiles, FitLimits limits, Index sample_rows, Index all_rows,
          Random& random);

  // Fits the half of the rows nearest the model, until the model stops sharpening.
  void concentrate(const Source<double>& x);
  // Fits the rows within reach of the model, judging none: a model of half the rows overfits them, and is
  // unfair to the others. Returns whether that changed the model little.
  bool reach_out(const Source<double>& x);
  // Takes in the rows that come within reach, and any population, until it is the same rows twice. A far row
  // must wait for the model to come to it: once fitted, it would make a component of its own and look
  // ordinary.
  void widen(const Source<double>& x);
  // Goes on from the sample, whose rows are `picks`, to all of x. Returns whether the model holds there too.
  bool extend(const Source<double>& x, const std::vector<Index>& picks);

  FactorModel model;
  // These three describe the rows of the last call to `widen` or `extend`, under the model as it stands.
  Screening screening;
  RowCutoffs cutoffs;
  RowFlags kept;

 private:
  void measure(const Source<double>& x);
  void judge_rows(const Source<double>& x);
  [[nodiscard]] RowFlags rows_within_reach() const;
  void fit(const Source<double>& x, RowFlags rows);

  Team& team_;
  const ColumnProfiles& profiles_;
  FitLimits limits_;
  Index all_rows_;
  Random& random_;
  RowFlags population_;  // Rows that stand apart, but belong to the data.
  RowFlags fitted_;
  double trimmed_from_;  // The residual from which a fit ignores a cell.
  double change_ = kInfinity;
  bool core_has_structure_ = true;
  int steps_ = 0;
};

}  // namespace robsvd
