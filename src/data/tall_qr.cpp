#include "data/tall_qr.hpp"

#include <Eigen/Cholesky>

#include "data/passes.hpp"
#include "linalg/basis.hpp"

namespace robsvd {
namespace {

// Randomises each column that gives no original column more than its rounding error.
template <class S>
bool replace_spent_columns(Matrix<S>& a, const Values& lengths, Mat<S>& r, Random& random) {
  bool replaced = false;
  for (Index j = 0; j < a.cols(); ++j) {
    const Values given = r.row(j).array().abs() * lengths[j];
    const bool spent = r(j, j) != 0.0 && (given <= kEpsilon * r.topRows(j).colwise().norm().array()).all();
    if (!spent && lengths[j] > 1e-140) continue;
    tile(a).col(j) = gaussian<S>(a.rows(), 1, random);
    r.row(j).setZero();
    replaced = true;
  }
  return replaced;
}

}  // namespace

template <class S>
TallQr<S> tall_qr(Team& team, Matrix<S>& a, Random& random) {
  const ArraySource<S> source(a.view());
  const Index k = a.cols();
  const Mat<S> identity = Mat<S>::Identity(k, k);
  Mat<S> r = identity;
  for (;;) {
    Mat<S> gram = gram_of(team, LongSide<S>(source));
    const Values lengths = gram.diagonal().real().transpose().array().sqrt();
    if (replace_spent_columns(a, lengths, r, random)) continue;
    const Row<double> inverse_lengths = lengths.inverse();
    gram = inverse_lengths.asDiagonal() * gram * inverse_lengths.asDiagonal();

    // A shift keeps the factorisation alive when rounding has made the Gram matrix indefinite.
    Eigen::LLT<Mat<S>, Eigen::Upper> cholesky(gram);
    bool shifted = false;
    for (double shift = 1e-14; cholesky.info() != Eigen::Success; shift *= 100, shifted = true) {
      cholesky.compute(gram + shift * identity);
    }
    const Mat<S> inverse = cholesky.matrixU().solve(identity);
    const Mat<S> step = Mat<S>(cholesky.matrixU()) * lengths.matrix().asDiagonal();
    r = product(step, r);
    const Mat<S> to_q = inverse_lengths.asDiagonal() * inverse;
    // The loss of orthogonality is epsilon times the squared norm of the inverse.
    if (!shifted && inverse.squaredNorm() <= 16.0 * static_cast<double>(k)) return {r, to_q};
    multiply_in_place<S>(team, a, to_q);
  }
}

template TallQr<double> tall_qr(Team&, Matrix<double>&, Random&);
template TallQr<Complex> tall_qr(Team&, Matrix<Complex>&, Random&);

}  // namespace robsvd
