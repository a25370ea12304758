#include "io/npy_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "io/npy.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io {
namespace {

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw DataError("the file is truncated: it ends inside its .npy header");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::size_t little_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::size_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
  }
  return value;
}

[[noreturn]] void refuse(std::string_view key) {
  throw DataError(fmt::format("the .npy header is damaged: it has no valid '{}'", key));
}

/// What follows `'key':` in the text of a Python dictionary.
std::string_view value_of(std::string_view key, std::string_view dictionary) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse(key);
  return trim(dictionary.substr(colon + 1));
}

std::string_view parse_descr(std::string_view text) {
  if (text.starts_with('[')) {
    throw DataError("the array is structured. Save numpy.lib.recfunctions.structured_to_unstructured(array)");
  }
  const std::size_t end = text.find_first_of("'\"", 1);
  if (end == std::string_view::npos || end < 3 || text[0] != text[end]) refuse("descr");
  return text.substr(1, end - 1);
}

bool parse_fortran_order(std::string_view text) {
  if (!text.starts_with("True") && !text.starts_with("False")) refuse("fortran_order");
  return text.starts_with("True");
}

std::vector<Index> parse_shape(std::string_view text) {
  if (!text.starts_with('(')) refuse("shape");
  std::vector<Index> shape;
  for (text = trim(text.substr(1)); !text.starts_with(')');) {
    Index length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    if (error != std::errc{} || length < 0) refuse("shape");
    shape.push_back(length);
    // Python 2 wrote "3L".
    text.remove_prefix(std::min(text.find_first_not_of("L, ", end - text.data()), text.size()));
  }
  return shape;
}

}  // namespace

NpyHeader parse_npy_header(std::string_view file) {
  take(file, kNpyMagic.size());
  const std::size_t version = little_endian(take(file, 2).substr(0, 1));
  if (version < 1 || version > 3) {
    throw DataError(fmt::format("the .npy format's version is {}, but must be 1, 2 or 3", version));
  }
  const std::size_t length = little_endian(take(file, version == 1 ? 2 : 4));
  const std::string_view dictionary = take(file, length);
  return {parse_descr(value_of("descr", dictionary)),
          parse_fortran_order(value_of("fortran_order", dictionary)),
          parse_shape(value_of("shape", dictionary)), file};
}

}  // namespace robsvd::io
