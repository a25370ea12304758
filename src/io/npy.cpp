#include "io/npy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "io/npy_header.hpp"
#include "io/text.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io {
namespace {

/// IEEE 754 binary16.
struct Half {
  std::uint16_t bits;

  explicit operator double() const {
    const double sign = bits >> 15 != 0 ? -1 : 1;
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    if (exponent == 31) return fraction == 0 ? sign * INFINITY : NAN;
    return sign * (exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25));
  }
};

template <class Stored>
Stored load(const char* source, bool swap_bytes) {
  if constexpr (requires { typename Stored::value_type; }) {
    using Part = typename Stored::value_type;
    return {load<Part>(source, swap_bytes), load<Part>(source + sizeof(Part), swap_bytes)};
  } else {
    std::array<char, sizeof(Stored)> bytes{};
    std::memcpy(bytes.data(), source, bytes.size());
    if (swap_bytes) std::ranges::reverse(bytes);
    return std::bit_cast<Stored>(bytes);
  }
}

template <class Stored, Element T>
Table read_as(const NpyHeader& header, const Bytes& file) {
  constexpr Index kElementSize = sizeof(Stored);
  const Index rows = header.shape[0];
  const Index cols = header.shape.size() == 2 ? header.shape[1] : 1;
  // Dividing, because the product of an absurd shape overflows.
  if (std::ssize(header.data) / kElementSize / rows < cols) {
    throw DataError(fmt::format("the file is truncated: its header promises {} x {} values, but it holds {}",
                                rows, cols, std::ssize(header.data) / kElementSize));
  }

  Table table;
  const bool swap_bytes = header.descr.starts_with(std::endian::native == std::endian::little ? '>' : '<');
  const bool aligned = reinterpret_cast<std::uintptr_t>(header.data.data()) % alignof(T) == 0;
  const T* elements = nullptr;
  if (std::is_same_v<Stored, T> && !swap_bytes && aligned) {
    elements = reinterpret_cast<const T*>(header.data.data());
    table.storage = file.owner;
  } else {
    const auto copy = std::make_shared<Array<T>>(rows * cols);
    for (Index i = 0; i < rows * cols; ++i) {
      (*copy)[i] = static_cast<T>(load<Stored>(header.data.data() + i * kElementSize, swap_bytes));
    }
    elements = copy->data();
    table.storage = copy;
  }
  table.values = header.fortran_order ? column_major(elements, rows, cols) : row_major(elements, rows, cols);
  for (Index col = 0; col < cols; ++col) table.columns.push_back({col + 1, ""});
  if (const Index unread = std::ssize(header.data) - rows * cols * kElementSize; unread > 0) {
    table.left_out.push_back(count_of(unread, "byte") + " after the array");
  }
  return table;
}

struct Dtype {
  char kind;
  std::size_t size;
  std::string_view name;
  Table (*read)(const NpyHeader&, const Bytes&);
};

template <class Stored, Element T = double>
constexpr Dtype dtype(char kind, std::string_view name) {
  return {kind, sizeof(Stored), name, read_as<Stored, T>};
}

constexpr std::array kDtypes{
    dtype<std::uint8_t>('b', "bool"),
    dtype<std::int8_t>('i', "int8"),
    dtype<std::int16_t>('i', "int16"),
    dtype<std::int32_t>('i', "int32"),
    dtype<std::int64_t>('i', "int64"),
    dtype<std::uint8_t>('u', "uint8"),
    dtype<std::uint16_t>('u', "uint16"),
    dtype<std::uint32_t>('u', "uint32"),
    dtype<std::uint64_t>('u', "uint64"),
    dtype<Half>('f', "float16"),
    dtype<float, float>('f', "float32"),
    dtype<double>('f', "float64"),
    dtype<long double>('f', "longdouble"),
    dtype<std::complex<float>, std::complex<float>>('c', "complex64"),
    dtype<std::complex<double>, std::complex<double>>('c', "complex128"),
    dtype<std::complex<long double>, std::complex<double>>('c', "clongdouble"),
};

const Dtype& find_dtype(std::string_view descr) {
  for (const Dtype& type : kDtypes) {
    if (descr.substr(1) == fmt::format("{}{}", type.kind, type.size)) return type;
  }
  throw DataError(fmt::format("the array holds {}, not numbers. Save array.astype(float)",
                              descr[1] == 'O' ? "Python objects" : "the type " + excerpt(descr)));
}

}  // namespace

Table read_npy(const Bytes& file) {
  const NpyHeader header = parse_npy_header(file.view);
  const Dtype& type = find_dtype(header.descr);
  const std::string shape = fmt::format("({})", fmt::join(header.shape, ", "));
  if (header.shape.empty() || header.shape.size() > 2) {
    throw DataError(
        fmt::format("the array is {}-D, of shape {}, but must be 1-D or 2-D with one sample a row",
                    header.shape.size(), shape));
  }
  if (std::ranges::min(header.shape) == 0) throw DataError("the array is empty: its shape is " + shape);
  Table table = type.read(header, file);
  table.format = fmt::format(".npy, {}", type.name);
  return table;
}

}  // namespace robsvd::io
