#include "solvers/auto/screen.hpp"

#include <algorithm>

#include "kernels/residuals.hpp"
#include "stats/quantile.hpp"

namespace robsvd {
namespace {

constexpr double kGrossForItsColumn = 6;  // In the column's standard deviations.
constexpr double kMostSuspect = 0.4;      // Of a row's cells. With more, it is the row that is wrong.
constexpr int kMaxRounds = 12;

float bounded(double value) {
  return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

// What every row's screening needs of the model.
struct Yardsticks {
  Whitener whitener;
  double level;
  Values residual_gain;  // From a residual to its standardised leave-one-out form.
  Values value_gain;     // From a whitened value to its column's standard deviations.
  Values inverse_signal;
  double smear;  // How much of a bad cell's residual typically shows in the other cells.

  explicit Yardsticks(const FactorModel& model) : whitener(model), level(suspect_level(model.cols())) {
    Values precision = Values::Ones(model.cols());
    const Values variance = model.variances();
    for (Index k = 0; k < model.rank(); ++k) {
      precision -= model.signal[k] / (1 + model.signal[k]) * model.basis.row(k).array().square();
    }
    residual_gain = precision.max(variance.inverse()).rsqrt();
    inverse_signal = model.signal.inverse();
    value_gain = variance.rsqrt();
    smear =
        2 * std::sqrt(static_cast<double>(model.rank())) / static_cast<double>(model.cols() - model.rank());
  }
};

// Finds the few cells, if any, without which a row fits the model: it hides the worst until the rest fit,
// then brings back those that agree with the rest.
class RowScreen {
 public:
  RowScreen(const Yardsticks& yardsticks, Scratch& scratch)
      : yardsticks_(yardsticks),
        model_(yardsticks.whitener.model()),
        scratch_(scratch),
        posterior_(yardsticks.whitener, scratch),
        size_(model_.cols()),
        basis_{model_.basis.data(), model_.rank(), size_, size_},
        gain_(scratch.array<double>(4 * size_)),
        residuals_(gain_ + size_),
        hidden_values_(residuals_ + size_),
        work_(hidden_values_ + size_),
        holes_(scratch.array<std::int32_t>(2 * size_)),
        places_(holes_ + size_) {
    std::copy_n(yardsticks.residual_gain.data(), size_, gain_);
  }

  void run(WhitenedRows& rows, Index i, double listed, Screening& out, std::vector<Suspect>& cells) {
    const Index row = rows.rows[i];
    missing_ = count_ = std::ssize(rows.holes(i));
    if (missing_ == size_) {
      out.orthogonal[row] = out.score[row] = out.radius[row] = std::numeric_limits<float>::quiet_NaN();
      return;
    }
    out.incomplete[row] = missing_ > 0 ? 1 : 0;
    z_ = &rows.z(i, 0);
    projection_ = rows.projections.data() + i * rows.projections.cols();
    std::copy(rows.holes(i).begin(), rows.holes(i).end(), holes_);
    for (Index h = 0; h < count_; ++h) gain_[holes_[h]] = 0;

    fit();
    if (fit_.largest > yardsticks_.level) {
      hide_gross_values();
      for (int round = 0; round < kMaxRounds && hide_worst(); ++round) fit();
      restore_agreeing();
    }
    record_distances(row, out);
    record_cells(row, listed, out.score[row], cells);
    for (Index h = 0; h < count_; ++h) gain_[holes_[h]] = yardsticks_.residual_gain[holes_[h]];
  }

 private:
  void fit() {
    posterior_.solve(projection_, {holes_, std::size_t(count_)});
    fit_ = kernels::row_residuals(z_, posterior_.scores(), basis_, gain_, residuals_);
    row_noise_ = 0;
  }

  // The median residual, or 1 if that is less.
  double row_noise() {
    if (row_noise_ > 0) return row_noise_;
    const Index visible = size_ - count_;
    if (2 * fit_.above_one <= visible || visible < 3) return row_noise_ = 1;
    const Index step =
        std::max<Index>(1, fit_.above_one / 256);  // A long row's median needs few of its cells.
    const Index found = kernels::find_above(residuals_, size_, 1, places_) / step;
    for (Index c = 0; c < found; ++c) work_[c] = std::abs(residuals_[places_[c * step]]);
    const Index above_median = std::min((visible / 2) / step, found - 1);
    if (found <= 16) {
      std::nth_element(work_, work_ + above_median, work_ + found, std::greater());
      return row_noise_ = work_[above_median];
    }
    const double fraction = 1 - (static_cast<double>(above_median) + 0.5) / static_cast<double>(found);
    return row_noise_ = quantile({work_, nullptr, found}, fraction, scratch_);
  }

  void hide(Index found) {
    bool cancels = false;
    for (Index c = 0; c < found; ++c) {
      const Index j = holes_[count_] = places_[c];
      const double value = hidden_values_[count_++] = std::exchange(z_[j], 0);
      gain_[j] = 0;
      move_projection(j, -value);
      cancels = cancels || std::abs(value) > 1e10;
    }
    if (!cancels) return;
    for (Index k = 0; k < model_.rank(); ++k) {
      projection_[k] = model_.basis.row(k).dot(Eigen::Map<const Row<double>>(z_, size_));
    }
  }

  void move_projection(Index column, double change) {
    const double* const loadings = yardsticks_.whitener.loadings(column);
    for (Index k = 0; k < model_.rank(); ++k) projection_[k] += change * loadings[k];
  }

  // Where columns are few, residuals alone cannot tell which of them a gross error is in.
  void hide_gross_values() {
    if (yardsticks_.smear < 0.05) return;
    Index found = 0;
    for (Index j = 0; j < size_; ++j) {
      places_[found] = static_cast<std::int32_t>(j);
      found += static_cast<Index>(std::abs(z_[j]) * yardsticks_.value_gain[j] > kGrossForItsColumn);
    }
    const Index observed = size_ - missing_;
    if (found == 0 || found > std::max((observed - 1) / 2, std::min<Index>(1, observed - 1))) return;
    hide(found);
    fit();
  }

  bool hide_worst() {
    const double level = yardsticks_.level;
    // In a long row, a cell that is barely suspect sways neither the others nor the row's distances.
    if (fit_.largest <= (size_ < 128 || yardsticks_.smear > 0.05 ? level : 1.5 * level)) return false;
    const Index observed = size_ - missing_;
    const Index checkable =
        std::min((observed - model_.rank() - 2) / 2, Index(kMostSuspect * double(observed)));
    const Index room =
        std::max<Index>(checkable, observed - model_.rank() >= 3 ? 1 : 0) - (count_ - missing_);
    if (room <= 0) return false;
    // The worst cells inflate the others' residuals, and so the row's noise.
    const double smeared = yardsticks_.smear * fit_.largest;
    const double noise = yardsticks_.smear > 0.25 ? 1 : std::max(1.0, row_noise() - smeared);
    const double bound = std::max(level * noise, std::min(2 * smeared, fit_.largest * (1 - 1e-9)));
    const Index found = kernels::find_above(residuals_, size_, bound, places_);
    if (found == 0 || found > room) return false;
    hide(found);
    return true;
  }

  // Leaves the residual of each cell that stays hidden in `residuals_`.
  void restore_agreeing() {
    for (bool restored = count_ > missing_; restored;) {
      const double bound = yardsticks_.level * row_noise();
      Index kept = missing_;
      for (Index h = missing_; h < count_; ++h) {
        const Index j = holes_[h];
        residuals_[j] = (hidden_values_[h] - posterior_.expected(j)) / std::sqrt(posterior_.variance(j));
        if (std::abs(residuals_[j]) > bound) {
          holes_[kept] = holes_[h];
          hidden_values_[kept++] = hidden_values_[h];
        } else {
          move_projection(j, z_[j] = hidden_values_[h]);
          gain_[j] = yardsticks_.residual_gain[j];
        }
      }
      restored = std::exchange(count_, kept) > kept;
      if (restored) fit();
    }
  }

  // Noise that is not there to be seen, in holes or under a floor, counts at its expected size.
  void record_distances(Index row, Screening& out) const {
    const auto freedom = static_cast<double>(size_ - model_.rank());
    double off = fit_.squares + static_cast<double>(count_) + model_.absent_noise;
    double within = 0;
    double length = 0;
    for (Index k = 0; k < model_.rank(); ++k) {
      const double square = posterior_.scores()[k] * posterior_.scores()[k];
      within += square * yardsticks_.inverse_signal[k];
      length += square;
    }
    within = (within + 0.5) / (static_cast<double>(model_.rank()) + 0.5);
    // If the rest of the row does not fit either, hiding cells has explained nothing, and they count again.
    const double misfit = std::max(off / freedom - 2, 0.0) +
                          (count_ - missing_ > 1 && size_ <= 24 ? std::max(within - 3, 0.0) : 0);
    const double most = yardsticks_.level * yardsticks_.level * misfit *
                        static_cast<double>(std::min<Index>(count_ - missing_, 3));
    for (Index h = missing_; h < count_; ++h)
      off += std::min(residuals_[holes_[h]] * residuals_[holes_[h]], most);
    out.orthogonal[row] = bounded(std::sqrt(off / freedom));
    out.score[row] = bounded(std::sqrt(within));
    out.radius[row] = bounded(std::sqrt(off + length));
  }

  void record_cells(Index row, double listed, double score_distance, std::vector<Suspect>& cells) {
    if (fit_.largest <= listed && count_ == missing_) return;
    const double noise = row_noise();
    const double size = std::max(1.0, score_distance / 4);  // A large row is entitled to large values.
    const Index found = kernels::find_above(residuals_, size_, listed * noise, places_);
    for (Index h = missing_; h < count_; ++h) z_[holes_[h]] = hidden_values_[h];
    for (Index c = 0; c < found; ++c) {
      const std::int32_t j = places_[c];
      cells.push_back({static_cast<std::int32_t>(row), j, bounded(residuals_[j] / noise),
                       bounded(std::abs(z_[j]) * yardsticks_.value_gain[j] / size)});
    }
  }

  const Yardsticks& yardsticks_;
  const FactorModel& model_;
  Scratch& scratch_;
  Posterior posterior_;
  Index size_;
  kernels::Block<const double> basis_;
  double* gain_;  // Zero at the holes.
  double* residuals_;
  double* hidden_values_;
  double* work_;
  std::int32_t* holes_;  // The missing cells, then the hidden ones.
  std::int32_t* places_;
  Index missing_ = 0;
  Index count_ = 0;
  double* z_ = nullptr;
  double* projection_ = nullptr;
  kernels::RowResiduals fit_;
  double row_noise_ = 0;  // Zero until it is needed.
};

}  // namespace

double suspect_level(Index cols) {
  return std::max(3.5, std::sqrt(2 * std::log(20 * static_cast<double>(cols))));
}

Screening screen(Team& team, const Source<double>& x, const FactorModel& model, double listed) {
  const Yardsticks yardsticks(model);
  Screening result{
      Array<float>(x.rows()), Array<float>(x.rows()), Array<float>(x.rows()), RowFlags(x.rows()), {}};
  result.cells = team.collect<Suspect>(x.row_blocks(), [&](Range block, auto& cells, Scratch& scratch) {
    WhitenedRows rows = yardsticks.whitener.whiten(x, block, {}, {}, scratch);
    RowScreen row_screen(yardsticks, scratch);
    for (Index i = 0; i < block.count; ++i) row_screen.run(rows, i, listed, result, cells);
  });
  return result;
}

}  // namespace robsvd
