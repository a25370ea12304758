#include "kernels/partition.hpp"

#include <gmock/gmock.h>

#include <utility>
#include <vector>

#include "base/random.hpp"
#include "linalg/types.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(PartitionKernel);

struct Side {
  std::vector<std::pair<double, double>> items;  // Values and weights.
  double weight = 0;
};

// The items whose values pass the test.
template <class Test>
Side select(const kernels::Weighted& items, const Test& passes) {
  Side side;
  for (Index i = 0; i < items.count; ++i) {
    if (!passes(items.values[i])) continue;
    side.items.emplace_back(items.values[i], items.weights != nullptr ? items.weights[i] : 1);
    side.weight += side.items.back().second;
  }
  return side;
}

void check_partition(Index count, double pivot, bool weighted, Random& random) {
  const std::vector<double> levels = {-kInfinity, -2, -1, 0, 1, 2, kInfinity, kNaN};
  std::vector<double> values(count);
  std::vector<double> weights(count);
  for (double& value : values) value = levels[random.below(std::ssize(levels))];
  for (double& weight : weights) weight = static_cast<double>(random.below(9));  // Sums are exact.
  const kernels::Weighted items{values.data(), weighted ? weights.data() : nullptr, count};
  const Side less = select(items, [&](double value) { return value < pivot; });
  const Side equal = select(items, [&](double value) { return value == pivot; });
  const Side greater = select(items, [&](double value) { return value > pivot; });

  std::vector<double> spare_values(count);
  std::vector<double> spare_weights(count);
  const kernels::Partition split =
      kernels::partition(items, pivot, {spare_values.data(), spare_weights.data(), count});

  const auto any = [](double /*value*/) { return true; };
  EXPECT_THAT(select(split.less, any).items, testing::UnorderedElementsAreArray(less.items));
  EXPECT_THAT(select(split.greater, any).items, testing::UnorderedElementsAreArray(greater.items));
  EXPECT_EQ(split.less_weight, less.weight);
  EXPECT_EQ(split.equal_weight, equal.weight);
  EXPECT_EQ(split.greater_weight, greater.weight);
}

TEST_P(PartitionKernel, SplitsAboutThePivotAndDropsNaNs) {
  Random random(1);
  for (Index count = 0; count <= 40; ++count) {
    for (const double pivot : {-kInfinity, -1.0, 0.0, 0.5, kInfinity}) {
      SCOPED_TRACE(testing::Message() << count << " items about " << pivot);
      check_partition(count, pivot, false, random);
      check_partition(count, pivot, true, random);
    }
  }
}

}  // namespace
}  // namespace robsvd::test
