// How many components rise above the noise.
#pragma once

#include "linalg/types.hpp"

namespace robsvd {

struct Spectrum {
  Values squares;  // The leading squared singular values, descending.
  double rest;     // The sum of all the others.
  Index rows;
  Index cols;
};

// The last component whose singular value is `margin` times the largest that white noise would have, were all
// after it such noise. The last, because strong components that are still counted as noise mask each other.
Index signal_rank(const Spectrum& spectrum, double margin);

// The margin beyond which keeping a component lowers the expected error (Gavish and Donoho 2014).
double optimal_margin(Index rows, Index cols);

}  // namespace robsvd
