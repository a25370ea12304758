"""`auto` against oracles. bench/quality.py measures the same things with more trials and fresh seeds."""

import numpy as np
import pytest

import robsvd
from scenarios import GOOD, low_rank, real_data, spoil_cells, spoil_rows, table
from trials import BENCHMARK, HARDER, HARM_LIMITS, Accuracy, accuracy, harm, recovery

REAL = real_data()
SEEDS = range(9)
# One honest value there can be as far out as a planted one.
DECIDABLE = [name for name in GOOD if name != "log-normal, very skewed"]


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("center", [False, True])
@pytest.mark.parametrize("rank", [1, 4, 10])
def test_real_data_is_left_alone(name, center, rank):
    X = REAL[name]
    assert np.all(np.array(harm(X, min(rank, X.shape[1]), center)) <= HARM_LIMITS)


@pytest.mark.parametrize("name", GOOD)
@pytest.mark.parametrize("rank", [1, 3, 5])
def test_awkward_data_is_left_alone(name, rank):
    trials = [harm(GOOD[name](np.random.default_rng(seed)), rank, seed % 2 == 1) for seed in SEEDS]
    assert np.all(np.median(trials, axis=0) <= HARM_LIMITS)


@pytest.mark.parametrize("name", DECIDABLE)
@pytest.mark.parametrize("spoil", [spoil_rows, spoil_cells])
def test_gross_errors_in_awkward_data_are_undone(name, spoil):
    rngs = [np.random.default_rng(seed) for seed in SEEDS]
    trials = [recovery(rng, GOOD[name](rng), spoil, 2, center=False) for rng in rngs]
    assert np.median([trial.error for trial in trials]) <= 0.03
    assert np.all(np.median([trial.found - 0.95 * trial.planted for trial in trials], axis=0) >= 0)


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("spoil", [spoil_rows, spoil_cells])
def test_gross_errors_in_real_data_are_undone(name, spoil):
    errors = [
        recovery(np.random.default_rng(seed), REAL[name], spoil, 2, center=True).error for seed in range(3)
    ]
    assert np.median(errors) <= 0.03


@pytest.mark.parametrize("case", BENCHMARK + HARDER, ids=str)
def test_error_is_near_the_oracles(case):
    trials = 200 if case.rows * case.cols < 1000 else 30
    mean = Accuracy(*np.mean([accuracy(case, seed) for seed in range(trials)], axis=0))
    limit = 1.3 if case in BENCHMARK else 1.5
    assert mean.values <= limit * mean.oracle_values
    assert mean.subspace <= limit * mean.oracle_subspace
    if case in BENCHMARK and case.rows == 1000:
        assert mean.right_rank >= 0.9


def test_a_cell_that_agrees_with_its_row_stays():
    assert robsvd.svd(REAL["iris, rows 1-80"], 2, center=True).outlier_cells.nnz == 0


def test_the_ones_of_a_rare_flag_stay(rng):
    assert robsvd.svd(GOOD["a rare 0/1 column"](rng), 3).outlier_cells.nnz == 0


def test_readings_among_a_code_stay_and_the_code_is_named(rng):
    result = robsvd.svd(GOOD["a column 90% at -200"](rng), 3)
    assert len(result.repairs) == 0
    (note,) = (note for note in result.notes if note.code == "missing_code")
    assert "-200" in note.message
    assert note.columns == [0]


def test_full_rank_is_the_plain_svd(rng):
    X = low_rank(rng, 200, 6)
    np.testing.assert_allclose(robsvd.svd(X, 6).s, np.linalg.svd(X)[1], rtol=1e-12)


def test_half_the_rows_are_never_set_aside(rng):
    X = low_rank(rng, 200)
    X[::2] += 1e6 * rng.standard_normal((100, 20))
    assert robsvd.svd(X, 3).outlier_rows.mean() < 0.5


@pytest.mark.parametrize(
    ("name", "first_column", "rows"), [("hbk", 0, range(1, 15)), ("octane", 1, [25, 26, 36, 37, 38, 39])]
)
def test_known_outlier_rows(public_data, name, first_column, rows):
    result = robsvd.svd(table(public_data, name)[:, first_column:], 2, center=True)
    assert list(np.flatnonzero(result.outlier_rows) + 1) == list(rows)


def test_an_impossible_mpg_goes_and_supercar_prices_stay(public_data):
    result = robsvd.svd(table(public_data, "topgear_numeric"), 2, center=True, scale=True)
    assert result.outlier_cells[41, 6]
    assert result.columns.flagged[0] == 0
    assert not result.outlier_rows.any()
