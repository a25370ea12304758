"""Synthetic data with known answers."""

from dataclasses import dataclass
from typing import Literal

from robsvd import _core
from robsvd._input import Array, as_integer

__all__ = ["Contaminated", "contaminated"]


@dataclass(frozen=True, eq=False)
class Contaminated:
    """A corrupt matrix, and the truth behind it."""

    X: Array
    """(rows, cols): U diag(s) Vt, plus noise, plus outliers."""
    uncorrupted: Array
    """X without the outliers."""
    U: Array
    s: Array
    Vt: Array
    outlier_rows: Array
    """(rows,) booleans: the rows that were hit as a whole."""
    outlier_cells: Array
    """(rows, cols) booleans: the cells that were hit on their own."""


def contaminated(
    rows: int = 50,
    cols: int = 10,
    rank: int = 4,
    *,
    kind: Literal["subspace", "cluster", "leverage", "cells"] = "subspace",
    probability: float = 0.04,
    osr_db: float = 0.0,
    snr_db: float = 10.0,
    outlier_rank: int = 4,
    seed: int = 0,
) -> Contaminated:
    """One case of the contamination benchmark. The defaults are the experiment of Le's thesis.

    The clean matrix has random orthonormal factors, and log10 of each singular value is uniform on (0, 1).

    Parameters
    ----------
    kind
        "subspace": Gaussian rows in a random subspace of `outlier_rank` dimensions. "cluster": one random
        unit vector plus jitter. "leverage": Gaussian rows in the clean row space. "cells": Gaussian cells.
    probability
        That a row is hit or, for "cells", that a cell is.
    osr_db, snr_db
        The outliers' energy over the signal's, and the signal's over the noise's, in decibels.
    seed
        Cases that differ only in their outliers share their clean matrix and their noise.
    """
    X, uncorrupted, U, s, Vt, hit_rows, hit_cells = _core.contaminated(
        as_integer(rows, "rows"),
        as_integer(cols, "cols"),
        as_integer(rank, "rank"),
        kind,
        probability,
        osr_db,
        snr_db,
        as_integer(outlier_rank, "outlier_rank"),
        as_integer(seed, "seed", bits=64, signed=False),
    )
    return Contaminated(X, uncorrupted, U, s, Vt, hit_rows.view(bool), hit_cells.view(bool))
