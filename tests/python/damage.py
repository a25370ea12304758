"""Low-rank matrices with gross damage in known places."""

from dataclasses import dataclass

import numpy as np

RANK = 3
NOISE = 0.05


def gaussian(rng, shape, dtype=float):
    values = rng.normal(size=shape)
    return values + 1j * rng.normal(size=shape) if np.dtype(dtype).kind == "c" else values


def low_rank(rng, shape=(300, 20), dtype=float, noise=NOISE):
    scores = gaussian(rng, (shape[0], RANK), dtype)
    return scores @ gaussian(rng, (RANK, shape[1]), dtype) + noise * gaussian(rng, shape, dtype)


@dataclass
class Damaged:
    X: np.ndarray
    truth: np.ndarray
    rows: np.ndarray
    cells: np.ndarray
    """Gross ones, all in good rows."""
    missing: np.ndarray


def damaged(shape=(300, 20), dtype=float, size=30):
    """About a mean of 5: every twelfth row bad, 1% of cells bad and 3% missing."""
    rng = np.random.default_rng(0)
    truth = low_rank(rng, shape, dtype) + 5
    rows = np.arange(shape[0]) % 12 == 5
    lot = rng.random(shape)
    cells, missing = (lot < 0.01) & ~rows[:, None], lot > 0.97
    X = truth.copy()
    X[rows] += size * gaussian(rng, X[rows].shape, dtype)
    X[cells] += size * rng.uniform(1, 2, cells.sum()) * rng.choice([-1, 1], cells.sum())
    X[missing] = np.nan
    return Damaged(X.astype(dtype), truth, rows, cells, missing)


def repaired(X, result):
    """X with the result's repairs made."""
    X = X.copy()
    X[result.repairs["row"], result.repairs["column"]] = result.repairs["replacement"]
    return X


def standardized(X, result):
    X = X if result.center is None else X - result.center
    return X if result.scale is None else X / result.scale


def cleaned(X, result):
    """The matrix whose truncated SVD the result claims to be."""
    return np.where(result.outlier_rows[:, None], 0, standardized(repaired(X, result), result))


def assert_finds(result, case):
    np.testing.assert_array_equal(result.outlier_rows, case.rows)
    np.testing.assert_array_equal(result.outlier_cells.toarray(), case.cells)
