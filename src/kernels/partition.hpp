#pragma once

#include "kernels/block.hpp"

namespace robsvd::kernels {

// Values with weights. Null weights are all 1.
struct Weighted {
  double* values;
  double* weights;
  Index count;
};

struct Partition {
  Weighted less;
  Weighted greater;
  double less_weight;
  double equal_weight;
  double greater_weight;
};

// Moves the values below the pivot to the front of `items`, and those above it to `spare`, which has room
// for them all. Values equal to the pivot are only weighed, and NaNs are dropped.
Partition partition(Weighted items, double pivot, Weighted spare);

}  // namespace robsvd::kernels
