#include "linalg/factorize.hpp"

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(Factorize);

TYPED_TEST(Factorize, ThinSvdRecoversDesignedSpectra) {
  Random random(1);
  for (const auto& [name, s] : hard_spectra(9)) {
    for (const auto& [rows, cols] : {std::pair(30, 9), {9, 30}, {9, 9}}) {
      SCOPED_TRACE(name);
      const Mat<TypeParam> a = with_singular_values<TypeParam>(rows, cols, s, random);
      const ThinSvd<TypeParam> svd = thin_svd(a);
      EXPECT_LE(distance(svd.s, s), 1e-14);
      EXPECT_LE(distance(dot(svd.u, dot(diagonal<TypeParam>(svd.s), svd.vt)), a), 1e-14);
    }
  }
}

TYPED_TEST(Factorize, EigenpairsComeFromTheUpperTriangleByEitherRoute) {
  Random random(2);
  for (const auto& [name, s] : hard_spectra(30)) {
    const Mat<TypeParam> x = with_singular_values<TypeParam>(40, 30, s, random);
    const Mat<TypeParam> gram = dot(dagger(x), x);
    for (const Index count : {1, 5, 12, 30}) {
      SCOPED_TRACE(testing::Message() << name << ", " << count << " pairs");
      const auto [values, vectors] =
          largest_eigenpairs<TypeParam>(gram.template triangularView<Eigen::Upper>(), count);
      EXPECT_LE(distance(values, s.head(count).square()), 1e-14);
      EXPECT_LE(orthonormality_error(vectors), 1e-13);
      EXPECT_LE(distance(dot(vectors, gram), dot(diagonal<TypeParam>(values), vectors)), 1e-14);
    }
  }
}

TEST(PolarFactor, UndoesASymmetricStretch) {
  Random random(3);
  for (const Index rows : {6, 25}) {
    for (const double condition : {1.0, 1.5, 10.0, 1e3, 1e8}) {
      for (const double size : {1e-100, 1.0, 1e100}) {
        const Mat<double> q = with_singular_values(rows, 6, Values::Ones(6), random);
        const Mat<double> axes = with_singular_values(6, 6, Values::Ones(6), random);
        const Mat<double> stretch = diagonal(Values::LinSpaced(6, size, size / condition));
        const Mat<double> a = dot(q, dot(dagger(axes), dot(stretch, axes)));
        EXPECT_LE(distance(polar_factor(a), q), 1e-14 * condition) << condition << ", " << size;
      }
    }
  }
}

TEST(PolarFactor, IsOrthonormalAndNearestEvenForASingularMatrix) {
  Random random(4);
  std::vector<Spectrum> spectra = hard_spectra(10);
  spectra.push_back({"zero", Values::Zero(10)});
  for (const auto& [name, s] : spectra) {
    const Mat<double> a = with_singular_values(15, 10, s, random);
    const Mat<double> q = polar_factor(a);
    EXPECT_LE(orthonormality_error(dagger(q)), 1e-14) << name;
    // No orthonormal matrix makes this trace larger than the sum of the singular values.
    EXPECT_NEAR(dot(dagger(q), a).trace(), s.sum(), 1e-13) << name;
  }
}

}  // namespace
}  // namespace robsvd::test
