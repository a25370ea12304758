#include "linalg/lanczos.hpp"

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(BlockLanczos);

constexpr Index kCount = 5;
constexpr Index kBlock = 8;
constexpr double kTolerance = 1e-9;

template <class S>
Mat<S> gram_with(const Values& singular_values, Random& random) {
  const Mat<S> x =
      with_singular_values<S>(singular_values.size(), singular_values.size(), singular_values, random);
  return dot(dagger(x), x);
}

template <class S>
LanczosResult<S> search(const Mat<S>& gram, int max_iterations, Random& random) {
  return block_lanczos<S>([&](const Mat<S>& rows) { return dot(rows, gram); },
                          noise<S>(kBlock, gram.cols(), random), {kCount, kTolerance, 0, max_iterations},
                          random);
}

TYPED_TEST(BlockLanczos, FindsTheLargestPairsOfDesignedSpectra) {
  Random random(1);
  for (const Index size : {8, 21, 130}) {  // The last is too large for the basis, and needs restarts.
    for (const auto& [name, s] : hard_spectra(size)) {
      SCOPED_TRACE(testing::Message() << name << ", size " << size);
      const Mat<TypeParam> gram = gram_with<TypeParam>(s, random);
      const LanczosResult<TypeParam> result = search(gram, 200, random);
      const Index resolved = count_resolved(s.head(kCount).square());
      const Values values = result.pairs.values.head(resolved);
      const Mat<TypeParam> vectors = result.pairs.vectors.topRows(resolved).rowwise().normalized();

      EXPECT_LE(result.residual, 1);
      EXPECT_LE(distance(values, s.head(resolved).square()), 1e-13);
      EXPECT_LE(orthonormality_error(vectors), kTolerance);
      EXPECT_LE(distance(dot(vectors, gram), dot(diagonal<TypeParam>(values), vectors)), kTolerance);
    }
  }
}

TYPED_TEST(BlockLanczos, AdmitsThatItRanOutOfIterations) {
  Random random(2);
  const auto result = search(gram_with<TypeParam>(Values::LinSpaced(60, 1, 0.5), random), 2, random);
  EXPECT_EQ(result.iterations, 2);
  EXPECT_GT(result.residual, 1);
}

}  // namespace
}  // namespace robsvd::test
