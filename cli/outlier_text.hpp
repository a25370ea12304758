#pragma once

#include "io/table.hpp"
#include "robsvd/svd.hpp"
#include "summary_text.hpp"

namespace robsvd::cli {

/// The rows that were set aside, the worst cells, and how many were missing.
template <Element T>
void add_outliers(SummaryText& text, const io::Table& table, const SvdResult<T>& result);

}  // namespace robsvd::cli
