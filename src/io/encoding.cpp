#include "io/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "robsvd/error.hpp"

namespace robsvd::io {
namespace {

class Decoder {
 public:
  explicit Decoder(const std::string& encoding) : handle_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw ArgumentError(
          fmt::format("--encoding is \"{}\", but must be one that `iconv -l` lists", encoding));
    }
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { iconv_close(handle_); }

  /// Appends to `text` up to the first bad byte, and says whether it reached the end.
  bool decode(std::string_view bytes, std::string& text) {
    char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
    for (std::size_t unread = bytes.size(); unread > 0;) {
      char* out = chunk_.data();
      std::size_t room = chunk_.size();
      const bool failed = iconv(handle_, &in, &unread, &out, &room) == SIZE_MAX && errno != E2BIG;
      text.append(chunk_.data(), out);
      if (failed) return false;
    }
    return true;
  }

 private:
  iconv_t handle_;
  std::array<char, 1 << 14> chunk_{};
};

[[noreturn]] void refuse(std::string_view text_before, std::string_view encoding) {
  throw DataError(
      fmt::format("line {} is not {} text. Name the file's encoding with --encoding, such as windows-1252 "
                  "or utf-16",
                  1 + std::ranges::count(text_before, '\n'), encoding));
}

// Only blocks with a byte beyond ASCII can be wrong, and a table of numbers has few.
void check_utf8(std::string_view text) {
  constexpr std::size_t kBlockSize = 4096;
  Decoder decoder("UTF-8");
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    end = std::min(start + kBlockSize, text.size());
    while (end < text.size() && (text[end] & 0x80) != 0) ++end;
    const std::string_view block = text.substr(start, end - start);
    unsigned char bits = 0;
    for (const char c : block) bits |= c;
    std::string valid;
    if (bits >= 0x80 && !decoder.decode(block, valid)) refuse(text.substr(0, start + valid.size()), "UTF-8");
  }
}

}  // namespace

Bytes to_utf8(Bytes bytes, const std::optional<std::string>& encoding) {
  if (encoding) {
    const auto text = std::make_shared<std::string>();
    if (!Decoder(*encoding).decode(bytes.view, *text)) refuse(*text, *encoding);
    bytes = {*text, text};
  } else {
    check_utf8(bytes.view);
  }
  constexpr std::string_view kByteOrderMark = "\ufeff";
  if (bytes.view.starts_with(kByteOrderMark)) bytes.view.remove_prefix(kByteOrderMark.size());
  return bytes;
}

}  // namespace robsvd::io
