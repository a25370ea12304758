#include "solvers/svd/input.hpp"

#include <fmt/format.h>

namespace robsvd {
namespace {

template <class S>
struct Cell {
  Index row;
  Index column;
  S value;
};

template <class S, class Test>
std::optional<Cell<S>> first_cell(Team& team, const Source<S>& x, const Test& is_sought) {
  const auto found = team.collect<Cell<S>>(x.row_blocks(), [&](Range rows, auto& cells, Scratch& scratch) {
    const ConstTile<S> block = x.read(rows, scratch);
    for (Index i = 0; i < block.rows() && cells.empty(); ++i) {
      const S* const row = block.row(i).data();
      const S* const cell = std::find_if(row, row + x.cols(), is_sought);
      if (cell != row + x.cols()) cells.push_back({rows.first + i, cell - row, *cell});
    }
  });
  return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace

template <class T>
Input<T>::Input(Team& team, MatrixView<T> x, std::optional<double> log_offset) : stored_(x) {
  if constexpr (!kIsComplex<T>) {
    if (!log_offset) return;
    const auto has_no_log = [&](double value) { return std::isfinite(value) && value + *log_offset <= 0; };
    if (const auto cell = first_cell(team, stored_, has_no_log)) {
      throw CellError(
          cell->row, cell->column,
          fmt::format("is {}, but the log transform needs every value above {}; a log offset, such "
                      "as 1 for counts, moves that bound",
                      cell->value, 0.0 - *log_offset));
    }
    logarithms_.emplace(stored_, *log_offset);
  }
}

template <class T>
const Source<Scalar<T>>& Input<T>::source() const {
  if constexpr (!kIsComplex<T>) {
    if (logarithms_) return *logarithms_;
  }
  return stored_;
}

template <class S>
void require_finite(Team& team, const Source<S>& x, Method method) {
  const auto cell = first_cell(team, x, [](S value) { return !Eigen::numext::isfinite(value); });
  if (!cell) return;
  throw CellError(
      cell->row, cell->column,
      fmt::format("is {}, which method '{}' cannot take; method 'auto' can",
                  Eigen::numext::isnan(cell->value) ? "missing (NaN)" : "infinite", name(method)));
}

template class Input<float>;
template class Input<double>;
template class Input<std::complex<float>>;
template class Input<Complex>;
template void require_finite(Team&, const Source<double>&, Method);
template void require_finite(Team&, const Source<Complex>&, Method);

}  // namespace robsvd
