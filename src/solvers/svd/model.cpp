#include "robsvd/model.hpp"

#include <fmt/format.h>

#include "data/passes.hpp"
#include "data/prepared.hpp"
#include "solvers/svd/input.hpp"
#include "solvers/svd/model_state.hpp"

namespace robsvd {
namespace {

using detail::ModelState;

template <class T>
const Projection<Scalar<T>>& projection_for(const std::shared_ptr<const ModelState>& state) {
  if (state == nullptr) throw ArgumentError("the model is empty, but it must come from a call to svd");
  const auto* const projection = std::get_if<Projection<Scalar<T>>>(&state->projection);
  if (projection != nullptr) return *projection;
  throw DataError(kIsComplex<T> ? "the data is complex, but the model was fitted to real data"
                                : "the data is real, but the model was fitted to complex data");
}

void require_columns(Index given, Index wanted) {
  if (given == wanted) return;
  throw DataError(fmt::format("the data has {} columns, but the model takes {}", given, wanted));
}

template <class S>
Cleaning<S> cleaning_of(Team& team, const Source<S>& y, const ModelState& state) {
  if (state.cleaner) return clean_rows(team, y, *state.cleaner);
  require_finite(team, y, state.method);
  return {};
}

std::vector<Index> empty_columns(const ModelState& state) {
  return state.cleaner ? state.cleaner->empty_columns : std::vector<Index>();
}

template <class T>
T missing() {
  return T(std::numeric_limits<Real<T>>::quiet_NaN());
}

}  // namespace

template <Element T>
Matrix<T> SvdModel::transform(MatrixView<T> y, const ProgressCallback& progress) const {
  using S = Scalar<T>;
  const Projection<S>& projection = projection_for<T>(state_);
  require_columns(y.cols, projection.vt.cols());
  Team team(state_->threads, progress);
  const Input<T> input(team, y, state_->log_offset);
  const Cleaning<S> cleaning = cleaning_of(team, input.source(), *state_);
  Prepared<S> prepared(input.source(), cleaning.repairs, empty_columns(*state_));
  prepared.set_affine({projection.center, projection.scale.inverse()});
  Matrix<T> scores = narrow<T>(times(team, prepared, adjoint(projection.vt)));
  for (Index i = 0; i < std::ssize(cleaning.kept); ++i) {
    if (cleaning.kept[i] == 0 && cleaning.outlier[i] == 0) tile(scores).row(i).setConstant(missing<T>());
  }
  return scores;
}

template <Element T>
Matrix<T> SvdModel::inverse_transform(MatrixView<T> scores, const ProgressCallback& progress) const {
  using S = Scalar<T>;
  const Projection<S>& projection = projection_for<T>(state_);
  require_columns(scores.cols, projection.vt.rows());
  Team team(state_->threads, progress);
  const ArraySource<T> source(scores);
  const Mat<S> scaled = projection.vt * projection.scale.matrix().asDiagonal();
  const Packed<S> components(scaled);
  Row<S> center = projection.center;
  center(empty_columns(*state_)).setConstant(missing<S>());
  Matrix<T> result(scores.rows, center.size());
  team.for_each(Blocks::of(result.rows(), result.cols()), [&](Range rows, Scratch& scratch) {
    Tile<S> block = scratch.tile<S>(rows.count, result.cols());
    block.rowwise() = center;
    multiply(source.read(rows, scratch), components, block, Update::add);
    std::transform(block.data(), block.data() + block.size(), &result(rows.first, 0),
                   [&](S value) { return T(undo_log(value, state_->log_offset)); });
  });
  return result;
}

template <Element T>
Matrix<T> SvdModel::clean(MatrixView<T> y, const ProgressCallback& progress) const {
  using S = Scalar<T>;
  require_columns(y.cols, projection_for<T>(state_).vt.cols());
  Team team(state_->threads, progress);
  const Input<T> input(team, y, state_->log_offset);
  const Cleaning<S> cleaning = cleaning_of(team, input.source(), *state_);
  Matrix<T> result(y.rows, y.cols);
  team.for_each(input.source().row_blocks(), [&](Range rows, Scratch& /*scratch*/) {
    for (Index i = rows.first; i < rows.end(); ++i) {
      for (Index j = 0; j < y.cols; ++j) result(i, j) = y(i, j);
    }
    for (const Repair<S>& repair : in_rows<Repair<S>>(cleaning.repairs, rows)) {
      if (cleaning.kept[repair.row] == 0) continue;
      result(repair.row, repair.column) = T(undo_log(repair.replacement, state_->log_offset));
    }
  });
  return result;
}

template <Element T>
Matrix<T> SvdResult<T>::reconstruct(const ProgressCallback& progress) const {
  Matrix<T> scores(U.rows(), U.cols());
  for (Index i = 0; i < U.rows(); ++i) {
    for (Index k = 0; k < U.cols(); ++k)
      scores(i, k) = std::isnan(score_distance[i]) ? missing<T>() : U(i, k) * s[k];
  }
  return model.inverse_transform(scores.view(), progress);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROBSVD_INSTANTIATE(T)                                                                   \
  template Matrix<T> SvdModel::transform(MatrixView<T>, const ProgressCallback&) const;         \
  template Matrix<T> SvdModel::inverse_transform(MatrixView<T>, const ProgressCallback&) const; \
  template Matrix<T> SvdModel::clean(MatrixView<T>, const ProgressCallback&) const;             \
  template struct SvdResult<T>;
// NOLINTEND(bugprone-macro-parentheses)
ROBSVD_INSTANTIATE(float)
ROBSVD_INSTANTIATE(double)
ROBSVD_INSTANTIATE(std::complex<float>)
ROBSVD_INSTANTIATE(Complex)

}  // namespace robsvd
