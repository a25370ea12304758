#pragma once

#include <cstdint>

#include "robsvd/matrix.hpp"

namespace robsvd {

// SplitMix64. It is free to seed, and draws the same numbers with every standard library.
class Random {
 public:
  using result_type = std::uint64_t;

  // Different streams of one seed are unrelated.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return mix(state_ += 0x9e3779b97f4a7c15); }

  double uniform() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }
  Index below(Index limit) { return static_cast<Index>(uniform() * static_cast<double>(limit)); }
  double normal();

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace robsvd
