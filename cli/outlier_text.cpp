#include "outlier_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "place_names.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

std::string show(double value) {
  return fmt::format("{:.6g}", value);
}

std::string show(std::complex<double> value) {
  return fmt::format("{:.6g}{:+.6g}j", value.real(), value.imag());
}

std::string share(Index count, Index total) {
  if (count == 0) return "none";
  return fmt::format("{} of {} ({:.3g}%)", count, total,
                     100 * static_cast<double>(count) / static_cast<double>(total));
}

void add_rows(SummaryText& text, const PlaceNames& names, const std::vector<std::uint8_t>& flags) {
  const Index count = std::ranges::count(flags, 1);
  text.add("Outlier rows", share(count, std::ssize(flags)) + (count > 0 ? ", set aside" : ""));
  constexpr Index kMostRuns = 6;
  std::vector<std::string> runs;
  Index unnamed = count;
  for (auto end = flags.begin(); unnamed > 0 && std::ssize(runs) < kMostRuns;) {
    const auto first = std::find(end, flags.end(), 1);
    end = std::find(first, flags.end(), 0);
    runs.push_back(names.rows(first - flags.begin(), end - flags.begin() - 1));
    unnamed -= end - first;
  }
  text.add_items("", std::move(runs), unnamed);
}

template <class T>
const Repair<T>* repair_of(const OutlierCell& cell, const std::vector<Repair<T>>& repairs) {
  const auto place = [](const auto& item) { return std::pair(item.row, item.column); };
  const auto found = std::ranges::lower_bound(repairs, place(cell), {}, place);
  return found != repairs.end() && place(*found) == place(cell) ? &*found : nullptr;
}

template <class T>
void add_worst_cells(SummaryText& text, const PlaceNames& names, MatrixView<T> x,
                     const SvdResult<T>& result) {
  std::vector<OutlierCell> worst(std::min<std::size_t>(result.outlier_cells.size(), 5));
  std::partial_sort_copy(
      result.outlier_cells.begin(), result.outlier_cells.end(), worst.begin(), worst.end(),
      [](const auto& a, const auto& b) { return std::abs(a.residual) > std::abs(b.residual); });
  for (const OutlierCell& cell : worst) {
    const Repair<T>* const repair = repair_of(cell, result.repairs);
    text.add("", fmt::format("{}, {}: {}{}", names.row(cell.row), names.column(cell.column),
                             show(x(cell.row, cell.column)),
                             repair != nullptr ? " -> " + show(repair->replacement) : ", kept"));
  }
}

}  // namespace

template <Element T>
void add_outliers(SummaryText& text, const io::Table& table, const SvdResult<T>& result) {
  const PlaceNames names(table);
  const Index cells = table.rows() * table.cols();
  add_rows(text, names, result.outlier_rows);

  const Index outlying = std::ssize(result.outlier_cells);
  text.add("Outlier cells", share(outlying, cells) + (outlying > 1 ? ", the worst first" : ""));
  add_worst_cells(text, names, std::get<MatrixView<T>>(table.values), result);

  const Index filled = count_filled(result);
  if (filled > 0) text.add("Missing cells", share(filled, cells) + " filled in");
}

template void add_outliers(SummaryText&, const io::Table&, const SvdResult<float>&);
template void add_outliers(SummaryText&, const io::Table&, const SvdResult<double>&);
template void add_outliers(SummaryText&, const io::Table&, const SvdResult<std::complex<float>>&);
template void add_outliers(SummaryText&, const io::Table&, const SvdResult<std::complex<double>>&);

}  // namespace robsvd::cli
