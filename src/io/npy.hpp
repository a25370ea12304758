// NumPy's .npy format, versions 1 to 3, as `numpy.lib.format` documents it.
#pragma once

#include <string_view>

#include "io/file.hpp"
#include "io/table.hpp"

namespace robsvd::io {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// Views an array of `Element`s in place if their byte order and alignment allow. Other numbers become
/// `double` or `std::complex<double>`. A 1-D array is one column. Throws `DataError`.
Table read_npy(const Bytes& file);

}  // namespace robsvd::io
