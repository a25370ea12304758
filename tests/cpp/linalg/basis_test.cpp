#include "linalg/basis.hpp"

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(OrthonormalizeRows);

TYPED_TEST(OrthonormalizeRows, KeepsTheSpanOfEveryLeadingSetOfRows) {
  using M = Mat<TypeParam>;
  Random random(1);
  for (const auto& [name, s] : hard_spectra(12)) {
    for (const auto& [cols, first] : {std::pair(12, 0), {12, 5}, {40, 0}, {40, 5}}) {
      SCOPED_TRACE(testing::Message() << name << ", " << cols << " columns, from row " << first);
      const M given = with_singular_values<TypeParam>(12, cols, s, random);
      M q = given;
      orthonormalize_rows<TypeParam>(q.topRows(first), 0, random);
      const M finished = q.topRows(first);
      const Values lengths = orthonormalize_rows<TypeParam>(q, first, random);

      EXPECT_LE(orthonormality_error(q), 1e-14);
      EXPECT_EQ(distance<TypeParam>(q.topRows(first), finished), 0);
      const M lower = dot(given, dagger(q)).template triangularView<Eigen::Lower>();
      EXPECT_LE(distance(dot(lower, q), given), 1e-14);
      EXPECT_LE(distance(lengths, lower.diagonal().tail(12 - first).real().transpose()), 1e-14);
    }
  }
}

TYPED_TEST(OrthonormalizeRows, ReplacesZeroAndRepeatedRows) {
  Random random(2);
  for (const Index first : {0, 1}) {
    Mat<TypeParam> rows = Mat<TypeParam>::Zero(4, 4);
    rows(0, 0) = 1;
    rows(1, 0) = 3;
    const Values lengths = orthonormalize_rows<TypeParam>(rows, first, random);
    EXPECT_EQ(distance(lengths.tail(3), Values::Zero(3)), 0);
    EXPECT_LE(orthonormality_error(rows), 1e-14);
  }
}

}  // namespace
}  // namespace robsvd::test
