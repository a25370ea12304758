// Exact quantiles by selection. The quantile at `fraction` is the least value at which the running weight
// reaches that fraction of the whole, or the midpoint to the next value if it reaches it exactly. NaNs do not
// count, and the quantile of nothing is NaN.
#pragma once

#include <span>

#include "data/team.hpp"
#include "kernels/partition.hpp"

namespace robsvd {

// Overwrites the items.
double quantile(kernels::Weighted items, double fraction, Scratch& scratch);
double quantile_of(std::span<const double> values, double fraction, Scratch& scratch);
double median_of(const Values& values, Scratch& scratch);

// Many series of equal length, produced on demand a piece at a time.
struct Series {
  Index count = 0;
  Index length = 0;
  bool weighted = false;
  // Writes the items `places` of the series `which`, one series a row. Weights are empty unless `weighted`.
  FunctionRef<void(Range which, Range places, Tile<double> values, Tile<double> weights, Scratch&)> fill;
};

// The median of each series. Long series take one pass, which keeps only the few percent of their items that
// a sample shows to be near the median.
Values medians(Team& team, const Series& series);

}  // namespace robsvd
