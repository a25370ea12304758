// Which cells stand apart.
#pragma once

#include "solvers/auto/screen.hpp"

namespace robsvd {

// The residual from which a screening must list cells for their cutoffs to be found.
double listing_level(Index rows, Index cols);

// The residual from which cells stand apart when all columns are taken together. Infinite if none does.
double common_cell_cutoff(std::span<const Suspect> listed, const RowFlags& kept, Index cols);

// A suspect cell is an outlier if it reaches either cutoff of its column.
struct CellCutoffs {
  double level = 0;
  Values residual;  // Where no cell stands apart, it lies above every cell, for the sake of later ones.
  Values deviation;

  [[nodiscard]] bool passed_by(const Suspect& cell) const {
    const double size = std::abs(cell.residual);
    return size >= residual[cell.column] || (size > level && cell.deviation >= deviation[cell.column]);
  }
};

// Judged on the rows that are `kept`. `steps` are the spaces between each column's levels, in units of its
// noise.
CellCutoffs find_cell_cutoffs(Team& team, std::span<const Suspect> listed, const RowFlags& kept,
                              const Values& steps, bool rough);

}  // namespace robsvd
