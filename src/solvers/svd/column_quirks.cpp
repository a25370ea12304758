#include "solvers/svd/column_quirks.hpp"

#include <algorithm>

#include "data/passes.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

constexpr Index kLeastRepeats = 3;

// Whether the extreme value `code` is repeated, and lies off the range of many other values.
bool looks_like_code(std::span<const double> column, double code) {
  if (code != std::round(code) && std::abs(code) < 99) return false;
  if (std::count(column.begin(), column.end(), code) < kLeastRepeats) return false;
  std::vector<double> others;
  std::copy_if(column.begin(), column.end(), std::back_inserter(others), [&](double x) { return x != code; });
  std::sort(others.begin(), others.end());
  others.erase(std::unique(others.begin(), others.end()), others.end());
  if (others.size() < 5) return false;
  const double gap = std::min(std::abs(code - others.front()), std::abs(code - others.back()));
  return gap > others.back() - others.front() || (code < 0 && others.front() >= 0);
}

bool is_stuck(std::span<const double> column) {
  Index longest = 0;
  Index repeats = 0;
  for (Index i = 1, run = 0; i < std::ssize(column); ++i) {
    run = column[i] == column[i - 1] ? run + 1 : 0;
    repeats += std::min<Index>(run, 1);
    longest = std::max(longest, run);
  }
  const Index elsewhere = std::ssize(column) - 1 - longest;
  return longest >= std::max<Index>(10, std::ssize(column) / 10) && 2 * (repeats - longest) < elsewhere - 3;
}

bool spans_magnitudes(std::span<const double> column, Scratch& scratch) {
  const double high = quantile_of(column, 0.95, scratch);
  const double low = quantile_of(column, 0.05, scratch);
  const double median = quantile_of(column, 0.5, scratch);
  return low >= 0 && median > 0 && high > 10 * median && high > 300 * low;
}

void describe(std::span<const double> column, Index j, ColumnQuirks& quirks, Index& skewed,
              Scratch& scratch) {
  if (column.empty()) return;
  const Eigen::Map<const Values> values(column.data(), std::ssize(column));
  const double lowest = values.minCoeff();
  const double highest = values.maxCoeff();
  for (const double extreme : {lowest, highest}) {
    if (looks_like_code(column, extreme)) quirks.codes[extreme].push_back(j);
  }
  if (is_stuck(column)) quirks.stuck.push_back(j);
  skewed += static_cast<Index>(lowest >= 0 && highest > 300 * lowest && spans_magnitudes(column, scratch));
}

}  // namespace

template <class T>
ColumnQuirks find_quirks(MatrixView<T> x, std::span<const OutlierCell> outlier_cells, Random& random,
                         Scratch& scratch) {
  ColumnQuirks quirks;
  const std::vector<Index> rows =
      sample_indices(x.rows, std::clamp<Index>((1 << 19) / x.cols, 24, 256), random);
  std::vector<double> column;
  Index skewed = 0;
  for (Index j = 0; j < x.cols; ++j) {
    column.clear();
    for (const Index i : rows) {
      if (std::isfinite(x(i, j))) column.push_back(x(i, j));
    }
    describe(column, j, quirks, skewed, scratch);
  }
  quirks.suit_logs = 2 * skewed >= x.cols;

  // A code that is too rare for the sample of rows shows among the outlying cells.
  std::vector<std::pair<double, Index>> cells;
  for (const Index c : sample_indices(std::ssize(outlier_cells), 128, random)) {
    const OutlierCell& cell = outlier_cells[c];
    if (std::isfinite(cell.residual)) cells.emplace_back(x(cell.row, cell.column), cell.column);
  }
  std::sort(cells.begin(), cells.end());
  for (auto first = cells.begin(); first != cells.end();) {
    const auto last =
        std::find_if(first, cells.end(), [&](const auto& cell) { return cell.first != first->first; });
    if (last - first >= std::max(kLeastRepeats, std::ssize(cells) / 8)) {
      std::vector<Index>& columns = quirks.codes[first->first];
      std::transform(first, last, std::back_inserter(columns), [](const auto& cell) { return cell.second; });
      std::sort(columns.begin(), columns.end());
      columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    }
    first = last;
  }
  return quirks;
}

template ColumnQuirks find_quirks(MatrixView<float>, std::span<const OutlierCell>, Random&, Scratch&);
template ColumnQuirks find_quirks(MatrixView<double>, std::span<const OutlierCell>, Random&, Scratch&);

}  // namespace robsvd
