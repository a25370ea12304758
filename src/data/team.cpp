#include "data/team.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

#include "base/arguments.hpp"

namespace robsvd {
namespace {

constexpr int kMaxThreads = 1024;

// libgomp's pool does not survive a fork, and a child that inherits its bookkeeping hangs.
void release_threads_before_forks() {
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

}  // namespace

Blocks Blocks::of(Index total, Index width, Index least_run) {
  constexpr Index kBlockNumbers = 32768;  // 256 KiB
  constexpr Index kMaxRuns = 256;
  // A product rewrites its result for each block, so even wide blocks keep several lines.
  const Index least = width <= 4096 ? 32 : 8;
  const Index block = std::clamp<Index>(kBlockNumbers / std::max<Index>(width, 1) / 8 * 8, least, 2048);
  return {total, block, kernels::round_up(std::max({2 * block, least_run, total / kMaxRuns}), block)};
}

Team::Team(std::optional<int> threads, ProgressCallback progress)
    : progress_(std::move(progress)), callers_threads_(omp_get_max_threads()) {
  const int count = threads.value_or(std::min(callers_threads_, kMaxThreads));
  require(count >= 1 && count <= kMaxThreads, "threads", count, "from 1 to 1024");
  scratch_.resize(count);
  release_threads_before_forks();
  // BLAS follows this per-thread setting. Its own threads would make results depend on their number.
  omp_set_num_threads(1);
}

Team::~Team() {
  omp_set_num_threads(callers_threads_);
}

void Team::for_each(const Blocks& blocks, FunctionRef<void(Range, Scratch&)> visit) {
  run(
      blocks, [&](Range range, int thread) { visit(range, scratch_[thread].value); },
      [](Index /*run*/, int /*thread*/) {});
}

void Team::run(const Blocks& blocks, FunctionRef<void(Range, int)> visit,
               FunctionRef<void(Index, int)> merge) {
  // An exception cannot leave a parallel region, so the first is kept and the rest of the work skipped.
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& step) {
    try {
      if (!failed) step();
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  const auto visit_run = [&](Index run, int thread) {
    const Index end = std::min(blocks.total, (run + 1) * blocks.run);
    for (Index first = run * blocks.run; first < end; first += blocks.block) {
      guarded([&] {
        if (thread == 0) keep_alive();
        const Scratch::Frame frame(scratch_[thread].value);
        visit({first, std::min(blocks.block, end - first)}, thread);
      });
    }
  };

  const Index runs = blocks.runs();
  if (runs <= 1 || threads() == 1) {
    for (Index run = 0; run < runs; ++run) {
      visit_run(run, 0);
      guarded([&] { merge(run, 0); });
    }
  } else {
    // A run that finishes early waits in memory, not on its thread. OpenMP's `ordered` would stall every
    // thread whenever a busy machine set one aside.
    std::mutex merging;
    std::vector<bool> finished(runs);
    Index merged = 0;
#pragma omp parallel for schedule(dynamic) num_threads(threads())
    for (Index run = 0; run < runs; ++run) {
      const int thread = omp_get_thread_num();
      visit_run(run, thread);
      const std::scoped_lock lock(merging);
      finished[run] = true;
      for (; merged < runs && finished[merged]; ++merged) guarded([&] { merge(merged, thread); });
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Team::report(std::string_view stage, int iteration) {
  if (!progress_) return;
  last_ = {stage, iteration, seconds()};
  if (!progress_(last_)) throw Cancelled();
}

void Team::keep_alive() {
  constexpr double kInterval = 0.05;
  if (progress_ && seconds() - last_.seconds > kInterval) report(last_.stage, last_.iteration);
}

double Team::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

}  // namespace robsvd
