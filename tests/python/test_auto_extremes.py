"""Auto on data that is empty in places, huge, tiny or exact."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import robsvd
from checks import assert_is_truncated_svd, assert_same_factors
from damage import NOISE, RANK, assert_finds, cleaned, damaged, low_rank


@pytest.mark.parametrize("standardize", [False, True])
def test_empty_rows_and_columns_are_left_out_and_stay_missing(standardize):
    case = damaged()
    X = np.insert(np.insert(case.X, 7, np.nan, axis=0), 2, np.nan, axis=1)
    result, expected = (robsvd.svd(x, 4, center=standardize, scale=standardize) for x in (X, case.X))
    assert_allclose(result.s_adjusted[:RANK], expected.s_adjusted[:RANK], rtol=1e-4)
    assert_array_equal(result.outlier_rows, np.insert(case.rows, 7, False))
    for table in (result.clean(X), result.reconstruct()):
        assert np.isnan(table[7]).all()
        assert np.isnan(table[:, 2]).all()
        assert np.isfinite(np.delete(np.delete(table, 7, axis=0), 2, axis=1)[~case.rows]).all()
    assert np.isnan([*result.transform(X)[7], result.score_distance[7], result.columns.noise[2]]).all()
    assert result.columns.missing[2] == 1


def test_a_matrix_with_no_finite_cell_is_refused():
    with pytest.raises(robsvd.DataError, match="finite"):
        robsvd.svd([[np.nan, np.inf], [np.nan, np.nan]])


@pytest.mark.parametrize("value", [np.inf, -np.inf])
def test_an_infinite_cell_is_a_corrupt_one(rng, value):
    X = low_rank(rng)
    truth, X[4, 9] = X[4, 9], value
    for repair in (True, False):
        result = robsvd.svd(X, RANK, repair=repair)
        assert result.repairs.tolist() == [(4, 9, value, pytest.approx(truth, abs=5 * NOISE), value)]
        assert_array_equal(result.outlier_cells.nonzero(), [[4], [9]])


@pytest.mark.parametrize("shape", [(300, 20), (60, 600)], ids=str)
@pytest.mark.parametrize("size", [1e12, 1e300])
def test_huge_outliers_do_no_more_harm_than_small_ones(shape, size):
    case = damaged(shape, size=size)
    result = robsvd.svd(case.X, RANK, center=True)
    assert_finds(result, case)
    assert_is_truncated_svd(result, cleaned(case.X, result))
    assert_allclose(result.s, robsvd.svd(damaged(shape).X, RANK, center=True).s, rtol=1e-3)
    assert not np.isnan([result.score_distance, result.orthogonal_distance]).any()


@pytest.mark.parametrize("center", [False, True])
@pytest.mark.parametrize("c", [1e-150, 1e-20, 1e20, 1e150])
def test_scaling_damaged_data_scales_all_that_has_units(c, center):
    case = damaged()
    result, expected = (robsvd.svd(x, center=center) for x in (c * case.X, case.X))
    assert_finds(result, case)
    assert_same_factors(result, expected, 1e-9, times=c)
    assert_allclose(result.repairs["replacement"] / c, expected.repairs["replacement"], atol=1e-9)
    assert_allclose(result.orthogonal_distance / c, expected.orthogonal_distance, rtol=1e-8)
    assert_allclose(result.columns.noise / c, expected.columns.noise, rtol=1e-8)
    assert_allclose(result.score_distance, expected.score_distance, rtol=1e-8)


@pytest.mark.parametrize("shape", [(20_000, 16), (60, 5000)], ids=str)
def test_threads_and_memory_order_change_no_bit(shape):
    X = damaged(shape).X
    expected = robsvd.svd(X, center=True, threads=1)
    for matrix, threads in [(X, 2), (np.asfortranarray(X), 5)]:
        result = robsvd.svd(matrix, center=True, threads=threads)
        assert_same_factors(result, expected)
        assert_array_equal(result.repairs["replacement"], expected.repairs["replacement"])
        assert result.notes == expected.notes


@pytest.mark.parametrize("dtype", ["float64", "float32", "complex128"])
@pytest.mark.parametrize("shape", [(10, 10), (300, 20), (20, 300), (20_000, 8)], ids=str)
@pytest.mark.parametrize("rank", [None, 1, RANK, 6])
def test_exactly_low_rank_data_has_nothing_flagged(rng, shape, dtype, rank):
    X = low_rank(rng, shape, dtype, noise=0).astype(dtype)
    result = robsvd.svd(X, rank)
    assert (result.outlier_rows.sum(), result.outlier_cells.nnz, result.rank) == (0, 0, rank or RANK)
    assert_is_truncated_svd(result, X)


def test_a_new_row_is_scored_without_its_bad_cell():
    axis = np.arange(1.0, 11)
    X = np.outer(axis, axis)
    X[2, 3] += 1000
    result = robsvd.svd(X, 1)
    assert_allclose(result.reconstruct(), np.outer(axis, axis))
    assert_allclose(result.transform([[*(2 * axis[:-1]), 520]]), 2 * np.linalg.norm(axis))
