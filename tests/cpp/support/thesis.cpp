#include "support/thesis.hpp"

#include <Eigen/SVD>

#include "support/matrices.hpp"

namespace robsvd::test::thesis {
namespace {

Mat<double> sgn(const Mat<double>& a) {
  return a.unaryExpr([](double value) { return value < 0 ? -1.0 : 1.0; });
}

// U' V'^T, where (U', Sigma', V') = SVD(a).
Mat<double> procrustes(const Mat<double>& a) {
  const Eigen::JacobiSVD<Mat<double>> svd(a, Eigen::ComputeThinU | Eigen::ComputeThinV);
  return dot<double>(svd.matrixU(), svd.matrixV().transpose());
}

}  // namespace

Mat<double> greedy_l1pca(const Mat<double>& x, const Mat<double>& starts) {
  Mat<double> u(starts.rows(), starts.cols());
  Mat<double> projector = Mat<double>::Identity(x.rows(), x.rows());
  for (Index k = 0; k < starts.cols(); ++k) {
    const Mat<double> deflated = dot(projector, x);
    Mat<double> b = sgn(dot<double>(dagger(deflated), starts.col(k)));
    for (Mat<double> before; distance(b, before) > 0;) {
      before = b;
      b = sgn(dot(dagger(deflated), dot(deflated, before)));
    }
    const Mat<double> q = dot(deflated, b).normalized();
    u.col(k) = q;
    projector -= dot(q, dagger(q));
  }
  return u;
}

Values least_squares(const Mat<double>& a, const Mat<double>& v) {
  Values sigma(a.cols());
  for (Index i = 0; i < a.cols(); ++i) sigma[i] = a.col(i).dot(v.col(i)) / v.col(i).norm();
  return sigma;
}

Values exhaustive_search(const Mat<double>& a, const Mat<double>& v) {
  Values sigma(a.cols());
  for (Index i = 0; i < a.cols(); ++i) {
    double least = kInfinity;
    for (Index j = 0; j < a.rows(); ++j) {
      const double s = a(j, i) / v(j, i);
      const double m = (a.col(i) - s * v.col(i)).lpNorm<1>();
      if (m < least) {
        least = m;
        sigma[i] = s;
      }
    }
  }
  return sigma;
}

Fit alternate(const Mat<double>& x, const Mat<double>& u, SigmaStep& sigma_step, int sweeps) {
  const Mat<double> a = dot(dagger(x), u);
  Fit fit{Values::Zero(u.cols()), procrustes(a)};
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    fit.sigma = sigma_step(a, fit.v);
    fit.v = procrustes(dot(a, diagonal(fit.sigma.inverse())));
  }
  return fit;
}

}  // namespace robsvd::test::thesis
