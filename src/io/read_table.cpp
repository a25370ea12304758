#include "io/read_table.hpp"

#include <fmt/core.h>

#include <array>

#include "io/csv/reader.hpp"
#include "io/encoding.hpp"
#include "io/file.hpp"
#include "io/npy.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io {
namespace {

struct Format {
  std::string_view magic;
  std::string_view name;
};

// Read as text, these would give a puzzling message or, worse, a wrong matrix.
constexpr std::array kUnreadableFormats{
    Format{"PK\x03\x04", "a zip archive, such as .xlsx or .npz"},
    Format{"\xd0\xcf\x11\xe0", "an Excel workbook"},
    Format{"\x1f\x8b", "compressed with gzip"},
    Format{"MATLAB 5.0 MAT-file", "a MATLAB file"},
    Format{"MATLAB 7.3 MAT-file", "a MATLAB file"},
    Format{"%%MatrixMarket", "in Matrix Market format"},
};

Table parse(const Bytes& bytes, const csv::Options& options) {
  if (bytes.view.starts_with(kNpyMagic)) {
    if (options != csv::Options{}) throw ArgumentError("the options for text tables do not apply to .npy");
    return read_npy(bytes);
  }
  for (const auto& [magic, name] : kUnreadableFormats) {
    if (bytes.view.starts_with(magic)) {
      throw DataError(fmt::format("the file is {}. Save it as CSV or .npy", name));
    }
  }
  return csv::read(to_utf8(bytes, options.encoding).view, options);
}

}  // namespace

Table read_table(const std::filesystem::path& path, const csv::Options& options) {
  const std::string source = path == "-" ? "standard input" : path.string();
  try {
    Table table = parse(read_bytes(path), options);
    table.source = source;
    return table;
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", source, error.what()));
  }
}

}  // namespace robsvd::io
