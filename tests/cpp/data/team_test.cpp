#include "data/team.hpp"

#include <gmock/gmock.h>
#include <omp.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "robsvd/error.hpp"

namespace robsvd::test {
namespace {

using Teams = testing::TestWithParam<int>;
INSTANTIATE_TEST_SUITE_P(Threads, Teams, testing::Values(1, 2, 5), testing::PrintToStringParamName());

constexpr Blocks kBlocks{.total = 1003, .block = 10, .run = 30};

// A sum that remembers its order.
struct Sequence {
  std::vector<Index> items;

  Sequence& operator+=(const Sequence& other) {
    items.insert(items.end(), other.items.begin(), other.items.end());
    return *this;
  }
};

TEST_P(Teams, SumEveryItemOnceAndInOrder) {
  Team team(GetParam());
  for (const Index total : {0, 1, 30, 31, 1003}) {
    const Sequence sum = team.sum({total, 10, 30}, Sequence{}, [](Range range, Sequence& partial, Scratch&) {
      // Lets later runs overtake the first.
      if (range.first == 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
      for (Index i = range.first; i < range.end(); ++i) partial.items.push_back(i);
    });
    std::vector<Index> expected(total);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(sum.items, expected);
  }
}

TEST_P(Teams, PassOnAnExceptionAndStayUsable) {
  Team team(GetParam());
  const auto fail_late = [](Range range, Index& /*sum*/, Scratch&) {
    if (range.first >= 500) throw DataError("a late block");
  };
  EXPECT_THAT([&] { team.sum(kBlocks, Index{0}, fail_late); },
              testing::ThrowsMessage<DataError>("a late block"));
  EXPECT_EQ(team.sum(kBlocks, Index{0}, [](Range range, Index& sum, Scratch&) { sum += range.count; }),
            kBlocks.total);
}

TEST_P(Teams, CanBeCancelledWithinAPassFromTheCallingThread) {
  const std::thread::id caller = std::this_thread::get_id();
  Team team(GetParam(), [&](const Progress& /*progress*/) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return false;
  });
  constexpr Index kEndless = 100000;
  std::atomic<Index> visited = 0;
  const auto dawdle = [&](Range /*range*/, Scratch&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ++visited;
  };
  EXPECT_THROW(team.for_each({kEndless, 1, 1}, dawdle), Cancelled);
  EXPECT_LT(visited, kEndless);
}

TEST(Team, ReportsReachTheCallbackWhichMayCancel) {
  Team team(1, [](const Progress& progress) {
    EXPECT_EQ(progress.stage, "stage");
    return progress.iteration < 2;
  });
  EXPECT_NO_THROW(team.report("stage", 1));
  EXPECT_THROW(team.report("stage", 2), Cancelled);
}

TEST(Team, RestoresTheCallersOpenMpSetting) {
  const int before = omp_get_max_threads();
  omp_set_num_threads(3);
  EXPECT_EQ(Team().threads(), 3);
  EXPECT_THROW(Team{0}, ArgumentError);
  EXPECT_EQ(omp_get_max_threads(), 3);
  omp_set_num_threads(before);
}

}  // namespace
}  // namespace robsvd::test
