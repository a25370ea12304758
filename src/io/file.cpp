#include "io/file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <optional>
#include <string>
#include <system_error>

namespace robsvd::io {
namespace {

std::optional<Bytes> map(std::FILE* file) {
  struct stat status {};
  // A shell script may have read part of a redirected file already.
  if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode) || std::ftell(file) != 0) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (start == MAP_FAILED) return {};
  return Bytes{{static_cast<const char*>(start), size},
               std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); })};
}

Bytes read_all(std::FILE* file, const std::string& name) {
  if (auto mapped = map(file)) return *mapped;
  const auto contents = std::make_shared<std::string>();
  std::array<char, 1 << 16> chunk{};
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file)) {
    contents->append(chunk.data(), size);
  }
  if (std::ferror(file) != 0) throw_errno("cannot read " + name);
  return {*contents, contents};
}

}  // namespace

Bytes read_bytes(const std::filesystem::path& path) {
  if (path == "-") return read_all(stdin, "standard input");
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw_errno("cannot open " + path.string());
  return read_all(file.get(), path.string());
}

void throw_errno(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), action);
}

}  // namespace robsvd::io
