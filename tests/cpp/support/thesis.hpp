// The algorithms of Le's thesis as it prints them, with no shortcut, and in its notation: X is D x N, one
// sample a column, and the components are the columns of U.
#pragma once

#include "linalg/types.hpp"

namespace robsvd::test::thesis {

// Kwak's iteration (2.6) on the deflated data (2.9), from the columns of `starts`.
Mat<double> greedy_l1pca(const Mat<double>& x, const Mat<double>& starts);

// The sigma steps, for every column of A and V: line 6 of Algorithm 1, and lines 6 to 11 of Algorithm 2.
using SigmaStep = Values(const Mat<double>& a, const Mat<double>& v);
Values least_squares(const Mat<double>& a, const Mat<double>& v);
Values exhaustive_search(const Mat<double>& a, const Mat<double>& v);

struct Fit {
  Values sigma;
  Mat<double> v;
};

// Either algorithm from line 2 on, for a fixed number of sweeps. The thesis leaves the first V open; this
// takes the one nearest to A.
Fit alternate(const Mat<double>& x, const Mat<double>& u, SigmaStep& sigma_step, int sweeps);

}  // namespace robsvd::test::thesis
