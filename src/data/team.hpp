// The threads of one call, and the collective steps that combine their work.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "data/scratch.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

struct Range {
  Index first = 0;
  Index count = 0;

  [[nodiscard]] Index end() const { return first + count; }
};

// How [0, total) is cut up. A block fits in a core's cache; a run of blocks goes to one thread and yields one
// partial sum. Neither depends on the number of threads, so no result does.
struct Blocks {
  Index total = 0;
  Index block = 1;
  Index run = 1;

  // For `total` lines of `width` numbers each. A run has at least `least_run` lines: callers whose partial
  // sums are large raise it.
  static Blocks of(Index total, Index width, Index least_run = 1);
  [[nodiscard]] Index runs() const { return (total + run - 1) / run; }
};

class Team {
 public:
  explicit Team(std::optional<int> threads = {}, ProgressCallback progress = {});
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  void for_each(const Blocks& blocks, FunctionRef<void(Range, Scratch&)> visit);

  // Calls add(range, partial, scratch) for every block, and totals the runs' partial sums in order with +=.
  template <class Sum, class Add>
  Sum sum(const Blocks& blocks, const Sum& zero, const Add& add) {
    if (blocks.runs() <= 1) {
      Sum total = zero;
      for_each(blocks, [&](Range range, Scratch& scratch) { add(range, total, scratch); });
      return total;
    }
    std::vector<std::unique_ptr<Sum>> partial(blocks.runs());
    std::vector<std::unique_ptr<Sum>> spare(scratch_.size());  // Each thread reuses one that it has merged.
    run(
        blocks,
        [&](Range range, int thread) {
          std::unique_ptr<Sum>& sum = partial[range.first / blocks.run];
          if (!sum && spare[thread]) *(sum = std::move(spare[thread])) = zero;
          if (!sum) sum = std::make_unique<Sum>(zero);
          add(range, *sum, scratch_[thread].value);
        },
        [&](Index run, int thread) {
          if (run == 0) return;
          *partial[0] += *partial[run];
          spare[thread] = std::move(partial[run]);
        });
    return std::move(*partial[0]);
  }

  // Calls add(range, items, scratch) for every block, and joins what they append, in order.
  template <class Item, class Add>
  std::vector<Item> collect(const Blocks& blocks, const Add& add) {
    std::vector<std::vector<Item>> parts(blocks.runs());
    for_each(blocks, [&](Range range, Scratch& scratch) {
      // Appending in place would have the threads fight over their neighbours' cache lines.
      std::vector<Item> part = std::move(parts[range.first / blocks.run]);
      add(range, part, scratch);
      parts[range.first / blocks.run] = std::move(part);
    });
    if (parts.size() == 1) return std::move(parts.front());
    std::size_t size = 0;
    for (const auto& part : parts) size += part.size();
    std::vector<Item> items;
    items.reserve(size);
    for (auto& part : parts) {
      items.insert(items.end(), part.begin(), part.end());
      part = std::vector<Item>();
    }
    return items;
  }

  // Tells the progress callback that an iteration has ended. Throws Cancelled if it says to stop.
  void report(std::string_view stage, int iteration);

  // The calling thread's scratch, for use between collective steps.
  Scratch& scratch() { return scratch_.front().value; }
  [[nodiscard]] int threads() const { return static_cast<int>(scratch_.size()); }
  [[nodiscard]] double seconds() const;

 private:
  struct alignas(64) PaddedScratch {  // Keeps one thread's writes out of another's cache line.
    Scratch value;
  };

  // Calls visit(block, thread) in parallel, and merge(run, thread) for each finished run, in order.
  void run(const Blocks& blocks, FunctionRef<void(Range, int)> visit, FunctionRef<void(Index, int)> merge);
  void keep_alive();

  std::vector<PaddedScratch> scratch_;
  ProgressCallback progress_;
  Progress last_{"start"};
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  int callers_threads_;
};

}  // namespace robsvd
