#include "solvers/auto/populations.hpp"

#include <algorithm>

#include "stats/shapes.hpp"

namespace robsvd {
namespace {

class Hearing {
 public:
  Hearing(const Layer& layer, Setting setting, RowProbe& probe)
      : layer_(layer),
        setting_(setting),
        probe_(probe),
        gapless_(layer.gap < 1.3),
        inner_radius_(probe.median_over(probe.screening.radius, layer.inner)),
        reach_(probe.median_over(probe.screening.radius, layer.rows) / inner_radius_) {}

  bool is_population() {
    if (model_is_in_doubt() && !is_plainly_larger()) return true;
    if (is_beyond_an_overfit()) return true;
    const bool could_be_one = layer_.share >= 0.03 && layer_.rows.size() >= 4 && reach_ < 1e6;
    if (!could_be_one) return false;
    if (is_activity_amid_idleness() || is_only_rougher() || is_end_of_skewed_bulk()) return true;
    const bool compact = probe_.are_compact(layer_.rows);
    return (compact && is_near_for_its_size()) || is_one_of_several_clusters(compact);
  }

 private:
  // Whether standing apart from the model may be the model's fault.
  bool model_is_in_doubt() {
    const bool far_beyond =
        layer_.gap >= 6 * (1 + 10 * layer_.share) || (layer_.gap >= 4 && layer_.remoteness >= 40);
    // Many rows with no gap beneath them may well be a tail, so for them a hint of roughness is enough.
    return !far_beyond && probe_.are_rough(layer_.inner, layer_.share >= 0.1 && gapless_ ? 1.2 : 2);
  }

  // Many components that fade into the noise fit the smoothest rows so well that others, no larger, seem far
  // off.
  bool is_beyond_an_overfit() {
    const Values& signal = probe_.model.signal;
    const bool fades = signal.size() >= 10 && 10 * signal[signal.size() - 1] < signal[signal.size() / 2];
    return fades && layer_.share >= 0.08 && probe_.plain_ratio(layer_.rows, layer_.below) < 0.8;
  }

  // The more rows they are, the larger they must be.
  bool is_plainly_larger() { return probe_.plain_ratio(layer_.rows, layer_.below) >= 2 + 10 * layer_.share; }

  // The majority is only noise, and the data is in the rest.
  bool is_activity_amid_idleness() {
    const bool large = layer_.share >= 0.27;
    if (setting_.core_has_structure && !large) return false;
    if (has_structure(probe_.sketch(layer_.inner), probe_.scratch())) return false;
    if (large) return true;
    const Mat<double> points = probe_.sketch(layer_.rows, 96, false);
    if (points.rows() >= 20) return has_structure(points, probe_.scratch());
    // Too few rows to be sure of their structure must also vary far more than the majority.
    const Index pairs = points.rows() - 1;
    if (median_length(points.topRows(pairs) - points.bottomRows(pairs), probe_.scratch()) <=
        15 * inner_radius_)
      return false;
    return probe_.are_compact(layer_.rows) || (points.rows() >= 8 && has_structure(points, probe_.scratch()));
  }

  // Noisier than the majority, but no larger, as in the busy part of a picture.
  [[nodiscard]] bool is_only_rougher() const {
    return layer_.share >= 0.1 && reach_ < 1.5 && layer_.remoteness < 10;
  }

  bool is_end_of_skewed_bulk() {
    return gapless_ && reach_ < 3.5 && layer_.remoteness < 6 && probe_.are_rough(layer_.inner, 0.8);
  }

  // The larger a compact group is, the more standard deviations off it must lie to be taken for a fault: 8
  // for a fifth of the rows, and 22 for a third.
  bool is_near_for_its_size() {
    // Whether it is nearly half is left for all the rows to say.
    if (layer_.share > 0.45 && !setting_.is_sample) return true;
    const double off = probe_.median_over(probe_.screening.orthogonal, layer_.rows);
    const double within = probe_.median_over(probe_.screening.score, layer_.rows);
    const auto rank = static_cast<double>(probe_.model.rank());
    const auto cols = static_cast<double>(probe_.model.cols());
    const double separation =
        std::sqrt(std::max(off * off - 1, 0.0) * (cols - rank) + within * within * rank);
    return separation < 200 * layer_.share * layer_.share;
  }

  // A far cluster stays only if none of the others is a majority.
  bool is_one_of_several_clusters(bool compact) {
    const auto largest_inner = [&] {
      return largest_cluster_share(probe_.sketch(layer_.inner), probe_.scratch());
    };
    if (reach_ < 4) return largest_inner() < 0.72;
    return compact && layer_.share >= 0.12 && (1 - layer_.share) * largest_inner() < 0.47;
  }

  const Layer& layer_;
  Setting setting_;
  RowProbe& probe_;
  bool gapless_;
  double inner_radius_;
  double reach_;  // How many times farther from the center the layer lies than the majority.
};

}  // namespace

bool is_population(const Layer& layer, Setting setting, RowProbe& probe) {
  return Hearing(layer, setting, probe).is_population();
}

}  // namespace robsvd
