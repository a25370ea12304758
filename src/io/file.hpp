#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace robsvd::io {

/// Read-only bytes, valid while any copy of `owner` lives.
struct Bytes {
  std::string_view view;
  std::shared_ptr<const void> owner;
};

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Maps a regular file, and reads anything else to its end. "-" is standard input.
/// Throws `std::system_error`.
Bytes read_bytes(const std::filesystem::path& path);

/// Throws the `std::system_error` for `errno`. `action` is such as "cannot read x.csv".
[[noreturn]] void throw_errno(const std::string& action);

}  // namespace robsvd::io
