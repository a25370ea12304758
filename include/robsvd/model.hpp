// A fitted decomposition, for use on other rows.
#pragma once

#include <memory>

#include "robsvd/export.hpp"
#include "robsvd/matrix.hpp"
#include "robsvd/summary.hpp"

namespace robsvd {

namespace detail {
struct ModelState;
}

/// Each row is treated on its own, and the model never changes. Copies share their state, and any number of
/// threads may use one. Data must be complex if and only if the fitted data was, in either precision.
class ROBSVD_API SvdModel {
 public:
  SvdModel() = default;
  explicit SvdModel(std::shared_ptr<const detail::ModelState> state) : state_(std::move(state)) {}

  /// The m x rank scores of the rows of `y`. After `auto`, their missing and outlying cells are repaired
  /// first, and a row with no finite cell gets NaNs. The other methods refuse cells that are not finite.
  template <Element T>
  [[nodiscard]] Matrix<T> transform(MatrixView<T> y, const ProgressCallback& progress = {}) const;

  /// The rows, in the input's units, that have these scores.
  template <Element T>
  [[nodiscard]] Matrix<T> inverse_transform(MatrixView<T> scores,
                                            const ProgressCallback& progress = {}) const;

  /// `y` with its missing and outlying cells repaired, and its outlier rows left as they are. Only `auto`
  /// changes anything.
  template <Element T>
  [[nodiscard]] Matrix<T> clean(MatrixView<T> y, const ProgressCallback& progress = {}) const;

 private:
  std::shared_ptr<const detail::ModelState> state_;
};

}  // namespace robsvd
