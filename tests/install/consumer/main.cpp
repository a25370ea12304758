// Passes Eigen matrices, results and exceptions across the library's boundary. Eigen picks its allocator by
// compiler flags, so this would crash if any of the library's Eigen code met ours.
#include <Eigen/Core>
#include <iostream>
#include <robsvd/robsvd.hpp>

int main() {
  Eigen::MatrixXd x = Eigen::MatrixXd::Zero(5000, 3);
  x.diagonal() << 1, 3, 2;
  robsvd::SvdOptions options;
  options.rank = 2;
  options.method = robsvd::Method::plain;

  robsvd::SvdResult<double> result = robsvd::svd(robsvd::view(x), options);
  const robsvd::Matrix<double> u = result.U;  // Allocated here, while the library's copy is freed here.
  result.U = {};
  std::cout << result.s[0] << ' ' << result.s[1] << ' ' << u(1, 0) << '\n';

  const Eigen::MatrixXcf z = x.cast<std::complex<float>>();
  std::cout << robsvd::svd(robsvd::view(z.rightCols(2).transpose()), options).s[1] << '\n';

  x(7, 2) = std::numeric_limits<double>::quiet_NaN();
  try {
    robsvd::svd(robsvd::view(x), options);
  } catch (const robsvd::CellError& error) {
    std::cout << error.row() << ' ' << error.column() << '\n';
  }
}
