// Measuring how far each row and cell lies from a model. Nothing is judged here: the measures do not depend
// on the cutoffs, so the cutoffs can be read from them.
#pragma once

#include "solvers/auto/factor_model.hpp"

namespace robsvd {

// A row's distances leave out its suspect cells, so one bad cell never condemns a row. The first two are
// about 1 for an ordinary row. All are NaN for a row with no finite cell.
struct Screening {
  Array<float> orthogonal;  // Off the model's subspace.
  Array<float> score;       // Within it.
  Array<float> radius;      // From its center, in units of the noise.
  RowFlags incomplete;      // It has finite cells, and others.
  // Each residual is from what the rest of the row predicts, in units of the column's noise or, if the whole
  // row is noisier than that, of the row's.
  std::vector<Suspect> cells;
};

// The residual from which a cell is suspect: one that few ordinary rows of this length reach.
double suspect_level(Index cols);

// Lists the cells whose residual exceeds `listed`.
Screening screen(Team& team, const Source<double>& x, const FactorModel& model, double listed);

}  // namespace robsvd
