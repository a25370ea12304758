#include "data/views.hpp"

#include "support/sources.hpp"

namespace robsvd::test {
namespace {

Mat<double> whole(const Source<double>& source) {
  Scratch scratch;
  return source.read({0, source.rows()}, scratch);
}

TEST(Views, ASubsetHasTheListedRows) {
  Random random(1);
  const Mat<Complex> x = noise<Complex>(20, 7, random);
  const ArraySource<Complex> source(view(x));
  const std::vector<Index> rows = {0, 3, 4, 5, 9, 11, 12, 19};
  expect_every_tile<Complex>(RowSubset<Complex>(source, rows), x(rows, Eigen::all));
}

TEST(Views, LogarithmsUndoAShiftedExponential) {
  Random random(2);
  const Mat<double> expected = noise(9, 7, random);
  const Mat<double> x = expected.array().exp() - 0.5;
  const ArraySource<double> source(view(x));
  expect_every_tile<double>(Logarithms(source, 0.5), expected, 1e-14);
}

TEST(Views, LogarithmsKeepMissingAndInfiniteCellsApart) {
  const Mat<double> x{{kNaN, kInfinity, -kInfinity}};
  const ArraySource<double> source(view(x));
  const Mat<double> logs = whole(Logarithms(source, 1));
  EXPECT_TRUE(std::isnan(logs(0)));
  EXPECT_EQ(logs(1), kInfinity);
  EXPECT_EQ(logs(2), -kInfinity);
}

TEST(Views, RealPartsAlternateWithImaginaryOnes) {
  Random random(3);
  const Mat<Complex> x = noise<Complex>(9, 5, random);
  Mat<double> expected(9, 10);
  for (Index j = 0; j < x.cols(); ++j) expected.middleCols(2 * j, 2) << x.col(j).real(), x.col(j).imag();
  const ArraySource<Complex> source(view(x));
  expect_every_tile<double>(RealParts(source), expected);
}

TEST(Views, OneBadPartSpoilsBoth) {
  const Mat<Complex> x{{Complex(1, kNaN), Complex(-kInfinity, 2)}};
  const ArraySource<Complex> source(view(x));
  const Mat<double> parts = whole(RealParts(source));
  EXPECT_TRUE(parts.leftCols(2).array().isNaN().all());
  EXPECT_TRUE(parts.rightCols(2).array().isInf().all());
}

}  // namespace
}  // namespace robsvd::test
