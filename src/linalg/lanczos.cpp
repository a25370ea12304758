#include "linalg/lanczos.hpp"

#include <algorithm>

#include "linalg/basis.hpp"

namespace robsvd {
namespace {

template <class S>
double worst_residual(const Values& values, const Mat<S>& residuals, const LanczosOptions& options) {
  const double top = std::max(values[0], 0.0);
  const double rounding = std::max(64 * kEpsilon * top, options.noise * std::sqrt(top));
  if (top <= options.noise * options.noise) return 0;
  double worst = 0;
  for (Index j = 0; j < count_resolved(values.head(options.count)); ++j) {
    worst = std::max(worst, residuals.row(j).norm() / std::max(options.tolerance * values[j], rounding));
  }
  return worst;
}

}  // namespace

Index count_resolved(const Values& eigenvalues) {
  return std::max<Index>(1, (eigenvalues >= 1e-6 * eigenvalues[0]).count());
}

template <class S>
LanczosResult<S> block_lanczos(FunctionRef<Mat<S>(const Mat<S>&)> times_gram, const Mat<S>& start,
                               const LanczosOptions& options, Random& random) {
  const Index block = start.rows();
  const Index capacity = std::min(start.cols(), std::max<Index>(6 * block, 96));
  Mat<S> basis(capacity, start.cols());
  Mat<S> image(capacity, start.cols());  // basis G
  Mat<S> projected = Mat<S>::Zero(capacity, capacity);
  Mat<S> directions = start;
  Index size = 0;
  for (int iteration = 1;; ++iteration) {
    const Index added = std::min(block, capacity - size);
    basis.middleRows(size, added) = directions.topRows(added);
    orthonormalize_rows<S>(basis.topRows(size + added), size, random);
    image.middleRows(size, added) = times_gram(basis.middleRows(size, added));
    multiply(basis.topRows(size + added), adjoint(image.middleRows(size, added)),
             projected.block(0, size, size + added, added));
    size += added;

    const bool restart = size + block > capacity && capacity < start.cols();
    const Index kept = restart ? std::max(block, capacity / 2) : block;
    const Eigenpairs<S> ritz = largest_eigenpairs<S>(projected.topLeftCorner(size, size), kept);
    const Mat<S> vectors = product(ritz.vectors, basis.topRows(size));
    const Mat<S> images = product(ritz.vectors, image.topRows(size));
    // The residuals span the next block of the Krylov space.
    directions =
        images.topRows(block) - ritz.values.head(block).matrix().asDiagonal() * vectors.topRows(block);

    const double residual = size == start.cols() ? 0 : worst_residual(ritz.values, directions, options);
    if (residual <= 1 || iteration >= options.max_iterations) {
      return {{ritz.values.head(options.count), images.topRows(options.count)}, residual, iteration};
    }
    if (restart) {
      size = kept;
      basis.topRows(size) = vectors;
      image.topRows(size) = images;
      projected.topLeftCorner(size, size) = ritz.values.matrix().template cast<S>().asDiagonal();
    }
  }
}

template LanczosResult<double> block_lanczos(FunctionRef<Mat<double>(const Mat<double>&)>, const Mat<double>&,
                                             const LanczosOptions&, Random&);
template LanczosResult<Complex> block_lanczos(FunctionRef<Mat<Complex>(const Mat<Complex>&)>,
                                              const Mat<Complex>&, const LanczosOptions&, Random&);

}  // namespace robsvd
