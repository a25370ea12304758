"""`auto` and the choice of rank where magnitudes, gaps or overrides are extreme."""

import numpy as np
import pytest

import robsvd
from scenarios import low_rank


def test_holes_that_hide_whole_components_do_not_overflow():
    rng = np.random.default_rng(140)
    X = rng.normal(size=(40, 2)) @ rng.normal(size=(2, 600))
    X[rng.random(X.shape) < 0.3] = 1e12
    assert np.isfinite(robsvd.svd(X, 2).s).all()


@pytest.mark.parametrize("center", [False, True])
@pytest.mark.parametrize("column", ["zero", "empty", "copy"])
def test_a_column_with_nothing_of_its_own_leaves_the_rank_alone(rng, column, center):
    X = low_rank(rng, 400, 12)
    X[:, 5] = {"zero": 0, "empty": np.nan, "copy": X[:, 4]}[column]
    assert robsvd.svd(X, center=center).rank == 3


def test_a_huge_mean_adds_one_component_and_hides_nothing(rng):
    X = low_rank(rng, 1000, 50, noise=0.1)
    result = robsvd.svd(X + 1e8)
    assert result.rank == 4
    expected = robsvd.svd(X, 3, center=True).columns.variance_explained
    np.testing.assert_allclose(result.columns.variance_explained, expected, atol=0.02)


def test_a_spectrum_with_no_floor_is_not_all_signal(rng):
    result = robsvd.svd(rng.normal(size=(500, 30)) * 0.7 ** np.arange(30))
    assert result.rank <= 15
    assert result.rank_choice.confidence == "low"


def test_empty_rows_do_not_move_the_cutoffs(rng):
    X = low_rank(rng, 100, 12)
    alone = robsvd.svd(X, 3, center=True)
    padded = robsvd.svd(np.vstack([X, np.full((200, 12), np.nan)]), 3, center=True)
    assert padded.orthogonal_cutoff == pytest.approx(alone.orthogonal_cutoff)


@pytest.mark.parametrize("size", [1e3, 1e100])
def test_the_limit_on_outlier_rows_is_filled(rng, size):
    X = low_rank(rng, 400, 12)
    X[:40] = size * rng.normal(size=(40, 12))
    assert robsvd.svd(X, 3, max_outlier_fraction=0.05).outlier_rows[:40].sum() == 20


def test_trusted_rows_do_not_count_towards_that_limit(rng):
    X = low_rank(rng, 400, 12)
    X[:40] += np.repeat([3000, 200], 20)[:, None] * rng.normal(size=(40, 12))
    result = robsvd.svd(X, 3, trusted_rows=range(20), max_outlier_fraction=0.05)
    assert list(np.flatnonzero(result.outlier_rows)) == list(range(20, 40))


def test_scaling_removes_the_units_of_a_constant_column_too(X, method):
    X[:, 2] = 1
    small, large = (robsvd.svd(c * X, 2, method=method, scale=True).s for c in (1, 1e6))
    np.testing.assert_allclose(large, small, rtol=1e-3)


@pytest.mark.parametrize("cols", [2, 3])
def test_clean_data_with_few_columns_is_left_alone(cols):
    results = [
        robsvd.svd(low_rank(np.random.default_rng(s), 500, cols, cols - 1, 0.2), cols - 1) for s in range(20)
    ]
    assert sum(len(result.repairs) + result.outlier_rows.sum() for result in results) == 0


@pytest.mark.parametrize("share", [0.01, 0.3])
def test_a_code_in_one_column_is_repaired(rng, share):
    X = low_rank(rng) + 20
    coded = rng.random(len(X)) < share
    X[coded, 0] = -999
    np.testing.assert_array_equal(robsvd.svd(X, 4).outlier_cells.toarray()[:, 0], coded)


def test_positive_data_gets_no_negative_repairs(rng):
    X = np.exp(low_rank(rng))
    X[rng.random(X.shape) < 0.1] = np.nan
    assert robsvd.svd(X, 3).repairs["replacement"].min() >= 0


def test_a_few_spared_rows_do_not_excuse_many_outliers():
    data = robsvd.datasets.contaminated(1000, 50, kind="leverage", probability=0.4, osr_db=10, seed=427239163)
    assert robsvd.svd(data.X, 4).outlier_rows[data.outlier_rows].mean() > 0.95
