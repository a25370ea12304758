// Where do some positive values stand apart from the tail of the rest?
//
// On a log scale, the tails that honest data has (normal, log-normal, power law) thin out at a rate that
// never falls: among the values still to come, each step up meets at least as large a share as the step
// before. A valley is a stretch where that rate collapses although values lie beyond it. The test so needs no
// model of the tail, and it flags nothing merely for being the largest.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd {

struct ValleyOptions {
  double least_cut = 1;  // Positive, and within a few octaves of the bulk.
  Index most_above = 0;  // No cut leaves more values above it.
  // The log-likelihood ratio asked of a lone largest value. 4 passes about one honest sample in a hundred.
  double evidence = 4;
  // No honest tail has a larger mean log-excess. One of index alpha has 1 / alpha.
  double heaviest_honest = 6;
  // A heavy tail on a light bulk also slows the thinning. So a valley must be at most this dense, against
  // what lies beyond it, unless it is slower than any honest tail.
  double densest = 0.8;
  // How many more values there are, all below `unseen_below`. They are taken to be half-normal.
  Index unseen = 0;
  double unseen_below = 0;
};

// A cut in each valley of the absolute values, ascending.
std::vector<double> find_valleys(std::span<const float> values, const ValleyOptions& options);

// How many of the absolute values lie in [low, high).
Index count_between(std::span<const float> values, double low, double high);

// The largest absolute value below a cut, or 0, and the least from it on, or infinity.
std::pair<double, double> straddle(std::span<const float> values, double cut);

}  // namespace robsvd
