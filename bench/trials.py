"""One paired trial of `auto` against an oracle, for each kind of claim."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import robsvd
from robsvd.datasets import contaminated
from scenarios import Array, degrees_between, dense_svd, relative_error, subspace_error

RANK = 4


class Harm(NamedTuple):
    """What `auto` did to clean data."""

    values: float
    """The largest relative change in a singular value."""
    degrees: float
    rows: float
    cells: float


HARM_LIMITS = Harm(values=0.02, degrees=2, rows=0.02, cells=0.002)


def harm(X: Array, rank: int, center: bool, seed: int = 0) -> Harm:
    result = robsvd.svd(X, rank, center=center, seed=seed)
    s, Vt = dense_svd(X, rank, center)
    real = s > 1e-9 * s[0]  # The other directions are arbitrary.
    return Harm(
        float(np.max(np.abs(result.s - s)[real] / s[real])),
        degrees_between(result.Vt[real], Vt[real]),
        float(result.outlier_rows.mean()),
        result.outlier_cells.nnz / X.size,
    )


class Recovery(NamedTuple):
    """What `auto` made of gross errors planted in clean data."""

    error: float
    planted: Array
    """How many cells of each column were spoilt."""
    found: Array
    """How many of them were flagged, on their own or with their row."""


Spoiler = Callable[[Generator, Array], tuple[Array, Array]]


def recovery(rng: Generator, X: Array, spoil: Spoiler, rank: int, center: bool) -> Recovery:
    Y, hit = spoil(rng, X)
    result = robsvd.svd(Y, rank, center=center)
    kept = ~hit if hit.ndim == 1 else np.ones(len(X), bool)
    oracle = dense_svd(X[kept], rank, center)[0] / np.sqrt(kept.mean())
    cells = np.broadcast_to(hit.reshape(len(X), -1), X.shape)
    flagged = result.outlier_cells.toarray() | result.outlier_rows[:, None]
    return Recovery(
        relative_error(result.s_adjusted, oracle), cells.sum(axis=0), (cells & flagged).sum(axis=0)
    )


class Contamination(NamedTuple):
    rows: int
    cols: int
    kind: str
    """A kind of outlier, or "mixed": subspace rows, 2% bad cells and 10% missing ones."""
    probability: float
    osr_db: float

    def __str__(self) -> str:
        what = f"{self.kind}, {self.probability:.0%}, {self.osr_db:g} dB" if self.probability else "clean"
        return f"{self.rows} x {self.cols}, {what}"


BENCHMARK = [
    Contamination(50, 10, "subspace", 0, 0),
    Contamination(50, 10, "subspace", 0.04, 0),
    Contamination(50, 10, "subspace", 0.04, 20),
    Contamination(50, 10, "leverage", 0.04, 10),
    Contamination(50, 10, "cells", 0.04, 20),
    Contamination(1000, 50, "subspace", 0, 0),
    *(Contamination(1000, 50, kind, 0.25, 10) for kind in ("subspace", "cluster", "leverage")),
    Contamination(1000, 50, "cells", 0.1, 10),
]
HARDER = [
    Contamination(1000, 50, "mixed", 0.1, 10),
    Contamination(100, 1000, "mixed", 0.1, 10),
    *(Contamination(1000, 50, kind, 0.4, 10) for kind in ("subspace", "cluster", "leverage")),
    # Outliers of about 1e12 and 1e300.
    *(Contamination(1000, 50, kind, 0.1, db) for kind in ("subspace", "cells") for db in (260, 6020)),
]


class Accuracy(NamedTuple):
    """Errors against the planted truth."""

    values: float
    oracle_values: float
    subspace: float
    oracle_subspace: float
    right_rank: bool


def accuracy(case: Contamination, seed: int) -> Accuracy:
    def generate(kind: str, probability: float) -> robsvd.datasets.Contaminated:
        return contaminated(
            case.rows, case.cols, RANK, kind=kind, probability=probability, osr_db=case.osr_db, seed=seed
        )

    data = generate(case.kind.replace("mixed", "subspace"), case.probability)
    X = data.X
    if case.kind == "mixed":
        X = X + generate("cells", 0.02).X - data.uncorrupted
        X[np.random.default_rng(seed).random(X.shape) < 0.1] = np.nan
    result = robsvd.svd(X, RANK)
    kept = ~data.outlier_rows
    s, Vt = dense_svd(data.uncorrupted[kept], RANK)
    return Accuracy(
        relative_error(result.s_adjusted, data.s),
        relative_error(s / np.sqrt(kept.mean()), data.s),
        subspace_error(result.Vt, data.Vt),
        subspace_error(Vt, data.Vt),
        robsvd.svd(X).rank == RANK,
    )
