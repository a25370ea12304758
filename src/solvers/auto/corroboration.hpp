// Faults strike cells one by one, in rows of any kind. If a column is far off in the same rows as another,
// again and again, or by one amount in rows that are all alike, then its cells bear each other out. They are
// a feature that the model has not learnt, such as an edge in a picture.
#pragma once

#include "solvers/auto/cell_cutoffs.hpp"
#include "solvers/auto/row_probe.hpp"

namespace robsvd {

// Raises the cutoffs of each such column above the cells that are borne out.
void spare_corroborated(Team& team, const Source<double>& x, const ColumnProfiles& profiles,
                        std::span<const Suspect> listed, const RowFlags& kept, bool rough, RowProbe& probe,
                        CellCutoffs& cutoffs);

}  // namespace robsvd
