"""Measures `auto` against oracles on clean and on corrupt data, and prints Markdown tables."""

import argparse
import secrets
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

import robsvd
from measure import print_table
from scenarios import GOOD, Array, public_data, real_data, spoil_cells, spoil_rows, table
from trials import BENCHMARK, HARDER, HARM_LIMITS, Accuracy, Harm, accuracy, harm, recovery

Rows = Iterator[list[str]]


def clean_sets() -> dict[str, Callable[[Generator], Array]]:
    return {**{name: partial(lambda X, _: X, X) for name, X in real_data().items()}, **GOOD}


def rank_for(X: Array, trial: int) -> int:
    """The synthetic sets have rank 2 or 3, so some of these are too low and some too high."""
    return min((1, 2, 3, 5, 10)[trial % 5], *X.shape)


def harm_table(seeds: range) -> Rows:
    yield [
        "Clean data",
        "Singular values",
        "Subspace",
        "Rows flagged",
        "Cells flagged",
        "Trials within all limits",
    ]
    for name, draw in clean_sets().items():
        trials = []
        for trial, seed in enumerate(seeds):
            X = draw(np.random.default_rng(seed))
            trials.append(harm(X, rank_for(X, trial), center=trial % 2 == 1, seed=seed))
        median = Harm(*np.median(trials, axis=0))
        within = np.mean(np.all(np.array(trials) <= HARM_LIMITS, axis=1))
        yield [
            name,
            f"{median.values:.2%}",
            f"{median.degrees:.2f}°",
            f"{median.rows:.2%}",
            f"{median.cells:.3%}",
            f"{within:.0%}",
        ]


def planted_table(seeds: range) -> Rows:
    columns = ("median error", "trials within 3%", "found in the worst column")
    yield ["Clean data", *(f"{what}: {column}" for what in ("Rows", "Cells") for column in columns)]
    for name, draw in clean_sets().items():
        line = [name]
        for spoil in (spoil_rows, spoil_cells):
            trials = []
            for trial, seed in enumerate(seeds):
                rng = np.random.default_rng(seed)
                X = draw(rng)
                trials.append(recovery(rng, X, spoil, rank_for(X, trial), center=trial % 2 == 1))
            errors, planted, found = (np.array(part) for part in zip(*trials, strict=True))
            tested = planted.sum(axis=0) > 0
            worst = np.min(found.sum(axis=0)[tested] / planted.sum(axis=0)[tested])
            line += [f"{np.median(errors):.2%}", f"{np.mean(errors <= 0.03):.0%}", f"{worst:.1%}"]
        yield line


def accuracy_table(seeds: range) -> Rows:
    yield ["Data", "Error of `s_adjusted`", "Oracle's", "Ratio", "Ratio for the subspace", "Rank right"]
    for case in BENCHMARK + HARDER:
        mean = Accuracy(*np.mean([accuracy(case, seed) for seed in seeds], axis=0))
        ratios = (mean.values / mean.oracle_values, mean.subspace / mean.oracle_subspace)
        yield [
            str(case),
            f"{mean.values:.3f}",
            f"{mean.oracle_values:.3f}",
            *(f"{r:.2f}" for r in ratios),
            f"{mean.right_rank:.0%}",
        ]


def known_outliers_table(seeds: range) -> Rows:
    yield ["Data", "Known outliers, from row 1", "Seeds that find them"]
    if (folder := public_data()) is None:
        yield ["Skipped: set ROBSVD_DATA to the folder of public data", "", ""]
        return

    def share(X: Array, is_right: Callable[[robsvd.SvdResult], bool], scale: bool = False) -> str:
        return f"{np.mean([is_right(robsvd.svd(X, 2, center=True, scale=scale, seed=s)) for s in seeds]):.0%}"

    def exactly(*rows: int) -> Callable[[robsvd.SvdResult], bool]:
        return lambda result: tuple(np.flatnonzero(result.outlier_rows) + 1) == rows

    yield ["hbk", "exactly 1-14", share(table(folder, "hbk"), exactly(*range(1, 15)))]
    yield [
        "octane",
        "exactly 25, 26, 36-39",
        share(table(folder, "octane")[:, 1:], exactly(25, 26, 36, 37, 38, 39)),
    ]
    cars = table(folder, "topgear_numeric")
    yield [
        "topgear",
        "the MPG of row 42",
        share(cars, lambda r: r.outlier_cells[41, 6] or r.outlier_rows[41], True),
    ]


TABLES = {
    "harm": harm_table,
    "planted": planted_table,
    "accuracy": accuracy_table,
    "known": known_outliers_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: a fresh one")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    args = parser.parse_args()
    print(f"{args.trials} trials from seed {args.seed}.")
    for name in args.tables:
        print_table(TABLES[name](range(args.seed, args.seed + args.trials)))


if __name__ == "__main__":
    main()
