#include "solvers/auto/column_profile.hpp"

#include <algorithm>

#include "kernels/copy.hpp"
#include "stats/columns.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

constexpr double kTiedShare = 0.3;
constexpr double kUsualDeparture = 2.5;  // In units of the least noise.
constexpr Index kEnoughValues = 32;
// A tied column holds garbage, even with no honest departures to compare, if its own exceed all that any
// other column holds by this factor: the first in any case, the second if they are one value, as a code would
// be.
constexpr double kAbsurd = 1e8;
constexpr double kAbsurdIfAlike = 40;

// The lower median, so that it is one of the values.
double low_median(std::span<const double> values, Scratch& scratch) {
  return quantile_of(values, 0.5 - 1e-12, scratch);
}

// Turns the finite values into their nonzero distances from the median, which it returns with their count.
struct Deviations {
  double median = 0;
  Index observed = 0;
  bool never_negative = false;
  bool repeats_itself = false;  // Some value, perhaps not the median, is common.
  std::span<double> nonzero;

  Deviations(std::span<double> column, Scratch& scratch) {
    for (const double value : column) {
      column[observed] = value;
      observed += static_cast<Index>(std::isfinite(value));
    }
    if (observed == 0) return;
    never_negative =
        observed >= kEnoughValues && *std::min_element(column.begin(), column.begin() + observed) >= 0;
    Index echoes = 0;
    for (Index i = 2; i < observed; ++i)
      echoes +=
          static_cast<Index>(column[i] == column[i - 1]) + static_cast<Index>(column[i] == column[i - 2]);
    repeats_itself = echoes >= 4 && 8 * echoes >= observed;
    median = low_median(column.first(observed), scratch);
    std::size_t count = 0;
    for (const double value : column.first(observed)) {
      column[count] = std::abs(value - median);
      count += static_cast<std::size_t>(value != median);
    }
    nonzero = column.first(count);
  }

  [[nodiscard]] bool tied() const {
    const Index ties = observed - std::ssize(nonzero);
    return nonzero.empty() ||
           (ties >= 3 && static_cast<double>(ties) >= kTiedShare * static_cast<double>(observed));
  }
};

// The least value that occurs three times, or 0.
double least_level(std::span<double> values, Scratch& scratch) {
  // A level is common among the small values, so a long column needs only those sorted.
  constexpr double kSorted = 1024;
  const double bound =
      quantile_of(values, std::min(1.0, kSorted / static_cast<double>(values.size())), scratch);
  const auto end = std::partition(values.begin(), values.end(), [&](double value) { return value < bound; });
  std::sort(values.begin(), end);
  for (auto value = values.begin(); end - value > 2; ++value) {
    if (value[0] == value[2]) return *value;
  }
  return std::count(end, values.end(), bound) >= 3 ? bound : 0;
}

// The spread of a column that has none: what differs by less is rounding.
double least_spread(double median) {
  return std::max(std::abs(median) * 1e-9, 1e-290);
}

void describe(const Deviations& column, Index j, ColumnProfiles& profiles, Scratch& scratch) {
  profiles.median[j] = column.median;
  profiles.never_negative[j] = column.never_negative ? 1 : 0;
  profiles.empty[j] = column.observed == 0 ? 1 : 0;
  profiles.least_noise[j] = profiles.step[j] = 0;
  if (!column.tied()) {
    // A common value near the median would shrink the MAD to nothing. One far from it must not blow it up.
    const double upper = column.repeats_itself ? quantile_of(column.nonzero, 0.75, scratch) : 0;
    const double middle =
        quantile({column.nonzero.data(), nullptr, std::ssize(column.nonzero)}, 0.5, scratch);
    const double mad = std::clamp(upper, middle, 20 * middle);
    profiles.spread[j] = std::clamp(kMadToDeviation * mad, 1e-290, 1e300);
    if (column.repeats_itself) profiles.least_noise[j] = profiles.spread[j] / 8;
    return;
  }
  double departure = 0;
  if (!column.nonzero.empty()) {
    // Even a few repeats show a level to be honest, and then most of the other departures may be faults.
    const double level = least_level(column.nonzero, scratch);
    const double median = low_median(column.nonzero, scratch);
    const auto repeats = std::ranges::count(column.nonzero, level);
    const auto alike = std::ranges::count_if(
        column.nonzero, [&](double value) { return std::abs(value - median) <= 0.01 * median; });
    profiles.departs_alike[j] =
        2 * alike >= std::ssize(column.nonzero) && 8 * alike <= column.observed ? 1 : 0;
    profiles.step[j] = std::min(level, median);
    const auto nearby = std::ranges::count_if(
        column.nonzero, [&](double value) { return value > level && value <= 3 * level; });
    const bool few_others = 10 * (std::ssize(column.nonzero) - repeats) <= column.observed;
    departure =
        level > 0 && 3 * nearby < repeats && (few_others || repeats >= 12) ? profiles.step[j] : median;
  }
  profiles.spread[j] = std::clamp(departure / kUsualDeparture, least_spread(column.median), 1e300);
  profiles.least_noise[j] = profiles.spread[j];
}

// Calls visit(column, values, scratch) for the columns that `wanted` picks, a panel at a time.
void for_columns(Team& team, const Source<double>& x, FunctionRef<bool(Index)> wanted,
                 FunctionRef<void(Index, std::span<double>, Scratch&)> visit) {
  const Index panel = x.rows() <= 4096 ? 32768 / x.rows() / 8 * 8 : std::clamp<Index>(x.cols() / 32, 1, 8);
  team.for_each({x.cols(), panel, panel}, [&](Range cols, Scratch& scratch) {
    while (cols.count > 0 && !wanted(cols.first)) cols = {cols.first + 1, cols.count - 1};
    if (cols.count == 0) return;
    Tile<double> columns = scratch.tile<double>(cols.count, x.rows());
    for (Index first = 0; first < x.rows(); first += 4096) {
      const Scratch::Frame frame(scratch);
      const Range rows{first, std::min<Index>(4096, x.rows() - first)};
      kernels::copy(view(x.read(rows, cols, scratch)).transposed(),
                    writing(columns.middleCols(first, rows.count)));
    }
    for (Index j = 0; j < cols.count; ++j) {
      if (wanted(cols.first + j)) visit(cols.first + j, {&columns(j, 0), std::size_t(x.rows())}, scratch);
    }
  });
}

void ignore_garbage(ColumnProfiles& profiles) {
  const Values doubtful =
      Values::NullaryExpr(profiles.median.size(), [&](Index j) { return profiles.departs_alike[j]; });
  double largest = (profiles.median.abs() + (profiles.least_noise > 0).select(0, profiles.spread)).maxCoeff();
  const Values sound = (doubtful == 0 && profiles.spread < kAbsurd * largest).select(profiles.spread, 0);
  largest = std::max(largest, sound.maxCoeff());
  for (Index j = 0; j < profiles.median.size() && largest > 0; ++j) {
    if (profiles.least_noise[j] <= (doubtful[j] > 0 ? kAbsurdIfAlike : kAbsurd) * largest) continue;
    profiles.least_noise[j] = profiles.spread[j] = largest / kUsualDeparture;
    profiles.step[j] = 0;
  }
}

}  // namespace

ColumnProfiles profile_columns(Team& team, const Source<double>& x, const Source<double>& sample) {
  const Index d = x.cols();
  ColumnProfiles profiles{Values(d),
                          Values(d),
                          Values(d),
                          Values(d),
                          std::vector<std::uint8_t>(d),
                          std::vector<std::uint8_t>(d),
                          std::vector<std::uint8_t>(d)};
  std::vector<std::uint8_t> needs_all(d);
  const auto every = [](Index /*j*/) { return true; };
  for_columns(team, sample, every, [&](Index j, std::span<double> values, Scratch& scratch) {
    const Deviations column(values, scratch);
    needs_all[j] = sample.rows() < x.rows() && std::ssize(column.nonzero) < kEnoughValues ? 1 : 0;
    if (needs_all[j] == 0) describe(column, j, profiles, scratch);
  });
  const auto unsettled = [&](Index j) { return needs_all[j] != 0; };
  for_columns(team, x, unsettled, [&](Index j, std::span<double> values, Scratch& scratch) {
    describe(Deviations(values, scratch), j, profiles, scratch);
  });
  ignore_garbage(profiles);
  return profiles;
}

}  // namespace robsvd
