#pragma once

#include <optional>
#include <string>

#include "io/file.hpp"

namespace robsvd::io {

/// The text as UTF-8 without a byte-order mark. `encoding` is an iconv name; without one, the bytes must
/// be UTF-8 already and are not copied. Throws `DataError`, naming the line, for bytes that do not decode.
Bytes to_utf8(Bytes bytes, const std::optional<std::string>& encoding);

}  // namespace robsvd::io
