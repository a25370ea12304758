#include "linalg/product.hpp"

#include "support/matrices.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(Product);

TYPED_TEST(Product, MatchesTheDefinitionOnTheKernelAndOnBlas) {
  using M = Mat<TypeParam>;
  Random random(1);
  for (const auto& [rows, depth, cols] :
       {std::tuple(1, 1, 1), {1, 7, 5}, {5, 1, 7}, {7, 5, 1}, {257, 256, 259}}) {
    SCOPED_TRACE(testing::Message() << rows << " x " << depth << " x " << cols);
    const M a = noise<TypeParam>(rows, depth, random);
    const M b = noise<TypeParam>(depth, cols, random);
    const M expected = dot(a, b);
    EXPECT_LE(distance(product(a, b), expected), 1e-12);
    EXPECT_LE(distance(product(adjoint(dagger(a)), adjoint(dagger(b))), expected), 1e-12);
    EXPECT_LE(distance(product(a, Packed<TypeParam>(adjoint(dagger(b)))), expected), 1e-12);

    M c = expected;
    multiply(a, b, c, Update::add);
    EXPECT_LE(distance<TypeParam>(c, expected + expected), 1e-12);
    multiply(a, b, c, Update::subtract);
    EXPECT_LE(distance(c, expected), 1e-12);
  }
}

TYPED_TEST(Product, GramMatricesAccumulateOverBlocks) {
  using M = Mat<TypeParam>;
  Random random(2);
  for (const Index cols : {1, 10, 70}) {
    const M x = noise<TypeParam>(21, cols, random);
    M gram = M::Zero(cols, cols);
    add_gram(x.topRows(20), gram);
    add_gram(x.bottomRows(1), gram);
    EXPECT_LE(distance<TypeParam>(gram.template selfadjointView<Eigen::Upper>(), dot(dagger(x), x)), 1e-13);
  }
}

}  // namespace
}  // namespace robsvd::test
