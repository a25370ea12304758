// The one full pass over a file.
#pragma once

#include "io/csv/grid.hpp"

namespace robsvd::io::csv {

/// Reads from `rows` to the end of the text, on OpenMP's threads. The result, and any `DataError`, are those
/// of reading in order.
Grid read_in_parallel(Scanner rows, const Layout& layout, char decimal);

}  // namespace robsvd::io::csv
