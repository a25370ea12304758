#include "linalg/basis.hpp"

#include <algorithm>
#include <utility>

namespace robsvd {
namespace {

// Orthogonalises one row against those above it, and returns what is left of its length. The row is
// projected again whenever cancellation was heavy (Daniel, Gragg, Kaufman and Stewart's rule).
template <class S>
double orthonormalize_row(Eigen::Ref<Mat<S>> rows, Index i, Index first) {
  auto row = rows.row(i);
  const double original = row.norm();
  double length = original;
  while (length > kEpsilon * original) {
    for (Index j = first; j < i; ++j) row -= rows.row(j).dot(row) * rows.row(j);
    const double before = std::exchange(length, row.norm());
    if (length > 0.5 * before) {
      row *= 1 / length;
      return length;
    }
  }
  return 0;
}

}  // namespace

template <class S>
Mat<S> gaussian(Index rows, Index cols, Random& random) {
  Mat<S> result(rows, cols);
  const kernels::Block<double> parts = writing(result);
  std::generate_n(parts.data, parts.rows * parts.cols, [&] { return random.normal(); });
  return result;
}

template <class S>
void project_out(Factor<S> basis, Eigen::Ref<Mat<S>> x) {
  if (basis.rows() > 0) multiply(product(x, basis.adjoint()), basis, x, Update::subtract);
}

template <class S>
Values orthonormalize_rows(Eigen::Ref<Mat<S>> rows, Index first, Random& random) {
  auto fresh = rows.bottomRows(rows.rows() - first);
  Values lengths = Values::Ones(fresh.rows());
  Values shares = lengths;  // What is left of each row's direction, over all rounds.
  // Block Gram-Schmidt: a round against the old rows is one product, and a round without heavy
  // cancellation leaves the new rows orthogonal to them.
  for (bool settled = false; !settled;) {
    const Values before = first > 0 ? Values(fresh.rowwise().norm().transpose()) : Values::Zero(fresh.rows());
    project_out<S>(rows.topRows(first), fresh);
    settled = true;
    for (Index i = 0; i < fresh.rows(); ++i) {
      double length = orthonormalize_row<S>(rows, first + i, first);
      if (before[i] > 0) shares[i] *= length / before[i];
      if (shares[i] <= kEpsilon) length = 0;
      lengths[i] *= length;
      settled = settled && (first == 0 || length > 0.5 * before[i]);
      while (length == 0) {
        shares[i] = 1;
        fresh.row(i) = gaussian<S>(1, rows.cols(), random);
        length = orthonormalize_row<S>(rows, first + i, 0);
      }
    }
  }
  return lengths;
}

template Mat<double> gaussian(Index, Index, Random&);
template Mat<Complex> gaussian(Index, Index, Random&);
template void project_out(Factor<double>, Eigen::Ref<Mat<double>>);
template void project_out(Factor<Complex>, Eigen::Ref<Mat<Complex>>);
template Values orthonormalize_rows(Eigen::Ref<Mat<double>>, Index, Random&);
template Values orthonormalize_rows(Eigen::Ref<Mat<Complex>>, Index, Random&);

}  // namespace robsvd
