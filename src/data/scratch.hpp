#pragma once

#include <cstddef>
#include <vector>

#include "linalg/types.hpp"

namespace robsvd {

// One thread's working memory. It is handed out again for the next block, and so stays in cache.
class Scratch {
 public:
  // Gives back, when it ends, all that was taken during its life.
  class Frame {
   public:
    explicit Frame(Scratch& scratch) : scratch_(scratch), used_(scratch.used_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { scratch_.used_ = used_; }

   private:
    Scratch& scratch_;
    std::size_t used_;
  };

  template <class T>
  T* array(Index count) {
    if (used_ == buffers_.size()) buffers_.emplace_back();
    Array<std::byte>& buffer = buffers_[used_++];
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(T);
    if (buffer.size() < bytes) buffer = Array<std::byte>(bytes);
    return reinterpret_cast<T*>(buffer.data());
  }

  template <class S>
  Tile<S> tile(Index rows, Index cols) {
    return {array<S>(rows * cols), rows, cols, Eigen::OuterStride<>(cols)};
  }

 private:
  std::vector<Array<std::byte>> buffers_;
  std::size_t used_ = 0;
};

}  // namespace robsvd
