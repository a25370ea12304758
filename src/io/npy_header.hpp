#pragma once

#include <string_view>
#include <vector>

#include "robsvd/matrix.hpp"

namespace robsvd::io {

struct NpyHeader {
  std::string_view descr;  ///< The byte order, kind and size of an element, such as "<f8".
  bool fortran_order = false;
  std::vector<Index> shape;
  std::string_view data;  ///< The rest of the file.
};

/// `file` starts with `kNpyMagic`. Throws `DataError`.
NpyHeader parse_npy_header(std::string_view file);

}  // namespace robsvd::io
