#include "solvers/auto/row_cutoffs.hpp"

#include <algorithm>

#include "stats/valleys.hpp"

namespace robsvd {
namespace {

constexpr double kLeastCut = 1.5;  // Both in units of the median distance.
constexpr double kHeaviestHonest = 3;
constexpr double kLeastRemoteness = 2.5;

// A few rows cannot show a valley among themselves, but a wide gap still parts them into layers to be judged
// alone.
void split_at_gaps(std::vector<float> values, std::vector<double>& cuts) {
  std::erase_if(values, [&](double value) { return value < cuts.front(); });
  if (values.size() > 16) return;
  std::ranges::sort(values);
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] > 4 * values[i - 1]) cuts.push_back(2 * values[i - 1]);
  }
  std::ranges::sort(cuts);
}

class CutoffSearch {
 public:
  CutoffSearch(RowProbe& probe, Setting setting, RowFlags& population)
      : probe_(probe), setting_(setting), population_(population) {
    const Screening& screening = probe.screening;
    for (Index i = 0; i < std::ssize(screening.score); ++i) {
      if (!std::isnan(screening.score[i])) rows_.push_back(i);
    }
    total_ = std::ssize(rows_);
  }

  // The cutoff for one distance. The rows beyond it take no part in later searches.
  double cut(std::span<const float> distances) {
    if (rows_.empty()) return kInfinity;
    std::vector<float> values(rows_.size());
    std::transform(rows_.begin(), rows_.end(), values.begin(), [&](Index i) { return distances[i]; });
    const double typical = median_over(distances, rows_);
    const Index most_above = (total_ - 1) / 2 - (total_ - std::ssize(rows_));
    // Few rows can give little evidence, and less is needed where faults have been found already.
    const double evidence = (total_ <= 200 ? 3 : 4) - (std::ssize(rows_) < total_ ? 1.5 : 0);
    std::vector<double> cuts =
        find_valleys(values, {kLeastCut * typical, most_above, evidence, kHeaviestHonest});
    double cutoff = std::max(1.5 * *std::max_element(values.begin(), values.end()), 3.0);
    if (cuts.empty()) return cutoff;

    split_at_gaps(std::move(values), cuts);

    // From the outermost layer in, as far as the layers are faults.
    const RowList inner = rows_between(distances, 0, cuts.front());
    RowList members;
    std::copy_if(rows_.begin(), rows_.end(), std::back_inserter(members),
                 [&](Index i) { return population_[i]; });
    // A handful of spared rows cannot say what is usual.
    if (32 * std::ssize(members) < total_) members.clear();
    const double usual = std::fmax(median_over(distances, inner), median_over(distances, members));
    for (auto cut = cuts.rbegin(); cut != cuts.rend(); ++cut) {
      Layer layer{rows_between(distances, *cut, cutoff), rows_between(distances, 0, *cut), inner};
      if (layer.rows.empty() || layer.below.empty()) continue;
      layer.share = static_cast<double>(layer.rows.size()) / static_cast<double>(total_);
      layer.remoteness = median_over(distances, layer.rows) / usual;
      const auto distance = [&](Index i) { return distances[i]; };
      layer.gap = distance(std::ranges::min(layer.rows, {}, distance)) /
                  distance(std::ranges::max(layer.below, {}, distance));
      if (layer.remoteness < kLeastRemoteness) break;
      if (is_population(layer, setting_, probe_)) {
        for (const Index i : rows_between(distances, cuts.front(), cutoff)) population_[i] = 1;
        break;
      }
      cutoff = *cut;
    }
    std::erase_if(rows_, [&](Index i) { return distances[i] >= cutoff; });
    return cutoff;
  }

  // Well past the end of a light tail.
  [[nodiscard]] double remote(std::span<const float> distances) const {
    return 3.5 * median_over(distances, rows_);
  }

  // Whether some rows have been cut, and others remain that are remote by this distance.
  [[nodiscard]] bool has_stragglers(std::span<const float> distances) const {
    if (std::ssize(rows_) == total_) return false;
    const double bound = remote(distances);
    return std::ranges::any_of(rows_, [&](Index i) { return distances[i] > bound; });
  }

  [[nodiscard]] Index total() const { return total_; }

 private:
  [[nodiscard]] double median_over(std::span<const float> distances, const RowList& rows) const {
    return quantile_over(distances, rows, 0.5, probe_.scratch(), 1024);
  }

  [[nodiscard]] RowList rows_between(std::span<const float> distances, double low, double high) const {
    RowList rows;
    std::copy_if(rows_.begin(), rows_.end(), std::back_inserter(rows),
                 [&](Index i) { return distances[i] >= low && distances[i] < high; });
    return rows;
  }

  RowProbe& probe_;
  Setting setting_;
  RowFlags& population_;
  RowList rows_;
  Index total_;
};

}  // namespace

RowFlags RowCutoffs::rows_within(const Screening& screening) const {
  RowFlags within(screening.score.size());
  for (std::size_t i = 0; i < within.size(); ++i) {
    within[i] =
        static_cast<int>(screening.orthogonal[i] < orthogonal) & static_cast<int>(screening.score[i] < score);
  }
  return within;
}

RowCutoffs find_row_cutoffs(RowProbe& probe, Setting setting, RowFlags& population) {
  const Screening& screening = probe.screening;
  CutoffSearch search(probe, setting, population);
  const double orthogonal = search.cut(screening.orthogonal);
  RowCutoffs cutoffs{orthogonal, search.cut(screening.score)};
  if (!search.has_stragglers(screening.score)) return cutoffs;
  // Rows far out within the subspace are also a little off it. If most have gone for that, the rest are too
  // few to show a valley on their own.
  RowFlags unremembered = population;
  CutoffSearch all_rows(probe, setting, unremembered);
  const RowCutoffs lower{orthogonal, std::min(cutoffs.score, all_rows.cut(screening.score))};
  const bool past_light_tail = lower.score < search.remote(screening.score);
  return past_light_tail && 2 * count_set(lower.rows_within(screening)) > all_rows.total() ? lower : cutoffs;
}

}  // namespace robsvd
