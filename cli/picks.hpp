// Finds the rows and columns that the user lists, as in "1-14,40" or "Price,MPG". A number comes before a
// name that spells it, so that what a message calls row 5 is always 5. Each function returns indices from 0,
// and throws `ArgumentError`, naming the option.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace robsvd::cli {

/// A label picks every row that has it.
std::vector<Index> pick_rows(const io::Table& table, std::string_view option,
                             const std::vector<std::string>& lists);

std::vector<Index> pick_columns(const io::Table& table, std::string_view option,
                                const std::vector<std::string>& lists);

}  // namespace robsvd::cli
