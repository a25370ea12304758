#pragma once

#include "base/random.hpp"
#include "data/source.hpp"
#include "robsvd/findings.hpp"

namespace robsvd {

struct ChosenRank {
  Index rank;
  RankChoice choice;
};

// How many components of x rise above white noise, at least 1 and at most 100. `rows` and `cols` count those
// that are not blank.
template <class S>
ChosenRank choose_rank(Team& team, const Source<S>& x, Index rows, Index cols, Random& random);

}  // namespace robsvd
