// Decides which columns are data and which only name the rows.
#pragma once

#include <vector>

#include "io/csv/grid.hpp"
#include "io/csv/layout.hpp"
#include "io/csv/options.hpp"

namespace robsvd::io::csv {

enum class Role { data, labels, unused };

/// One role a column. Records its guesses and what it leaves out in `table`. Throws `DataError` for a word
/// among data, and `ArgumentError` for an option that names no column.
std::vector<Role> assign_roles(const Grid& grid, const Layout& layout, const Options& options, Table& table);

}  // namespace robsvd::io::csv
