#include "kernels/multiply.hpp"

#include "linalg/product.hpp"
#include "support/fenced.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_ON_EVERY_TARGET(MultiplyKernel);

constexpr double kRounding = 1e-13;

TEST_P(MultiplyKernel, AssignsAddsAndSubtracts) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Index depth = 1 + random.below(20);
    const Mat<double> a = noise(rows, depth, random);
    const Mat<double> b = noise(depth, cols, random);
    const Mat<double> before = noise(rows, cols, random);
    const auto after = [&](Update update, const Mat<double>& start) {
      Fenced c(start);
      kernels::multiply({Fenced(a).view(), Fenced(b).view(), c.block(), update});
      return c.values();
    };
    EXPECT_LE(distance(after(Update::assign, Mat<double>::Constant(rows, cols, kNaN)), dot(a, b)), kRounding);
    EXPECT_LE(distance<double>(after(Update::add, before), before + dot(a, b)), kRounding);
    EXPECT_LE(distance<double>(after(Update::subtract, before), before - dot(a, b)), kRounding);
  });
}

TEST_P(MultiplyKernel, ReadsFactorsInEveryLayout) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> a = noise(rows, 11, random);
    const Mat<double> b = noise(11, cols, random);
    const auto error = [&](MatrixView<double> left, Factor<double> right) {
      Fenced c(noise(rows, cols, random));
      kernels::multiply({left, right.matrix, c.block(), Update::assign, right.padded});
      return distance(c.values(), dot(a, b));
    };
    const auto backwards = [](const Mat<double>& reversed) {
      return MatrixView<double>{reversed.data() + reversed.size() - 1, reversed.rows(), reversed.cols(),
                                -reversed.cols(), -1};
    };
    EXPECT_LE(error(Fenced(dagger(a)).view().transposed(), b), kRounding);
    EXPECT_LE(error(view(a), Fenced(dagger(b)).view().transposed()), kRounding);
    EXPECT_LE(error(view(a), Packed<double>(b)), kRounding);
    EXPECT_LE(error(backwards(a.reverse()), backwards(b.reverse())), kRounding);
  });
}

TEST_P(MultiplyKernel, FillsTheUpperTriangleOfAGramMatrix) {
  for_awkward_shapes([](Index rows, Index cols, Random& random) {
    const Mat<double> x = noise(rows, cols, random);
    Fenced gram(Mat<double>::Zero(cols, cols));
    kernels::multiply({view(x).transposed(), view(x), gram.block(), Update::add, false, true});
    EXPECT_LE(distance<double>(gram.values().selfadjointView<Eigen::Upper>(), dot(dagger(x), x)), kRounding);
  });
}

TEST_P(MultiplyKernel, AnEmptySumIsZero) {
  Fenced c(Mat<double>::Ones(3, 5));
  const double unread = kNaN;
  kernels::multiply({row_major(&unread, 3, 0), row_major(&unread, 0, 5), c.block()});
  EXPECT_EQ(distance<double>(c.values(), Mat<double>::Zero(3, 5)), 0);
}

}  // namespace
}  // namespace robsvd::test
