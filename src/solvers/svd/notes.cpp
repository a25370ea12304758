#include "solvers/svd/notes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace robsvd {
namespace {

class NoteWriter {
 public:
  NoteWriter(const NoteFacts& facts, const SvdOptions& options) : facts_(facts), options_(options) {}

  std::vector<Note> write() {
    outlier_rows();
    gaps();
    codes();
    stuck_columns();
    flagged_column();
    lone_columns();
    if (facts_.quirks.suit_logs && !options_.log) {
      add("wide_range",
          "The values span several orders of magnitude, so the largest decide the fit. The log option may "
          "suit them better.");
    }
    rank();
    return std::move(notes_);
  }

 private:
  void outlier_rows() {
    const RowFlags& flags = facts_.outlier_rows;
    const Index count = count_set(flags);
    if (facts_.outliers_are_a_group && count > 0) {
      add("outlier_group",
          fmt::format(
              "The {} rows set aside are mostly alike. They may be a second population and not faults: "
              "to keep them, trust them or fit them separately.",
              count));
    }
    Range longest;
    for_runs(flags, {0, std::ssize(flags)}, [&](Index first, Index length) {
      if (length > longest.count) longest = {first, length};
    });
    if (longest.count >= 4 && 5 * longest.count >= 4 * count) {
      add("outlier_run",
          fmt::format(
              "{} of the {} rows set aside are consecutive, from {} to {}. That may be one event, or a "
              "change of regime.",
              longest.count, count, row(longest.first), row(longest.end() - 1)),
          {longest.first, longest.end() - 1});
    }
    if (facts_.spared_rows > 0) {
      add("outlier_limit",
          fmt::format("The limit on the outlier fraction kept {} of the rows that stand apart.",
                      facts_.spared_rows));
    }
  }

  void gaps() {
    if (!facts_.empty_rows.empty()) {
      add("empty_rows", fmt::format("Left out, with no finite cell: {}.", list(facts_.empty_rows, true)),
          facts_.empty_rows);
    }
    if (!facts_.empty_columns.empty()) {
      add("empty_columns", fmt::format("Left out, with no finite cell: {}.", list(facts_.empty_columns)), {},
          facts_.empty_columns);
    }
  }

  void codes() {
    constexpr std::size_t kMostCodes = 3;
    std::vector<std::pair<double, std::vector<Index>>> codes(facts_.quirks.codes.begin(),
                                                             facts_.quirks.codes.end());
    std::stable_sort(codes.begin(), codes.end(),
                     [](const auto& a, const auto& b) { return a.second.size() > b.second.size(); });
    codes.resize(std::min(codes.size(), kMostCodes));
    for (const auto& [value, columns] : codes) {
      add("missing_code",
          fmt::format("The extreme value {:.10g} is repeated in {}. If it is a code for a missing value, "
                      "replace it with NaN or an empty cell.",
                      value, list(columns)),
          {}, columns);
    }
  }

  void stuck_columns() {
    if (!facts_.constant_columns.empty()) {
      add("constant_column", fmt::format("The value is constant in {}.", list(facts_.constant_columns)), {},
          facts_.constant_columns);
    }
    if (!facts_.quirks.stuck.empty()) {
      add("stuck_column",
          fmt::format("The value is stuck for a long run of rows in {}, as when a sensor freezes.",
                      list(facts_.quirks.stuck)),
          {}, facts_.quirks.stuck);
    }
  }

  void flagged_column() {
    const Values& flags = facts_.flags_by_column;
    Index worst = 0;
    const double most = flags.maxCoeff(&worst);
    if (most < 5 || flags.size() < 3 || most < 0.6 * flags.sum()) return;
    add("column_holds_flags",
        fmt::format("{:.0f} of the {:.0f} outlying cells are in {}. Check how it was recorded; if its values "
                    "are right, trust it.",
                    most, flags.sum(), column(worst)),
        {}, {worst});
  }

  void lone_columns() {
    const Mat<double>& squares = facts_.squared_loadings;
    if (squares.cols() < 3 || squares.rows() == squares.cols()) return;
    std::vector<Index> columns;
    for (Index k = 0; k < squares.rows(); ++k) {
      if (Index j = 0; squares.row(k).maxCoeff(&j) > 0.9) columns.push_back(j);
    }
    if (columns.empty()) return;
    add("column_component",
        fmt::format("A component is little more than one column: {}.{}", list(columns),
                    options_.scale ? "" : " If the columns have different units, scale them."),
        {}, columns);
  }

  void rank() {
    if (!facts_.rank_choice || facts_.rank_choice->confidence != "low") return;
    const RankChoice& choice = *facts_.rank_choice;
    add("rank_uncertain",
        choice.lowest == 0
            ? "No component stands clearly above the rest. Give the rank if you know it."
            : fmt::format(
                  "The singular values fade with no clear gap: {} stand well above the rest, and {} may "
                  "be more than noise. Give the rank if you know it.",
                  choice.lowest, choice.highest));
  }

  [[nodiscard]] std::string row(Index i) const {
    return options_.name_row ? options_.name_row(i) : fmt::format("row {}", i);
  }

  [[nodiscard]] std::string column(Index j) const {
    return options_.name_column ? options_.name_column(j) : fmt::format("column {}", j);
  }

  [[nodiscard]] std::string list(const std::vector<Index>& places, bool rows = false) const {
    constexpr std::size_t kMostNamed = 4;
    std::string text;
    for (std::size_t i = 0; i < std::min(places.size(), kMostNamed); ++i) {
      if (i > 0) text += i + 1 == places.size() ? " and " : ", ";
      text += rows ? row(places[i]) : column(places[i]);
    }
    return places.size() > kMostNamed ? fmt::format("{} and {} more", text, places.size() - kMostNamed)
                                      : text;
  }

  void add(std::string code, std::string message, std::vector<Index> rows = {},
           std::vector<Index> columns = {}) {
    notes_.push_back({std::move(code), std::move(message), std::move(rows), std::move(columns)});
  }

  const NoteFacts& facts_;
  const SvdOptions& options_;
  std::vector<Note> notes_;
};

}  // namespace

std::vector<Note> write_notes(const NoteFacts& facts, const SvdOptions& options) {
  return NoteWriter(facts, options).write();
}

}  // namespace robsvd
