#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "option_names.hpp"
#include "outlier_text.hpp"
#include "summary_text.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

std::string significant(double value) {
  return fmt::format("{:.6g}", value);
}

std::string percent(double share) {
  return share > 0 && share < 0.001 ? "<0.1%" : fmt::format("{:.1f}%", 100 * share);
}

template <class T>
std::vector<std::string> cells(const std::vector<T>& values, std::string (*show)(double)) {
  std::vector<std::string> shown(values.size());
  std::ranges::transform(values, shown.begin(), show);
  return shown;
}

std::string describe_method(const SvdOptions& options) {
  const std::string logs =
      options.log_offset == 0 ? ", on log(x)" : fmt::format(", on log(x + {})", options.log_offset);
  return fmt::format("{}{}{}{}", name(options.method), options.log ? logs : "",
                     options.center ? ", centred" : "", options.scale ? ", scaled" : "");
}

std::string describe_rank(Index rank, const std::optional<RankChoice>& choice) {
  if (!choice) return std::to_string(rank);
  const std::string range = fmt::format(" (it could be from {} to {})", choice->lowest, choice->highest);
  return fmt::format("{}, chosen with {} confidence{}", rank, choice->confidence,
                     choice->lowest < choice->highest ? range : "");
}

// The worst component speaks for all: in a norm, a large mean would hide the damage to the rest.
template <class T>
std::string describe_harm(const std::vector<T>& plain, const std::vector<T>& adjusted) {
  const double rounding = 100 * std::numeric_limits<T>::epsilon() * adjusted.front();
  double worst = 0;
  for (std::size_t k = 0; k < plain.size() && adjusted[k] > rounding; ++k) {
    worst = std::max(worst, std::abs(double{plain[k]} / adjusted[k] - 1));
  }
  if (std::isinf(worst)) return "the plain SVD would have overflowed";
  if (worst == 0) return "none that shows in the singular values";
  return "the plain SVD would have been up to " +
         (worst < 1 ? percent(worst) + " off" : fmt::format("{:.3g} times too large", worst + 1));
}

template <class T>
void add_fit(SummaryText& text, const SvdResult<T>& result) {
  const std::vector<Real<T>>& shares = result.explained_variance_ratio;
  const bool has_outlier_rows = std::ranges::count(result.outlier_rows, 1) > 0;
  const bool has_outliers = has_outlier_rows || !result.outlier_cells.empty();
  std::vector<SummaryText::Line> lines = {{"Singular values", cells(result.s, significant)}};
  if (has_outlier_rows) lines.push_back({"Adjusted", cells(result.s_adjusted, significant)});
  if (has_outliers) lines.push_back({"Plain SVD", cells(result.s_plain, significant)});
  lines.push_back({"Explained", cells(shares, percent)});

  text.add("Rank", describe_rank(result.rank, result.rank_choice));
  text.add_table(lines);
  text.add("In all", fmt::format("{} of the {}", percent(std::reduce(shares.begin(), shares.end(), 0.0)),
                                 result.center.empty() ? "sum of squares" : "variance"));
  if (has_outliers) text.add("Harm avoided", describe_harm(result.s_plain, result.s_adjusted));
}

template <class T>
void add_result(SummaryText& text, const SvdRun& run, const SvdResult<T>& result) {
  text.add("Method", describe_method(run.command.options));
  add_fit(text, result);
  text.end_section();
  if (result.method == Method::automatic) add_outliers(text, run.table, result);
  text.end_section();
  for (const Note& note : result.notes) text.add("Note", with_option_hint(note));
  text.end_section();
  text.add_solver(result.summary);
}

}  // namespace

std::string svd_summary(const SvdRun& run) {
  SummaryText text;
  text.add_input(run.table);
  text.end_section();
  std::visit([&](const auto& typed) { add_result(text, run, typed); }, run.result);
  if (run.command.output) text.add("Results in", *run.command.output);
  return text.str();
}

}  // namespace robsvd::cli
