#include "solvers/decomposition.hpp"

namespace robsvd {

template <class S>
Row<S> fix_signs(Mat<S>& vt) {
  constexpr double kNearTie = 1 - 2e-6;  // On squares, and wide enough for float32 input.
  Row<S> turns(vt.rows());
  for (Index j = 0; j < vt.rows(); ++j) {
    const double largest = vt.row(j).cwiseAbs2().maxCoeff();
    Index lead = 0;
    while (std::norm(vt(j, lead)) < kNearTie * largest) ++lead;
    const double magnitude = std::abs(vt(j, lead));
    turns[j] = vt(j, lead) / magnitude;
    vt.row(j) *= Eigen::numext::conj(turns[j]);
    vt(j, lead) = magnitude;
  }
  return turns;
}

template Row<double> fix_signs(Mat<double>&);
template Row<Complex> fix_signs(Mat<Complex>&);

}  // namespace robsvd
