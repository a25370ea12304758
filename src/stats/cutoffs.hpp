// The customary cutoffs of an outlier map (Hubert, Rousseeuw and Vanden Branden 2005), each of which one
// normal row in forty exceeds.
#pragma once

#include <span>

#include "data/row_flags.hpp"

namespace robsvd {

// For the length of a standard normal vector.
double chi_cutoff(Index dimension);

// For lengths of residuals, whose 2/3 powers are about normal (Wilson and Hilferty).
double residual_cutoff(std::span<const double> lengths, const RowFlags& picked, Scratch& scratch);

}  // namespace robsvd
