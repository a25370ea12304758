// Synthetic data with known answers.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "robsvd/export.hpp"
#include "robsvd/matrix.hpp"

namespace robsvd::datasets {

enum class Outliers {
  subspace,  ///< Gaussian rows in a random subspace, as in Le's thesis.
  cluster,   ///< One random unit vector, plus Gaussian jitter of 0.02 in each cell.
  leverage,  ///< Gaussian rows inside the clean matrix's own row space.
  cells,     ///< Independent Gaussian cells.
};

/// Throws `ArgumentError`, listing the names, for text that is not an enumerator's name.
ROBSVD_API Outliers parse_outliers(std::string_view text);

struct ContaminationOptions {
  Index rows = 50;
  Index cols = 10;
  Index rank = 4;
  Outliers kind = Outliers::subspace;
  double probability = 0.04;  ///< That a row is hit or, for `cells`, that a cell is.
  double osr_db = 0;          ///< |outliers|^2 = |s|^2 * 10^(osr_db / 10), unless nothing is hit.
  double snr_db = 10;         ///< |noise|^2 = |s|^2 / 10^(snr_db / 10). Infinity gives no noise.
  Index outlier_rank = 4;     ///< The dimension of `subspace` outliers, if there are that many columns.
  /// Cases that differ only in their outliers' options share their clean matrix and their noise.
  std::uint64_t seed = 0;
};

struct Contaminated {
  Matrix<double> X;                        ///< U diag(s) Vt, plus noise, plus outliers.
  Matrix<double> uncorrupted;              ///< X without the outliers.
  Matrix<double> U;                        ///< rows x rank, random and orthonormal.
  std::vector<double> s;                   ///< Descending, with log10(s) uniform on (0, 1).
  Matrix<double> Vt;                       ///< rank x cols, random and orthonormal.
  std::vector<std::uint8_t> outlier_rows;  ///< 1 for each row that was hit as a whole.
  Matrix<std::uint8_t> outlier_cells;      ///< 1 for each cell that was hit on its own.
};

/// One case of the contamination benchmark, which extends section 4.2.1 of Le's thesis.
ROBSVD_API Contaminated contaminated(const ContaminationOptions& options = {});

}  // namespace robsvd::datasets
