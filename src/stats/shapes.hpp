// The shape of a small cloud of points, one a row.
#pragma once

#include "data/scratch.hpp"

namespace robsvd {

double median_length(const Mat<double>& points, Scratch& scratch);

// Whether they lie much closer to each other than to the origin.
bool is_compact(Mat<double> points);

// Whether they vary along some directions more than noise would, whatever the scale of each row and column.
bool has_structure(Mat<double> points, Scratch& scratch);

// By single linkage, cut where a link is long against both the usual link and the whole cloud.
double largest_cluster_share(const Mat<double>& points, Scratch& scratch);

}  // namespace robsvd
