#include "kernels/l1.hpp"

#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(L1Kernel);

TEST_P(L1Kernel, FlippingKeepsTheSignedSumsUpToDate) {
  for_awkward_shapes([](Index components, Index cols, Random& random) {
    constexpr Index kRows = 13;
    const Mat<double> x = noise(kRows, cols, random);
    const Index bytes = kernels::sign_bytes(components);
    std::vector<std::uint8_t> negative(kRows * bytes);
    Mat<double> signs = Mat<double>::Ones(kRows, components);
    Fenced sums(dot(dagger(signs), x));

    for (int round = 0; round < 3; ++round) {
      Mat<double> scores = noise(kRows, components, random);
      scores(0, 0) = round == 1 ? -0.0 : -1;  // Zero counts as positive, whatever its sign bit.
      const Mat<double> new_signs = scores.unaryExpr([](double score) { return score < 0 ? -1.0 : 1.0; });
      const Index flips = kernels::flip_signs(Fenced(x).input(), Fenced(scores).input(),
                                              {negative.data(), kRows, bytes, bytes}, sums.block());
      EXPECT_EQ(flips, (new_signs.array() != signs.array()).count());
      EXPECT_LE(distance(sums.values(), dot(dagger(new_signs), x)), 1e-13);
      signs = new_signs;
    }
  });
}

TEST_P(L1Kernel, SlopeCandidatesAreRatiosWeightedByTheDivisor) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> a = noise(rows, cols, random);
    const Mat<double> v = noise(rows, cols, random);
    Fenced candidates(a);
    Fenced weights(v);
    kernels::slope_candidates(candidates.block(), weights.block());
    EXPECT_EQ(distance<double>(candidates.values(), a.cwiseQuotient(v)), 0);
    EXPECT_EQ(distance<double>(weights.values(), v.cwiseAbs()), 0);
  });
}

}  // namespace
}  // namespace robsvd::test
