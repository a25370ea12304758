#include "data/tall_qr.hpp"

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(CholeskyQr);

// Each column must come back to within rounding of its own length.
template <class S>
void expect_qr(const Mat<S>& a, Random& random) {
  Team team;
  Matrix<S> left_behind = owned(a);
  const auto [r, to_q] = tall_qr(team, left_behind, random);
  const Mat<S> q = dot(dense(left_behind), to_q);
  EXPECT_LE(orthonormality_error(dagger(q)), 1e-13);
  EXPECT_EQ(distance<S>(r.template triangularView<Eigen::Upper>(), r), 0);
  const Mat<S> rebuilt = dot(q, r);
  for (Index j = 0; j < a.cols(); ++j) {
    EXPECT_LE(distance<S>(rebuilt.col(j), a.col(j)), 1e-14 * a.col(j).norm()) << "column " << j;
  }
}

TYPED_TEST(CholeskyQr, IsAccurateWhateverTheCondition) {
  Random random(1);
  for (const auto& [name, s] : hard_spectra(10)) {
    for (const Index rows : {10, 57, 5000}) {
      SCOPED_TRACE(testing::Message() << name << ", " << rows << " rows");
      expect_qr(with_singular_values<TypeParam>(rows, 10, s, random), random);
    }
  }
}

TYPED_TEST(CholeskyQr, TakesColumnsOfVeryDifferentLengths) {
  Random random(2);
  expect_qr(dot(noise<TypeParam>(40, 4, random), diagonal<TypeParam>(values_of({1e-100, 1e100, 1, 1e-50}))),
            random);
}

TYPED_TEST(CholeskyQr, CompletesZeroAndRepeatedColumns) {
  Random random(3);
  expect_qr<TypeParam>(Mat<TypeParam>::Zero(6, 3), random);
  expect_qr<TypeParam>(Mat<TypeParam>::Ones(6, 6), random);
  Mat<TypeParam> a = noise<TypeParam>(30, 5, random);
  a.col(0).setZero();
  a.col(3) = a.col(1);
  expect_qr(a, random);
}

}  // namespace
}  // namespace robsvd::test
