#include "io/output_directory.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <set>

#include "io/file.hpp"
#include "robsvd/error.hpp"

namespace robsvd::io {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

// Lists the files that the last run wrote, which is how they are told from the user's own.
constexpr const char* kManifestName = ".robsvd-files";

/// Holds back Ctrl-C and its kin while it lives. A signal mask would cover this thread only.
class DeferredSignals {
 public:
  DeferredSignals() {
    for (auto& [signal, previous] : handlers_) previous = std::signal(signal, [](int s) { pending_ = s; });
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() {
    for (const auto& [signal, previous] : handlers_) std::signal(signal, previous);
    if (pending_ != 0) std::raise(pending_);
  }

 private:
  static inline volatile std::sig_atomic_t pending_ = 0;
  std::array<std::pair<int, void (*)(int)>, 3> handlers_{{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

/// A scratch folder on the file system of `directory`, so that renaming out of it is atomic.
class Staging {
 public:
  explicit Staging(const fs::path& directory) {
    std::error_code error;
    fs::create_directories(directory, error);
    if (error) throw std::system_error(error, "cannot create the folder " + directory.string());
    std::string pattern = directory / ".robsvd-partial-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw_errno("cannot write in " + directory.string());
    path_ = pattern;
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  void write(const OutputFile& output) const {
    const std::string failure = "cannot write " + destination(output.name).string();
    const File file(std::fopen((path_ / output.name).c_str(), "wb"));
    if (!file) throw_errno(failure);
    output.write(file.get());
    if (std::fflush(file.get()) != 0 || std::ferror(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
      throw_errno(failure);
    }
  }

  void publish(const std::string& name) const { fs::rename(path_ / name, destination(name)); }

 private:
  [[nodiscard]] fs::path destination(const std::string& name) const { return path_.parent_path() / name; }

  fs::path path_;
};

Names earlier_results(const fs::path& directory) {
  Names names;
  std::ifstream manifest(directory / kManifestName);
  for (std::string name; std::getline(manifest, name);) {
    if (fs::path(name).filename() == name && fs::is_regular_file(directory / name)) names.insert(name);
  }
  return names;
}

void check_replaceable(const fs::path& directory, const std::vector<OutputFile>& files, const Names& earlier,
                       const fs::path& input) {
  const auto refuse = [&](const std::string& name, std::string_view reason) {
    throw DataError(fmt::format("will not replace {}, which {}. Choose another folder with -o",
                                (directory / name).string(), reason));
  };
  std::error_code ignored;
  for (const std::string& name : earlier) {
    if (fs::equivalent(directory / name, input == "-" ? "/dev/stdin" : input, ignored)) {
      refuse(name, "is the input");
    }
  }
  for (const OutputFile& file : files) {
    if (!earlier.contains(file.name) && fs::exists(fs::symlink_status(directory / file.name, ignored))) {
      refuse(file.name, "is not a result of an earlier run");
    }
  }
}

}  // namespace

void write_directory(const fs::path& directory, const std::vector<OutputFile>& files, const fs::path& input) {
  const Names earlier = earlier_results(directory);
  check_replaceable(directory, files, earlier, input);

  const DeferredSignals deferred;
  const Staging staging(directory);
  for (const OutputFile& file : files) staging.write(file);
  staging.write({kManifestName, [&](std::FILE* manifest) {
                   for (const OutputFile& file : files) std::fprintf(manifest, "%s\n", file.name.c_str());
                 }});

  // In this order not even SIGKILL can mix two runs' files, or leave one that the manifest does not list.
  for (const std::string& name : earlier) fs::remove(directory / name);
  staging.publish(kManifestName);
  for (const OutputFile& file : files) staging.publish(file.name);
}

}  // namespace robsvd::io
