// The robust singular value decomposition.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "robsvd/error.hpp"
#include "robsvd/export.hpp"
#include "robsvd/matrix.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

enum class Method {
  l1_csvd,    ///< Le's Algorithm 2: L1 components, and singular values fitted in the L1 norm.
  l1l2_csvd,  ///< Le's Algorithm 1: L1 components, and singular values fitted by least squares.
  plain,      ///< The ordinary truncated SVD.
};

/// The names that the command line and Python use, such as "l1-csvd".
ROBSVD_API std::span<const std::string_view> method_names();
ROBSVD_API std::string_view name(Method method);
/// Throws `ArgumentError`, listing the names, for any other text.
ROBSVD_API Method parse_method(std::string_view text);

struct SvdOptions {
  /// How many components to return, from 1 to min(n, d). Unset, it is chosen from the data.
  std::optional<Index> rank;
  Method method = Method::l1_csvd;
  /// Subtract each column's location: the mean for `plain`, the median for the L1 methods.
  bool center = false;
  /// Divide by each column's spread: the standard deviation for `plain`, the MAD for the L1 methods.
  bool scale = false;
  /// L1 methods: how many components to fit before keeping the largest `rank`. Unset, it is
  /// min(n, d, max(2 rank, 10)). `working_rank = rank` is the algorithm as the thesis prints it.
  std::optional<Index> working_rank;
  /// The budget and the relative tolerance of the method's main loop. Unset, each method has its own.
  std::optional<int> max_iterations;
  std::optional<double> tolerance;
  std::uint64_t seed = 0;
  /// Unset, it is OpenMP's default. The answer is the same for every count.
  std::optional<int> threads;
  ProgressCallback progress;
};

/// (X - center) / scale is approximated by U diag(s) Vt.
template <Element T>
struct ROBSVD_API SvdResult {
  Matrix<T> U;                      ///< n x rank, with orthonormal columns.
  std::vector<Real<T>> s;           ///< Descending.
  Matrix<T> Vt;                     ///< rank x d, with orthonormal rows whose largest entry is positive.
  std::vector<Real<T>> s_adjusted;  ///< s * sqrt(n / rows kept).
  Index rank = 0;
  Method method = Method::plain;
  std::vector<T> center;       ///< One value a column, or empty if the data was not centred.
  std::vector<Real<T>> scale;  ///< One value a column, or empty if the data was not scaled.
  Summary summary;
};

/// Decomposes the n x d matrix `x`, which is read in place. Throws `ArgumentError` for a bad option,
/// `DataError` or `CellError` for data that the method cannot take, and `Cancelled`.
template <Element T>
ROBSVD_API SvdResult<T> svd(MatrixView<T> x, const SvdOptions& options = {});

}  // namespace robsvd
