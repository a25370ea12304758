#include "solvers/auto/corroboration.hpp"

#include <algorithm>
#include <bit>

#include "data/by_column.hpp"

namespace robsvd {
namespace {

constexpr std::size_t kRowsCompared = 12;
constexpr Index kMostFailures = 5;
// How many of its column's spreads from the median a value may lie and not be wild.
constexpr double kTame = 8;
constexpr double kTameIfRough = 300;

RowList rows_of(std::span<const Suspect> cells) {
  RowList rows(cells.size());
  std::ranges::transform(cells, rows.begin(), &Suspect::row);
  return rows;
}

// The cells that are off by about one amount, if they are many and most.
std::vector<Suspect> at_one_offset(std::span<const Suspect> cells) {
  constexpr Index kLeast = 8;
  if (std::ssize(cells) < kLeast) return {};
  std::vector<Suspect> alike(cells.begin(), cells.end());
  std::ranges::nth_element(alike, alike.begin() + std::ssize(alike) / 2, {}, &Suspect::residual);
  const Suspect middle = alike[alike.size() / 2];
  std::erase_if(alike,
                [&](const Suspect& cell) { return std::abs(cell.residual / middle.residual - 1) > 0.4; });
  if (3 * alike.size() < 2 * cells.size() || std::ssize(alike) < kLeast || middle.deviation > kTameIfRough)
    alike.clear();
  return alike;
}

// One of the two ways for a cell to be an outlier.
struct Route {
  Values& cutoffs;
  float Suspect::*measure;

  [[nodiscard]] double size(const Suspect& cell) const { return std::abs(cell.*measure); }
  void raise_above(std::span<const Suspect> cells) const {
    for (const Suspect& cell : cells)
      cutoffs[cell.column] = std::max(cutoffs[cell.column], 1.01 * size(cell));
  }
};

// Spares the columns whose outliers are in rows of one kind: a cluster that differs from what the model
// expects in that column alone, or the extreme rows, where a column's relation to the others bends.
void spare_by_rows(const ByColumn<Suspect>& columns, Index cols, RowProbe& probe, const Route& route) {
  // If the first few columns have theirs in rows of all kinds, they are faults.
  for (Index j = 0, failures = 0; j < cols && failures < kMostFailures; ++j) {
    const std::span<const Suspect> cells = columns[j];
    if (cells.size() < 3) continue;
    const auto is_high = [](const Suspect& cell) {
      return cell.residual > 0 && cell.deviation < kTameIfRough;
    };
    const auto is_low = [](const Suspect& cell) {
      return cell.residual < 0 && cell.deviation < kTameIfRough;
    };
    const bool one_sided = std::ranges::all_of(cells, is_high) || std::ranges::all_of(cells, is_low);
    const std::vector<Suspect> offset = at_one_offset(cells);
    if (one_sided && probe.are_extreme(rows_of(cells))) {
      route.raise_above(cells);
    } else if (!offset.empty() && probe.are_a_whole_cluster(rows_of(offset))) {
      route.raise_above(offset);
    } else if (one_sided || !offset.empty()) {
      ++failures;
    }
  }
}

class Corroboration {
 public:
  Corroboration(const Source<double>& x, const ColumnProfiles& profiles, std::span<const Suspect> listed,
                const RowFlags& kept, bool rough)
      : x_(x), profiles_(profiles), listed_(listed), rough_(rough), shares_(Values::Zero(x.cols())) {
    const double each = 1 / static_cast<double>(count_set(kept));
    for (const Suspect& cell : listed) {
      if (kept[cell.row] != 0 && std::abs(cell.residual) > level_) shares_[cell.column] += each;
    }
  }

  // Whether other columns bear out nearly all these cells of one column.
  [[nodiscard]] bool bears_out(std::span<const Suspect> cells, Scratch& scratch) const {
    const std::vector<Index> companions = companions_of(cells, scratch);
    if (companions.empty()) return false;
    const auto is_borne_out = [&](const Suspect& cell) {
      const auto keeps_company = [&](const Suspect& other) {
        return is_company(other, cell) && std::ranges::binary_search(companions, other.column);
      };
      return std::ranges::any_of(in_rows(listed_, {cell.row, 1}), keeps_company);
    };
    return 3 * std::ranges::count_if(cells, is_borne_out) > 2 * std::ssize(cells) &&
           std::ranges::all_of(cells, [&](const Suspect& cell) { return is_tame(cell, scratch); });
  }

  // Whether nearly every one of these cells, of any columns, has company right beside it.
  [[nodiscard]] bool come_in_patches(const std::vector<Suspect>& cells, Scratch& scratch) const {
    const auto is_in_a_patch = [&](const Suspect& cell) {
      const auto is_beside = [&](const Suspect& other) {
        return std::abs(other.column - cell.column) == 1 && is_company(other, cell);
      };
      return std::ranges::any_of(in_rows(listed_, {cell.row, 1}), is_beside) && is_tame(cell, scratch);
    };
    return 5 * std::ranges::count_if(cells, is_in_a_patch) >= 4 * std::ssize(cells);
  }

 private:
  [[nodiscard]] bool is_tame(const Suspect& cell, Scratch& scratch) const {
    const Scratch::Frame frame(scratch);
    const double value = x_.read({cell.row, 1}, {cell.column, 1}, scratch)(0, 0);
    return std::abs(value - profiles_.median[cell.column]) <
           (rough_ ? kTameIfRough : kTame) * profiles_.spread[cell.column];
  }

  [[nodiscard]] bool is_company(const Suspect& other, const Suspect& cell) const {
    const double size = std::abs(other.residual);
    return other.column != cell.column && size > level_ && 3 * size > std::abs(cell.residual);
  }

  // The columns that keep these cells company in many of their rows, beyond chance.
  [[nodiscard]] std::vector<Index> companions_of(std::span<const Suspect> cells, Scratch& scratch) const {
    std::vector<Index> companions;
    const std::size_t rows = std::min(cells.size(), kRowsCompared);
    if (rows < 3) return companions;
    const Scratch::Frame frame(scratch);
    auto* const hits = scratch.array<std::uint8_t>(x_.cols());
    std::fill_n(hits, x_.cols(), 0);
    for (std::size_t i = 0; i < rows; ++i) {
      const Suspect& cell = cells[i * cells.size() / rows];
      for (const Suspect& other : in_rows(listed_, {cell.row, 1})) {
        if (!is_company(other, cell)) continue;
        const std::size_t count = ++hits[other.column];
        if (count >= 3 && is_beyond_chance(count, rows, cell.column, other.column))
          companions.push_back(other.column);
      }
    }
    std::sort(companions.begin(), companions.end());
    return companions;
  }

  [[nodiscard]] bool is_beyond_chance(std::size_t hits, std::size_t rows, Index column, Index other) const {
    const double share = shares_[other];
    // How many columns as near as this one would have as many hits. In pictures and spectra, neighbours are
    // alike.
    auto expected = static_cast<double>(std::abs(other - column));
    for (std::size_t i = 0; i < hits; ++i)
      expected *= share * static_cast<double>(rows - i) / static_cast<double>(i + 1);
    // Smooth data has no features for the model to miss, so there the case must be far stronger.
    return expected < (rough_ ? 0.02 / static_cast<double>(std::abs(other - column)) : 1e-5);
  }

  const Source<double>& x_;
  const ColumnProfiles& profiles_;
  std::span<const Suspect> listed_;
  bool rough_;
  double level_ = suspect_level(x_.cols());
  Values shares_;  // Of each column's cells that are suspect.
};

}  // namespace

void spare_corroborated(Team& team, const Source<double>& x, const ColumnProfiles& profiles,
                        std::span<const Suspect> listed, const RowFlags& kept, bool rough, RowProbe& probe,
                        CellCutoffs& cutoffs) {
  const Corroboration corroboration(x, profiles, listed, kept, rough);
  const Route wild{cutoffs.deviation, &Suspect::deviation};
  const Route misfit{cutoffs.residual, &Suspect::residual};
  if (rough) {
    // The brightest spots of a picture are too few in any one column for the test below.
    std::vector<Suspect> outliers;
    std::ranges::copy_if(listed, std::back_inserter(outliers),
                         [&](const Suspect& cell) { return kept[cell.row] != 0 && cutoffs.passed_by(cell); });
    if (outliers.size() <= 2000 && corroboration.come_in_patches(outliers, team.scratch())) {
      wild.raise_above(outliers);
      return misfit.raise_above(outliers);
    }
  }
  // Tries every `stride`th column, a power of two, and returns in how many it spared cells.
  const auto spare_on = [&](const Route& route, Index stride) {
    // Cells that are still wild go whatever their residuals, and would only blur the picture.
    const auto doubted = [&](const Suspect& cell) {
      return (cell.column & (stride - 1)) == 0 && kept[cell.row] != 0 && cutoffs.passed_by(cell) &&
             (&route == &wild) == (cell.deviation >= cutoffs.deviation[cell.column]);
    };
    const ByColumn<Suspect> columns(listed, x.cols(), doubted, std::identity());
    spare_by_rows(columns, x.cols(), probe, route);
    return team.sum({x.cols(), 64, 256}, Index{0}, [&](Range range, Index& spared, Scratch& scratch) {
      for (Index j = range.first; j < range.end(); ++j) {
        if (!corroboration.bears_out(columns[j], scratch)) continue;
        route.raise_above(columns[j]);
        ++spared;
      }
    });
  };
  const auto spare = [&](Index stride) {
    const Index spared = cutoffs.deviation.isFinite().any() ? spare_on(wild, stride) : 0;
    return spared + spare_on(misfit, stride);
  };
  // With many columns and many suspects the full test is dear, so a few columns first show whether it is
  // needed.
  const double work =
      static_cast<double>(listed.size()) / static_cast<double>(x.rows()) * static_cast<double>(x.cols());
  const auto stride = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(work / 1e5) + 1));
  if (spare(stride) > 0 && stride > 1) spare(1);
}

}  // namespace robsvd
