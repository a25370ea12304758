"""Each note appears when its cause is planted, and not otherwise."""

import numpy as np
import pytest

import robsvd
from damage import RANK, damaged, low_rank


@pytest.fixture
def X(rng):
    return low_rank(rng)


def notes(X, rank=RANK, **options):
    return {note.code: note for note in robsvd.svd(X, rank, **options).notes}


def test_ordinary_data_and_scattered_damage_need_none(X):
    assert notes(X, None) == {}
    assert notes(damaged().X, None, center=True) == {}


def test_outlier_group(X, rng):
    X[::10] += 20 * rng.normal(size=20)
    assert "The 30 rows set aside" in notes(X)["outlier_group"].message


def test_outlier_run(X, rng):
    X[100:112] += 20 * rng.normal(size=(12, 20))
    note = notes(X)["outlier_run"]
    assert note.rows == [100, 111]
    assert "from row 100 to row 111" in note.message


def test_outlier_limit():
    assert "kept 10 of the rows" in notes(damaged().X, max_outlier_fraction=0.05)["outlier_limit"].message


def test_empty_rows_and_columns(X):
    X[10:16] = X[:, [2, 4]] = np.nan
    found = notes(X)
    assert found["empty_rows"].rows == [10, 11, 12, 13, 14, 15]
    assert "row 10, row 11, row 12, row 13 and 2 more" in found["empty_rows"].message
    assert found["empty_columns"].columns == [2, 4]
    assert "column 2 and column 4" in found["empty_columns"].message


@pytest.mark.parametrize(("rows", "step"), [(300, 10), (20_000, 2000)], ids=["common", "rare"])
def test_missing_code(rng, rows, step):
    X = low_rank(rng, (rows, 20))
    X[::step, 3] = X[1::step, 8] = -999
    note = notes(X)["missing_code"]
    assert note.columns == [3, 8]
    assert "-999" in note.message


def test_constant_column(X, method):
    X[:, 6] = 0.1
    assert notes(X, method=method)["constant_column"].columns == [6]


def test_stuck_column(X):
    X[200:260, 6] = X[200, 6]
    assert notes(X)["stuck_column"].columns == [6]


def test_column_holds_flags(X, rng):
    X[::20, 11] += rng.uniform(30, 60, 15)
    note = notes(X)["column_holds_flags"]
    assert note.columns == [11]
    assert "15 of the 15 outlying cells" in note.message


def test_column_component_goes_with_scaling(X):
    X[:, 9] *= 1000
    assert notes(X)["column_component"].columns == [9]
    assert notes(X, scale=True) == {}


def test_wide_range_goes_with_logs(X):
    assert "wide_range" in notes(np.exp(2 * X))
    assert notes(np.exp(2 * X), log=True) == {}


def test_rank_uncertain_is_only_for_a_chosen_rank(rng):
    noise = rng.normal(size=(300, 20))
    assert "No component stands clearly above" in notes(noise, None)["rank_uncertain"].message
    assert notes(noise, 2) == {}
