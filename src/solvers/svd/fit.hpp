// The numerical work of `svd`, whatever the input's precision.
#pragma once

#include <optional>

#include "solvers/auto/cleaning.hpp"
#include "solvers/svd/diagnostics.hpp"
#include "solvers/svd/standardize.hpp"

namespace robsvd {

// Singular values and distances are in units of standardization.unit.
template <class S>
struct Fit {
  FirstCleaning<S> found;  // Empty unless the method is `auto`.
  Standardization<S> standardization;
  Decomposition<S> decomposition;
  std::optional<RankChoice> rank_choice;
  Diagnostics diagnostics;
  Values variation;  // Each column's sum of squares about its mean, over the kept rows.
  Values s_plain;    // In the input's units.
};

// `precision` is that of the numbers as they were stored.
template <class S>
Fit<S> fit_svd(Team& team, const Source<S>& x, const SvdOptions& options, double precision);

}  // namespace robsvd
