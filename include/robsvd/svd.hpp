// The robust singular value decomposition.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "robsvd/error.hpp"
#include "robsvd/export.hpp"
#include "robsvd/findings.hpp"
#include "robsvd/matrix.hpp"
#include "robsvd/model.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

enum class Method {
  automatic,  ///< "auto": the ordinary SVD, once outlier rows are set aside and bad or missing cells
              ///< repaired.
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
  /// How many components to return, from 1 to min(n, d). Unset, up to 100 are chosen from the cleaned data.
  std::optional<Index> rank{};
  Method method = Method::automatic;
  /// Subtract each column's location: the mean of the kept, repaired rows, or the median for the L1 methods.
  bool center = false;
  /// Divide by each column's spread: the standard deviation likewise, or the MAD for the L1 methods.
  bool scale = false;
  /// Fit log(x + log_offset) in place of x. The model undoes it wherever it returns the input's units.
  bool log = false;
  double log_offset = 0;

  /// `auto`: set aside at most this share of the rows, the farthest first. It never sets aside half.
  double max_outlier_fraction = 0.5;
  /// `auto`: rows that are never set aside, and rows and columns whose finite cells are never replaced.
  std::vector<Index> trusted_rows{};
  std::vector<Index> trusted_columns{};
  /// `auto`: if false, outlying cells are reported but keep their values, unless they are infinite. The
  /// model's `clean` and `transform` still repair.
  bool repair = true;
  /// `auto`: also find `s_plain`.
  bool compare_with_plain = false;

  /// L1 methods: how many components to fit before keeping the largest `rank`. Unset, it is
  /// min(n, d, max(2 rank, 10)). `working_rank = rank` is the algorithm as the thesis prints it.
  std::optional<Index> working_rank{};

  /// The budget and the relative tolerance of the method's main loop. Unset, each method has its own.
  std::optional<int> max_iterations{};
  std::optional<double> tolerance{};
  std::uint64_t seed = 0;
  /// Unset, it is OpenMP's default. The answer is the same for every count.
  std::optional<int> threads{};
  ProgressCallback progress{};
  /// How notes should name a row or a column. Unset, they say "row 0" and "column 0" of the first.
  std::function<std::string(Index)> name_row{};
  std::function<std::string(Index)> name_column{};
};

/// U diag(s) Vt approximates the cleaned matrix: (X - center) / scale, with its missing and outlying cells
/// repaired and its outlier rows set to zero. Only `auto` repairs or sets aside anything.
template <Element T>
struct ROBSVD_API SvdResult {
  Matrix<T> U;                      ///< n x rank, with orthonormal columns.
  std::vector<Real<T>> s;           ///< Descending.
  Matrix<T> Vt;                     ///< rank x d, with orthonormal rows whose largest entry is positive.
  std::vector<Real<T>> s_adjusted;  ///< s * sqrt(n / rows kept): as if the outlier rows had been ordinary.
  std::vector<Real<T>> s_plain;  ///< If asked for: s, had only the cells that are not finite been repaired.
  std::vector<Real<T>> explained_variance;        ///< s^2 / (rows kept - 1).
  std::vector<Real<T>> explained_variance_ratio;  ///< s^2 over the cleaned matrix's sum of squares.

  Index rank = 0;
  std::optional<RankChoice> rank_choice;  ///< If the rank was not given.
  Method method = Method::plain;
  std::vector<T> center;       ///< One value a column, or empty if the data was not centred.
  std::vector<Real<T>> scale;  ///< One value a column, or empty if the data was not scaled.

  std::vector<std::uint8_t> outlier_rows;  ///< n flags.
  std::vector<OutlierCell> outlier_cells;  ///< In the kept rows, by row and then column.
  std::vector<Repair<T>> repairs;          ///< Likewise.

  /// The outlier map: each row's distance within the fitted subspace, in standard deviations, and from it, in
  /// the cleaned matrix's units. Both are NaN for a row with no finite cell.
  Array<Real<T>> score_distance;
  Array<Real<T>> orthogonal_distance;
  /// What one normal row in forty would exceed or, for `auto`, the largest distance of a kept row if that is
  /// more.
  double score_cutoff = 0;
  double orthogonal_cutoff = 0;

  ColumnReport columns;
  std::vector<Note> notes;
  Summary summary;
  SvdModel model;

  [[nodiscard]] Matrix<T> transform(MatrixView<T> y) const { return model.transform(y); }
  [[nodiscard]] Matrix<T> clean(MatrixView<T> y) const { return model.clean(y); }
  /// The low-rank fit in the input's units. An outlier row has no part in it, and so shows the center.
  [[nodiscard]] Matrix<T> reconstruct(const ProgressCallback& progress = {}) const;
};

/// Decomposes the n x d matrix `x`, which is read in place. Throws `ArgumentError` for a bad option,
/// `DataError` or `CellError` for data that the method cannot take, and `Cancelled`.
template <Element T>
ROBSVD_API SvdResult<T> svd(MatrixView<T> x, const SvdOptions& options = {});

}  // namespace robsvd
