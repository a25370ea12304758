"""Measures the peak memory of a fit beyond its input and its results. Linux only."""

import argparse
import ctypes
import multiprocessing
import re
from pathlib import Path

import numpy as np

import robsvd
from measure import print_table
from speed import SHAPES, Shape, generate

MEGABYTE = 1e6


def resident_bytes(field: str) -> int:
    match = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert match
    return 1024 * int(match[1])


def result_bytes(result: robsvd.SvdResult) -> int:
    fields = [*vars(result).values(), *vars(result.columns).values()]
    return sum(field.nbytes for field in fields if isinstance(field, np.ndarray))


def measure(shape: Shape, kind: str, method: str) -> list[str]:
    X = generate(shape, kind).X
    robsvd.svd(X[:200, :20], 2, method=method)  # Loads the code.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Forgets the peak so far.
    before = resident_bytes("VmRSS")
    result = robsvd.svd(X, shape.rank, method=method)
    extra = resident_bytes("VmHWM") - before - result_bytes(result)
    sizes = (f"{size / MEGABYTE:.0f}" for size in (X.nbytes, result_bytes(result), extra))
    return [str(shape), kind, *sizes, f"{extra / X.nbytes:.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="auto")
    parser.add_argument(
        "--shapes", nargs="+", type=Shape.parse, default=[Shape.parse(s) for s in SHAPES[1:5]]
    )
    args = parser.parse_args()
    cases = [(shape, kind, args.method) for shape in args.shapes for kind in ("subspace", "cells")]
    # A new process for each, so that none reuses memory that another freed.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        rows = pool.starmap(measure, cases, chunksize=1)
    print_table(
        iter([["Shape (rank)", "Outliers", "Input MB", "Results MB", "Other MB", "Of the input"], *rows])
    )


if __name__ == "__main__":
    main()
