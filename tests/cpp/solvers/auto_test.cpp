// The method `auto` from end to end, so that the sanitizers see each of its routes.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "robsvd/svd.hpp"
#include "support/matrices.hpp"

namespace robsvd::test {
namespace {

template <class>
class Auto : public testing::Test {};
using Elements = testing::Types<double, float, Complex, std::complex<float>>;
TYPED_TEST_SUITE(Auto, Elements);

using Cells = std::set<std::pair<Index, Index>>;
constexpr Index kRank = 3;
constexpr double kNoise = 0.05;

// Rank 3 about a mean of 5, with gross rows, and gross or missing cells in the others.
template <class T>
struct Damaged {
  using S = Scalar<T>;
  Mat<S> truth;
  Mat<T> x;
  std::vector<std::uint8_t> rows;
  Cells gross;

  Damaged(Index n, Index d, Random& random) : rows(n) {
    truth = dot(noise<S>(n, kRank, random), noise<S>(kRank, d, random)) + kNoise * noise<S>(n, d, random);
    truth.array() += 5;
    Mat<S> damaged = truth;
    for (Index i = 0; i < n; ++i) {
      if (i % 12 == 5) {
        rows[i] = 1;
        damaged.row(i) += 20 * noise<S>(1, d, random);
        continue;
      }
      damaged(i, random.below(d)) = kNaN;
      if (i % 4 == 0) damaged(i, gross.emplace(i, random.below(d)).first->second) = i == 0 ? kInfinity : 60;
    }
    x = damaged.template cast<T>();
  }

  // The largest error in the good rows. An entry of a bad row must be as it was.
  [[nodiscard]] double error_of(const Matrix<T>& cleaned) const {
    Mat<S> expected = truth;
    for (Index i = 0; i < x.rows(); ++i) {
      if (rows[i] != 0) expected.row(i) = x.row(i).template cast<S>();
    }
    return distance<S>(dense(cleaned).template cast<S>(), expected);
  }
};

template <class T>
Cells outlier_cells(const SvdResult<T>& result) {
  Cells cells;
  for (const OutlierCell& cell : result.outlier_cells) cells.emplace(cell.row, cell.column);
  return cells;
}

TYPED_TEST(Auto, FindsAndUndoesEveryKindOfDamageAtOnce) {
  using S = Scalar<TypeParam>;
  Random random(1);
  for (const auto& [n, d] : {std::pair(400, 21), {60, 700}, {9000, 17}}) {
    SCOPED_TRACE(testing::Message() << n << " x " << d);
    const Damaged<TypeParam> data(n, d, random);
    const SvdResult<TypeParam> result = svd(view(data.x), {.center = true, .compare_with_plain = true});
    ASSERT_EQ(result.rank, kRank);
    EXPECT_EQ(result.outlier_rows, data.rows);
    EXPECT_TRUE(std::ranges::includes(outlier_cells(result), data.gross));
    EXPECT_LE(result.outlier_cells.size(), data.gross.size() + data.x.size() / 500);
    EXPECT_GT(result.s_plain.back(), result.s.back());
    EXPECT_LE(data.error_of(result.clean(view(data.x))), 8 * kNoise);

    const Mat<S> scores = dense(result.transform(view(data.x))).template cast<S>();
    const Mat<S> fit = dense(result.reconstruct()).template cast<S>();
    const Mat<S> vt = dense(result.Vt).template cast<S>();
    const Row<S> center = Eigen::Map<const Row<TypeParam>>(result.center.data(), d).template cast<S>();
    const Mat<S> rebuilt = dot(scores, vt).rowwise() + center;
    for (Index i = 0; i < n; ++i) {
      if (data.rows[i] != 0) continue;
      ASSERT_LE(distance<S>(fit.row(i), data.truth.row(i)), 8 * kNoise) << "row " << i;
      ASSERT_LE(distance<S>(fit.row(i), rebuilt.row(i)), kNoise) << "row " << i;
    }
  }
}

TYPED_TEST(Auto, GivesFiniteFactorsForTinyMatricesWithAnyDamage) {
  using S = Scalar<TypeParam>;
  Random random(2);
  for (const Index n : {1, 2, 3, 5, 12}) {
    for (const Index d : {1, 2, 3, 5, 12}) {
      for (const double damage : {0.0, 1e30, kNaN, kInfinity}) {
        SCOPED_TRACE(testing::Message() << n << " x " << d << " with " << damage);
        Mat<S> values = noise<S>(n, d, random);
        for (Index cell = 1; cell < values.size(); cell += 1 + random.below(6)) values(cell) = damage;
        const Mat<TypeParam> x = values.template cast<TypeParam>();
        const bool standardize = random.below(2) == 0;
        const SvdResult<TypeParam> result = svd(view(x), {.center = standardize, .scale = standardize});
        EXPECT_LT(2 * std::ranges::count(result.outlier_rows, 1), n);
        EXPECT_TRUE(std::isfinite(result.s.front()));
        EXPECT_LE(orthonormality_error<S>(dense(result.Vt).template cast<S>()), 1e-6);
        EXPECT_LE(orthonormality_error<S>(dagger<S>(dense(result.U).template cast<S>())), 1e-6);
        EXPECT_EQ(result.transform(view(x)).cols(), result.rank);
      }
    }
  }
}

TEST(AutoOverrides, TrustedRowsAndColumnsKeepTheirValues) {
  Random random(3);
  const Damaged<double> data(400, 21, random);
  const Index column = data.gross.rbegin()->second;
  const SvdResult<double> result =
      svd(view(data.x), {.rank = kRank, .trusted_rows = {4, 5}, .trusted_columns = {column}});
  EXPECT_EQ(result.outlier_rows[5], 0);
  EXPECT_EQ(result.outlier_rows[17], 1);
  for (const Repair<double>& repair : result.repairs) {
    const bool is_trusted = repair.row == 4 || repair.row == 5 || repair.column == column;
    EXPECT_FALSE(is_trusted && std::isfinite(repair.original)) << repair.row << ", " << repair.column;
  }
}

TEST(AutoOverrides, TheModelUndoesItsLogarithms) {
  Random random(4);
  const Damaged<double> data(400, 21, random);
  const Mat<double> x = data.x.unaryExpr([](double value) { return std::exp(value); });
  const SvdResult<double> result = svd(view(x), {.rank = kRank, .center = true, .log = true});
  Matrix<double> cleaned = result.clean(view(x));
  tile(cleaned) = tile(cleaned).array().log();
  EXPECT_LE(data.error_of(cleaned), 8 * kNoise);
}

TEST(AutoModel, RefusesDataOfAnotherKind) {
  const Mat<double> x = Mat<double>::Ones(5, 3);
  const SvdModel model = svd(view(x)).model;
  EXPECT_THROW(std::ignore = model.transform(view(x.leftCols(2))), DataError);
  EXPECT_THROW(std::ignore = model.clean(view(Mat<Complex>(x))), DataError);
  EXPECT_THROW(std::ignore = SvdModel().clean(view(x)), ArgumentError);
}

}  // namespace
}  // namespace robsvd::test
