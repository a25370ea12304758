// Questions about a set of screened rows, answered from a sample of them.
#pragma once

#include "base/random.hpp"
#include "solvers/auto/column_profile.hpp"
#include "solvers/auto/screen.hpp"

namespace robsvd {

using RowList = std::vector<Index>;

// A quantile of some rows' distances, from at most `most` of them, evenly spaced.
double quantile_over(std::span<const float> distances, const RowList& rows, double fraction, Scratch& scratch,
                     Index most = 256);

class RowProbe {
 public:
  RowProbe(Team& team, const Source<double>& x, const FactorModel& model, const ColumnProfiles& profiles,
           const Screening& screening, Random& random)
      : model(model), screening(screening), team_(team), x_(x), profiles_(profiles), random_(random) {}

  // Up to `count` of the rows, whitened and, if `repaired`, with their suspect cells filled in. Long rows are
  // folded into fewer columns with random signs, which keeps distances.
  Mat<double> sketch(const RowList& rows, Index count = 96, bool repaired = true);

  bool are_compact(const RowList& rows);
  // Whether they are compact, and few other rows are like them.
  bool are_a_whole_cluster(const RowList& rows);
  // Whether most of them are among the farthest out in the model's subspace.
  bool are_extreme(const RowList& rows);
  // Whether they differ among themselves `allowance` times as much as the model allows, as real data's rows
  // often do. The model is then only a sketch, and standing apart from it is not enough to make an outlier.
  bool are_rough(const RowList& rows, double allowance = 2);
  // How many times farther from the medians the nearer of `rows` lie than the outermost of `others`. It owes
  // nothing to the model.
  double plain_ratio(const RowList& rows, const RowList& others);

  double median_over(const Array<float>& distances, const RowList& rows) {
    return quantile_over(distances, rows, 0.5, scratch());
  }
  Scratch& scratch() { return team_.scratch(); }

  const FactorModel& model;
  const Screening& screening;

 private:
  RowList sample_of(const RowList& rows, Index count);
  double plain_radius(const RowList& rows, double fraction, double wild);

  Team& team_;
  const Source<double>& x_;
  const ColumnProfiles& profiles_;
  Random& random_;
};

}  // namespace robsvd
