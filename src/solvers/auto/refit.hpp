// Improving a factor model by one pass over some rows.
#pragma once

#include "base/random.hpp"
#include "solvers/auto/factor_model.hpp"

namespace robsvd {

struct FitLimits {
  Values least_noise;
  // No column's noise falls far below the typical share of this, which would let a component adopt the column
  // and so excuse it from every test. Empty, it is the column's standard deviation.
  Values spread;
  Index expected_rank = 0;
};

// The model with no components yet.
FactorModel first_model(const Values& center, const Values& noise, Index rows, const FitLimits& limits,
                        Random& random);

struct FitChange {
  double noise = 0;  // The mean fall in log(noise^2), or infinity if more components may be waiting.
  double holes = 0;  // The share of the fitted cells that were filled in.
};

// Fills the holes from the model, then takes one step each for the center, the basis (a power iteration), the
// rank and the noise.
FitChange refit(Team& team, const Source<double>& x, const RowFlags& rows, std::span<const Suspect> ignored,
                const FitLimits& limits, Random& random, FactorModel& model);

}  // namespace robsvd
