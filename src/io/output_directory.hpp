#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace robsvd::io {

struct OutputFile {
  std::string name;
  /// Need not check its writes: the stream is checked afterwards.
  std::function<void(std::FILE*)> write;
};

/// Replaces the results of any earlier run in `directory` with `files`, creating it if need be. Nothing
/// there changes until every file is on disk. Throws `DataError` rather than touch `input` or a file that
/// no earlier run wrote, and `std::system_error`.
void write_directory(const std::filesystem::path& directory, const std::vector<OutputFile>& files,
                     const std::filesystem::path& input);

}  // namespace robsvd::io
