#include <fmt/format.h>

#include "summary_text.hpp"
#include "svd_output.hpp"

namespace robsvd::cli {
namespace {

template <class T>
void add_findings(SummaryText& text, const SvdResult<T>& result) {
  text.add("Method",
           fmt::format("{}, rank {}{}{}", name(result.method), result.rank,
                       result.center.empty() ? "" : ", centred", result.scale.empty() ? "" : ", scaled"));
  text.add("Singular values", fmt::format("{:.6g}", fmt::join(result.s, "  ")));
  text.add_solver(result.summary);
}

}  // namespace

std::string svd_summary(const io::Table& table, const AnySvdResult& result,
                        const std::optional<std::string>& output) {
  SummaryText text;
  text.add_input(table);
  std::visit([&](const auto& typed) { add_findings(text, typed); }, result);
  if (output) text.add("Results in", *output);
  return text.str();
}

}  // namespace robsvd::cli
