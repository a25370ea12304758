// Rows that stand apart from the majority may be faults, or part of the data. This tells them apart as far as
// the data can.
#pragma once

#include "solvers/auto/row_probe.hpp"

namespace robsvd {

// The rows between two valleys of a distance.
struct Layer {
  RowList rows;
  RowList below;
  const RowList& inner;   // Those nearer than any valley.
  double share = 0;       // Of all rows.
  double remoteness = 0;  // Their median distance over the majority's.
  double gap = 0;         // Their least distance over the largest below.
};

struct Setting {
  bool is_sample = false;
  bool core_has_structure = true;  // Whether the half of the rows nearest the center is more than noise.
};

// Whether the layer belongs to the data.
bool is_population(const Layer& layer, Setting setting, RowProbe& probe);

}  // namespace robsvd
