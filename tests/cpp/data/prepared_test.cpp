#include "data/prepared.hpp"

#include "support/sources.hpp"
#include "support/suites.hpp"

namespace robsvd::test {
namespace {

ROBSVD_SUITE_FOR_REAL_AND_COMPLEX(PreparedMatrix);

template <class S>
void check_each_step(Index rows, Index cols, Random& random) {
  Mat<S> x = noise<S>(rows, cols, random);
  Mat<S> expected = x;
  std::vector<Repair<S>> repairs;
  for (Index cell = 0; cell < x.size(); cell += 1 + random.below(9)) {
    x(cell) = kNaN;
    repairs.push_back({cell / cols, cell % cols, x(cell), expected(cell), kNaN});
  }
  const ArraySource<S> source(view(x));
  expect_every_tile<S>(Prepared<S>(source, repairs), expected);

  // What is blanked may hold anything.
  const std::vector<Index> blank = {1, cols - 1};
  x(Eigen::all, blank).setConstant(kNaN);
  Prepared<S> prepared(source, repairs, blank);
  const Affine<S> affine{noise<S>(1, cols, random), noise(1, cols, random)};
  prepared.set_affine(affine);
  for (Index j = 0; j < cols; ++j)
    expected.col(j) = (expected.col(j).array() - affine.center[j]) * affine.gain[j];
  expected(Eigen::all, blank).setZero();
  expect_every_tile<S>(prepared, expected);

  RowFlags picked(rows, 1);
  for (const Index i : {Index{0}, rows / 2}) {
    picked[i] = 0;
    x.row(i).setConstant(kInfinity);
    expected.row(i).setZero();
  }
  prepared.pick_rows(picked);
  expect_every_tile<S>(prepared, expected);
}

TYPED_TEST(PreparedMatrix, ReplacesThenStandardizesThenBlanks) {
  Random random(1);
  check_each_step<TypeParam>(23, 9, random);
  check_each_step<TypeParam>(9, 23, random);
}

TYPED_TEST(PreparedMatrix, ReadsUntouchedRowsInPlace) {
  Random random(2);
  const Mat<TypeParam> x = noise<TypeParam>(10, 4, random);
  const ArraySource<TypeParam> source(view(x));
  const std::vector<Repair<TypeParam>> repairs = {{1, 2, x(1, 2), 7, 5}};
  Prepared<TypeParam> prepared(source, repairs);
  prepared.pick_rows({1, 1, 1, 1, 1, 1, 1, 1, 0, 1});
  Scratch scratch;
  EXPECT_EQ(prepared.read({2, 6}, scratch).data(), &x(2, 0));
  EXPECT_EQ(prepared.read({1, 6}, scratch)(0, 2), 7.0);
  EXPECT_EQ(prepared.read({2, 7}, scratch)(6, 0), 0.0);
}

}  // namespace
}  // namespace robsvd::test
