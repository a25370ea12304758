"""Times robsvd beside scikit-learn's randomized_svd at its defaults, and prints Markdown tables."""

import argparse
import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from sklearn.utils.extmath import randomized_svd

import robsvd
from measure import Stopwatch, describe_machine, print_table

METHODS = ["auto", "plain", "l1-csvd"]
SHAPES = ["20000x100:5", "200000x200:10", "20000x2000:10", "1000000x20:4", "500x50000:5", "1000x10:4"]
# The share of rows or cells that each kind of outlier hits.
OUTLIERS = {"subspace": 0.1, "cluster": 0.1, "leverage": 0.1, "cells": 0.02}
OUTLIER_DB = 10
PEER = "randomized_svd"

Array = NDArray[np.float64]


class Shape(NamedTuple):
    rows: int
    cols: int
    rank: int

    @classmethod
    def parse(cls, text: str) -> "Shape":
        size, rank = text.split(":")
        rows, cols = size.split("x")
        return cls(int(rows), int(cols), int(rank))

    def __str__(self) -> str:
        return f"{self.rows:,} x {self.cols:,} ({self.rank})"


def generate(shape: Shape, kind: str) -> robsvd.datasets.Contaminated:
    return robsvd.datasets.contaminated(*shape, kind=kind, probability=OUTLIERS[kind], osr_db=OUTLIER_DB)


def singular_values(X: Array, rank: int, method: str, threads: int) -> Array:
    """Every contender computes all three factors."""
    if method == PEER:
        return randomized_svd(X, rank, random_state=0)[1]
    return robsvd.svd(X, rank, method=method, threads=threads).s


def error(s: Array, reference: Array) -> float:
    return float(np.linalg.norm(s - reference) / np.linalg.norm(reference))


def beside_the_peer(args: argparse.Namespace, stopwatch: Stopwatch) -> Iterator[list[str]]:
    yield [
        "Shape (rank)",
        "Method",
        "ms",
        f"Speed over {PEER}",
        "Error against dense SVD",
        "Error against truth",
    ]
    for shape in args.shapes:
        data = generate(shape, args.outliers)
        dense = scipy.linalg.svdvals(data.X)[: shape.rank]
        fits = {
            m: partial(singular_values, data.X, shape.rank, m, args.threads) for m in [PEER, *args.methods]
        }
        seconds = stopwatch.race(fits, args.threads)
        for method, fit in fits.items():
            s = fit()
            yield [
                str(shape) if method == PEER else "",
                method,
                *milliseconds(seconds[method]),
                f"{seconds[PEER] / seconds[method]:.2f}x",
                f"{error(s, dense):.1e}",
                f"{error(s, data.s):.3f}",
            ]


def row_scaling(args: argparse.Namespace, stopwatch: Stopwatch) -> Iterator[list[str]]:
    yield ["Shape (rank)", "Method", "ms with a tenth of the rows", "ms", "Ratio"]
    for shape in args.shapes:
        tenth = shape._replace(rows=shape.rows // 10)
        if tenth.rows < tenth.cols:  # Only a matrix that stays tall poses the same problem.
            continue
        matrices = {size: generate(size, args.outliers).X for size in (tenth, shape)}
        for method in args.methods:
            fits = {
                size: partial(singular_values, X, shape.rank, method, args.threads)
                for size, X in matrices.items()
            }
            seconds = stopwatch.race(fits, args.threads)
            few, many = seconds[tenth], seconds[shape]
            yield [str(shape), method, *milliseconds(few, many), f"{many / few:.1f}x"]


def thread_scaling(args: argparse.Namespace, stopwatch: Stopwatch) -> Iterator[list[str]]:
    yield ["Shape (rank)", "Method", "ms on 1 thread", f"ms on {args.threads}", "Speed-up"]
    for shape in args.shapes:
        X = generate(shape, args.outliers).X
        for method in args.methods:
            fits = {
                count: partial(singular_values, X, shape.rank, method, count) for count in (1, args.threads)
            }
            seconds = stopwatch.race(fits, args.threads)
            alone, together = seconds[1], seconds[args.threads]
            yield [str(shape), method, *milliseconds(alone, together), f"{alone / together:.2f}x"]


def milliseconds(*seconds: float) -> list[str]:
    return [f"{1000 * value:.2f}" for value in seconds]


TABLES = {"peer": beside_the_peer, "rows": row_scaling, "threads": thread_scaling}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--methods", nargs="+", default=METHODS, help="robsvd's methods")
    add("--shapes", nargs="+", type=Shape.parse, default=SHAPES, help="each as ROWSxCOLS:RANK")
    add("--outliers", choices=OUTLIERS, default="subspace", help="10%% of the rows, or 2%% of the cells")
    add("--tables", nargs="+", choices=TABLES, default=list(TABLES), help="which comparisons to make")
    add("--threads", type=int, default=os.cpu_count(), help="for every contender")
    add("--seconds", type=float, default=1.0, help="the least time to spend on each figure")
    add("--pause", type=float, default=0.3, help="seconds for idle threads to stop spinning")
    args = parser.parse_args()
    if args.shapes is SHAPES:
        args.shapes = [Shape.parse(text) for text in SHAPES]
    return args


def main() -> None:
    args = parse_arguments()
    print(describe_machine())
    print(
        f"Outliers: {args.outliers}, {OUTLIERS[args.outliers]:.0%} at {OUTLIER_DB} dB. "
        f"Threads: {args.threads}. Times are medians. Errors are |s - reference| / |reference|."
    )
    for table in args.tables:
        print_table(TABLES[table](args, Stopwatch(args.seconds, args.pause)))


if __name__ == "__main__":
    main()
