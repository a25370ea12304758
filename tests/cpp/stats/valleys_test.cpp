#include "stats/valleys.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace robsvd::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Gt;
using testing::IsEmpty;
using testing::Lt;

using Draw = double (*)(Random&);

double normal(Random& random) {
  return random.normal();
}

double log_normal(Random& random) {
  return std::exp(random.normal());
}

double pareto(Random& random) {
  return std::pow(1 - random.uniform(), -1 / 1.5);
}

std::vector<float> sample(Draw draw, Index size, Random& random) {
  std::vector<float> values(size);
  for (float& value : values) value = static_cast<float>(draw(random));
  return values;
}

// Adds values within a tenth of `place`.
void plant(std::vector<float>& values, Index count, double place, Random& random) {
  for (Index i = 0; i < count; ++i)
    values.push_back(static_cast<float>(place * (1 + 0.1 * random.uniform())));
}

double largest(const std::vector<float>& values) {
  return std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
}

constexpr double kLeastCut = 2;

std::vector<double> valleys(const std::vector<float>& values) {
  return find_valleys(values, {.least_cut = kLeastCut, .most_above = std::ssize(values) / 2});
}

TEST(Valleys, HonestTailsSeldomHaveOne) {
  constexpr int kTrials = 400;
  Random random(1);
  for (const auto& [name, draw] :
       {std::pair("normal", &normal), {"log-normal", &log_normal}, {"Pareto", &pareto}}) {
    for (const Index size : {30, 300, 3000}) {
      int alarms = 0;
      for (int trial = 0; trial < kTrials; ++trial)
        alarms += valleys(sample(draw, size, random)).empty() ? 0 : 1;
      // At the promised one in a hundred, more than 3% has a chance of 1 in 4000.
      EXPECT_LE(alarms, 0.03 * kTrials) << size << " " << name << " values";
    }
  }
}

TEST(Valleys, APlantedClumpIsCutOff) {
  Random random(2);
  for (const Draw draw : {&normal, &log_normal, &pareto}) {
    for (const Index count : {10, 100, 600}) {
      std::vector<float> values = sample(draw, 1000, random);
      const double honest = largest(values);
      plant(values, count, -100 * honest, random);
      EXPECT_THAT(valleys(values), ElementsAre(AllOf(Gt(honest), Lt(100 * honest)))) << count << " planted";
    }
  }
}

TEST(Valleys, ALoneGrossValueIsCutOffHoweverLarge) {
  Random random(3);
  for (const double place : {50.0, 1e12, 1e38}) {
    std::vector<float> values = sample(&normal, 1000, random);
    const double honest = largest(values);
    plant(values, 1, place, random);
    EXPECT_THAT(valleys(values), ElementsAre(AllOf(Gt(honest), Lt(place))));
  }
}

TEST(Valleys, EachHasACutUnlessTheOptionsForbidIt) {
  Random random(4);
  std::vector<float> values = sample(&normal, 1000, random);
  const double honest = largest(values);
  plant(values, 100, 100, random);
  plant(values, 20, 1e5, random);
  const auto first = AllOf(Gt(honest), Lt(100));
  const auto second = AllOf(Gt(110), Lt(1e5));
  EXPECT_THAT(find_valleys(values, {.least_cut = kLeastCut, .most_above = 120}), ElementsAre(first, second));
  EXPECT_THAT(find_valleys(values, {.least_cut = kLeastCut, .most_above = 119}), ElementsAre(second));
  EXPECT_THAT(find_valleys(values, {.least_cut = 200, .most_above = 120}), ElementsAre(second));
  EXPECT_THAT(find_valleys(values, {.least_cut = kLeastCut, .most_above = 19}), IsEmpty());
}

TEST(Valleys, DegenerateSamplesHaveNone) {
  for (const Index size : {0, 1, 2, 100}) {
    for (const float value : {0.0F, 3.0F}) EXPECT_THAT(valleys(std::vector(size, value)), IsEmpty());
  }
}

}  // namespace
}  // namespace robsvd::test
