#pragma once

#include "base/random.hpp"
#include "data/source.hpp"
#include "robsvd/findings.hpp"

namespace robsvd {

struct ChosenRank {
  Index rank;
  RankChoice choice;
};

struct Extent {
  Index rows = 0;  // These two count those that are not blank.
  Index cols = 0;
  double filled = 0;  // The share of the cells that a model filled in, and that so have no noise.
  Index most_rank = 100;
};

// How many components of x rise above white noise, and at least 1.
template <class S>
ChosenRank choose_rank(Team& team, const Source<S>& x, const Extent& extent, Random& random);

}  // namespace robsvd
