"""Honest data of many awkward kinds, ways to spoil it, and measures of the damage."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image
from scipy.linalg import subspace_angles
from sklearn import datasets

Array = NDArray[Any]


def low_rank(rng: Generator, n: int = 1000, d: int = 20, rank: int = 3, noise: float = 0.3) -> Array:
    scores = rng.standard_normal((n, rank)) * np.linspace(2, 1, rank)
    return scores @ rng.standard_normal((rank, d)) + noise * rng.standard_normal((n, d))


def log_normal(rng: Generator, sigma: float) -> Array:
    """Correlated columns whose logarithms all have this standard deviation."""
    logs = low_rank(rng)
    return np.exp(sigma * logs / logs.std(axis=0))


def clusters(rng: Generator, count: int, spread: float, n: int = 900, d: int = 20) -> Array:
    return (spread * rng.standard_normal((count, d)))[rng.integers(count, size=n)] + rng.standard_normal(
        (n, d)
    )


def idle(rng: Generator, share: float, hum: float, offset: float = 0) -> Array:
    X = low_rank(rng) + offset
    resting = rng.random(len(X)) < share
    X[resting] = hum * rng.standard_normal((resting.sum(), X.shape[1]))
    return X


def duplicated(rng: Generator, share: float) -> Array:
    X = low_rank(rng)
    X[rng.random(len(X)) < share] = X[0]
    return X


def with_column(X: Array, column: Array) -> Array:
    X[:, 0] = column
    return X


GOOD: dict[str, Callable[[Generator], Array]] = {
    "normal, low rank": low_rank,
    "normal, large mean": lambda rng: low_rank(rng) + 1000,
    "normal, wide": lambda rng: low_rank(rng, 60, 500),
    "normal, no structure": lambda rng: rng.standard_normal((500, 12)),
    "no noise": lambda rng: low_rank(rng, noise=0),
    "log-normal, independent": lambda rng: rng.lognormal(size=(1000, 20)),
    "log-normal, correlated": lambda rng: log_normal(rng, 1),
    "log-normal, very skewed": lambda rng: log_normal(rng, 2),
    "log-normal, one column": lambda rng: with_column(low_rank(rng), rng.lognormal(size=1000)),
    "Student t(3) rows": lambda rng: low_rank(rng) / np.sqrt(rng.chisquare(3, (1000, 1)) / 3),
    "Student t(3) cells": lambda rng: low_rank(rng, noise=0) + 0.3 * rng.standard_t(3, (1000, 20)),
    "2 clusters": lambda rng: clusters(rng, 2, 5),
    "3 clusters, near": lambda rng: clusters(rng, 3, 2),
    "3 clusters, far": lambda rng: clusters(rng, 3, 20),
    "4 clusters on the axes": lambda rng: (
        20 * np.eye(10)[rng.integers(4, size=800)] + rng.normal(size=(800, 10))
    ),
    "10 clusters": lambda rng: clusters(rng, 10, 8, d=40),
    "binary": lambda rng: (low_rank(rng) > 0).astype(float),
    "binary, sparse": lambda rng: (rng.random((1000, 30)) < 0.05).astype(float),
    "a rare 0/1 column": lambda rng: with_column(low_rank(rng), rng.random(1000) < 0.02),
    "counts": lambda rng: rng.poisson(3 * log_normal(rng, 0.5)).astype(float),
    "counts, 64% zeros": lambda rng: rng.poisson(0.36 * log_normal(rng, 1)).astype(float),
    "idle 50%, humming": lambda rng: idle(rng, 0.5, 0.02),
    "idle 70%, humming": lambda rng: idle(rng, 0.7, 0.02, offset=10),
    "idle 90%, humming": lambda rng: idle(rng, 0.9, 0.05),
    "idle 60%, silent": lambda rng: idle(rng, 0.6, 0),
    "half duplicates": lambda rng: duplicated(rng, 0.5),
    "a quarter duplicates": lambda rng: duplicated(rng, 0.25),
    "tiny, 10 x 5": lambda rng: low_rank(rng, 10, 5, 2),
    "small, 30 x 8": lambda rng: low_rank(rng, 30, 8, 2),
    "very different units": lambda rng: (low_rank(rng) + 5) * np.logspace(-4, 5, 20),
    "a column 90% at -200": lambda rng: with_column(
        low_rank(rng), np.where(rng.random(1000) < 0.9, -200, rng.normal(10, 3, 1000))
    ),
}


def public_data() -> Path | None:
    """The folder of public data sets, if ROBSVD_DATA names one."""
    folder = os.environ.get("ROBSVD_DATA")
    return Path(folder) if folder and Path(folder).is_dir() else None


def table(folder: Path, name: str) -> Array:
    return np.genfromtxt(folder / "tables" / f"{name}.csv", delimiter=",", skip_header=1)


def real_data() -> dict[str, Array]:
    """Clean real data: scikit-learn's, and the public sets if they are here."""
    iris = datasets.load_iris().data
    sets = {"iris": iris, "iris, rows 1-80": iris[:80], "digits": datasets.load_digits().data}
    if folder := public_data():
        sets["vowel"] = table(folder, "vowel")[:, 2:13]
        for photo in sorted((folder / "photos").glob("*.png")):
            sets[photo.name] = np.asarray(Image.open(photo).convert("L"), float)
        gdp = pd.read_csv(folder / "formats" / "messy_csv" / "worldbank_gdp.csv", skiprows=4)
        sets["World Bank GDP"] = gdp.loc[:, "1990":"2010"].dropna().to_numpy()
    return sets


def spoil_rows(rng: Generator, X: Array, share: float = 0.05) -> tuple[Array, Array]:
    """Adds noise of 50 of each column's standard deviations to some rows. Returns the result and the rows."""
    hit = np.zeros(len(X), bool)
    hit[rng.choice(len(X), max(1, int(share * len(X))), replace=False)] = True
    return X + hit[:, None] * 50 * X.std(axis=0) * rng.standard_normal(X.shape), hit


def spoil_cells(rng: Generator, X: Array, share: float = 0.01) -> tuple[Array, Array]:
    """Moves some cells by 50 of their column's standard deviations. Returns the result and the cells."""
    hit = (rng.random(X.shape) < share) & (X.std(axis=0) > 0)
    return X + hit * 50 * X.std(axis=0) * rng.choice([-1, 1], X.shape), hit


def dense_svd(X: Array, rank: int, center: bool = False) -> tuple[Array, Array]:
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0) if center else X, full_matrices=False)
    return s[:rank], Vt[:rank]


def degrees_between(Vt: Array, other: Array) -> float:
    return float(np.degrees(subspace_angles(Vt.T, other.T).max()))


def subspace_error(Vt: Array, truth: Array) -> float:
    """The distance between the two projections, relative to the size of one."""
    return float(np.sqrt(2 * np.mean(np.sin(subspace_angles(Vt.T, truth.T)) ** 2)))


def relative_error(s: Array, truth: Array) -> float:
    return float(np.linalg.norm(s - truth) / np.linalg.norm(truth))
