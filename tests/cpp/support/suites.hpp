// Suites that repeat each of their tests.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <complex>
#include <cstdint>

namespace robsvd::test {

class OnEveryTarget : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

using RealAndComplex = testing::Types<double, std::complex<double>>;

}  // namespace robsvd::test

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.

// For TEST_P: every SIMD target that was compiled and that this CPU can run.
#define ROBSVD_SUITE_ON_EVERY_TARGET(Suite)                                                       \
  using Suite = robsvd::test::OnEveryTarget;                                                      \
  INSTANTIATE_TEST_SUITE_P(Target, Suite, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                           [](const auto& target) { return hwy::TargetName(target.param); })

// For TYPED_TEST: both scalars of the core.
#define ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(Suite) \
  template <class>                               \
  class Suite : public testing::Test {};         \
  TYPED_TEST_SUITE(Suite, robsvd::test::RealAndComplex)

// NOLINTEND(bugprone-macro-parentheses)
