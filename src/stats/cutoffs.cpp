#include "stats/cutoffs.hpp"

#include <boost/math/distributions/chi_squared.hpp>

#include "stats/columns.hpp"
#include "stats/quantile.hpp"

namespace robsvd {

double chi_cutoff(Index dimension) {
  using Quick = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::chi_squared_distribution<double, Quick> squares(static_cast<double>(dimension));
  return std::sqrt(boost::math::quantile(squares, 0.975));
}

double residual_cutoff(std::span<const double> lengths, const RowFlags& picked, Scratch& scratch) {
  constexpr double kNormalQuantile = 1.959964;
  const Index count = std::min<Index>(std::ssize(lengths), 16384);
  std::vector<double> sample(count);
  for (Index i = 0; i < count; ++i) {
    const Index row = i * std::ssize(lengths) / count;
    sample[i] = picked.empty() || picked[row] != 0 ? lengths[row] : kNaN;
  }
  // The lower quartile gives the spread, since outliers lie on the other side.
  const double median = std::pow(quantile_of(sample, 0.5, scratch), 2.0 / 3);
  const double quartile = std::pow(quantile_of(sample, 0.25, scratch), 2.0 / 3);
  return std::pow(median + kNormalQuantile * kMadToDeviation * (median - quartile), 1.5);
}

}  // namespace robsvd
