// Rows that stand apart from the majority may be faults, or part of the data. This tells them apart as far as
// the data can.
#pragma once

#include "base/random.hpp"
#include "solvers/auto/column_profile.hpp"
#include "solvers/auto/screen.hpp"

namespace robsvd {

struct Layer {
  std::vector<Index> rows;  // Those between two valleys.
  std::vector<Index> below;
  double share = 0;       // Of all rows.
  double remoteness = 0;  // Their median distance over the majority's.
  double gap = 0;         // Their least distance over the largest below.
};

class Populations {
 public:
  struct Setting {
    bool is_sample = false;
    bool core_has_structure = true;  // Whether the half of the rows nearest the center is more than noise.
  };

  Populations(Team& team, const Source<double>& x, const FactorModel& model, const ColumnProfiles& profiles,
              const Screening& screening, Setting setting, Random& random)
      : team_(team),
        x_(x),
        model_(model),
        profiles_(profiles),
        screening_(screening),
        setting_(setting),
        random_(random) {}

  // Whether the layer belongs to the data. `inner` are the rows nearer than any valley.
  bool is_population(const Layer& layer, const std::vector<Index>& inner);
  // Whether these rows differ among themselves far more than the model allows, as real data's often do. The
  // model is then only a sketch, and standing apart from it is not enough to make an outlier.
  bool are_rough(const std::vector<Index>& rows, double allowance = 2);
  // Whether most of the rows are among the farthest out in the model's subspace.
  bool are_extreme(const std::vector<Index>& rows);
  // Whether the rows lie much closer to each other than to the model's center.
  bool is_compact(const std::vector<Index>& rows);

 private:
  bool has_structure(Mat<double> points);
  double largest_cluster_share(const std::vector<Index>& rows);
  double quantile_over(const Array<float>& distances, const std::vector<Index>& rows, double fraction = 0.5);
  bool is_active(const std::vector<Index>& rows, const std::vector<Index>& inner);
  bool is_plainly_larger(const Layer& layer);
  double plain_radius(const std::vector<Index>& rows, double fraction, double wild);
  Mat<double> sketch(const std::vector<Index>& rows, Index count, bool repaired = true);

  Team& team_;
  const Source<double>& x_;
  const FactorModel& model_;
  const ColumnProfiles& profiles_;
  const Screening& screening_;
  Setting setting_;
  Random& random_;
};

}  // namespace robsvd
