"""Times `auto` beside rrcov's PcaHubert at its defaults, and prints a Markdown table."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import robsvd
from measure import Stopwatch, describe_machine, print_table
from speed import Array, Shape, error, generate

# Prints its best time of three, then its singular values.
R_PROGRAM = """
arguments <- commandArgs(TRUE)
size <- as.integer(arguments[-1])
x <- matrix(readBin(arguments[1], "double", size[1] * size[2]), size[1], byrow = TRUE)
seconds <- Inf
for (round in 1:3) seconds <- min(seconds, system.time(fit <- rrcov::PcaHubert(x, k = size[3]))[["elapsed"]])
cat(seconds, sqrt(size[1] * fit@eigenvalues))
"""


def pca_hubert(X: Array, shape: Shape) -> tuple[float, Array]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "matrix"
        X.tofile(path)
        command = ["Rscript", "-e", R_PROGRAM.strip().replace("\n", "; "), str(path), *map(str, shape)]
        seconds, *s = map(float, subprocess.check_output(command, text=True).split())
    return seconds, np.array(s)


def race(shape: Shape, threads: int) -> Iterator[list[str]]:
    yield ["Outliers", "PcaHubert ms", "Its error", "`auto` ms", "Its error", "Speed-up"]
    for kind in ("subspace", "cells"):
        data = generate(shape, kind)
        peer, s = pca_hubert(data.X, shape)
        fit = partial(robsvd.svd, data.X, shape.rank, center=True, threads=threads)
        ours = Stopwatch(seconds=1, pause=0.3).race({"auto": fit}, threads)["auto"]
        errors = (f"{error(values, data.s):.3f}" for values in (s, fit().s_adjusted))
        yield [
            kind,
            f"{1000 * peer:.0f}",
            next(errors),
            f"{1000 * ours:.1f}",
            next(errors),
            f"{peer / ours:.0f}x",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", type=Shape.parse, default=Shape(20000, 100, 5), help="ROWSxCOLS:RANK")
    args = parser.parse_args()
    print(describe_machine())
    print_table(race(args.shape, os.cpu_count() or 1))


if __name__ == "__main__":
    main()
