"""Tiny, degenerate and extreme matrices, whose answers are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import robsvd
from checks import assert_same_factors, assert_well_formed


@pytest.mark.parametrize("rank", [1, 2])
def test_factors_of_a_tiny_matrix_are_two_dimensional(method, rank):
    assert_well_formed(robsvd.svd([[1, 2], [3, 4], [5, 7]], rank, method=method), (3, 2), rank)


def test_a_single_row(method):
    U, s, Vt = robsvd.svd([[3, 4]], 1, method=method)
    assert_allclose(U, [[1]])
    assert_allclose(s, [5])
    assert_allclose(Vt, [[0.6, 0.8]])


def test_a_single_column(method):
    U, s, Vt = robsvd.svd([[3], [-4]], 1, method=method)
    assert_allclose(U, [[0.6], [-0.8]])
    assert_allclose(s, [5])
    assert_allclose(Vt, [[1]])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("seed", [0, 1, 2, 2**64 - 1])
def test_the_largest_entry_of_an_axis_is_positive(method, seed, threads):
    result = robsvd.svd([[1, -2], [2, -4], [-3, 6]], 1, method=method, seed=seed, threads=threads)
    assert_allclose(result.Vt, np.array([[-1, 2]]) / np.sqrt(5))


def test_the_first_of_tied_entries_is_positive(method):
    assert_allclose(robsvd.svd([[-1, 1, -1, 1]], 1, method=method).Vt, [[0.5, -0.5, 0.5, -0.5]])


@pytest.mark.parametrize("value", [0.0, -2.5])
@pytest.mark.parametrize("shape", [(1, 1), (7, 4), (4, 7), (20_000, 3), (600, 500)], ids=str)
def test_a_constant_matrix(method, shape, value):
    X = np.full(shape, value)
    rank = min(*shape, 3)
    result = robsvd.svd(X, rank, method=method)
    assert_well_formed(result, shape, rank)
    assert_allclose(result.U * result.s @ result.Vt, X, rtol=1e-10)
    assert result.summary.converged

    centred = robsvd.svd(X, rank, method=method, center=True, scale=True)
    assert_well_formed(centred, shape, rank)
    assert not centred.s.any()


@pytest.mark.parametrize("shape", [(40, 12), (12, 40)], ids=str)
def test_a_rank_deficient_matrix(rng, method, shape):
    rows = rng.normal(size=(2, shape[1]))
    result = robsvd.svd(rng.normal(size=(shape[0], 2)) @ rows, 5, method=method)
    assert_well_formed(result, shape, 5)
    assert np.count_nonzero(result.s > 1e-12 * result.s[0]) == 2
    assert_allclose(rows @ result.Vt[:2].T @ result.Vt[:2], rows, atol=1e-12)


def test_a_majority_of_zero_rows_changes_nothing(X, method):
    padded = robsvd.svd(np.vstack([X, np.zeros((100, 8))]), 3, method=method)
    assert_allclose(padded.s, robsvd.svd(X, 3, method=method).s, rtol=1e-9)
    assert not padded.U[len(X) :].any()


@pytest.mark.parametrize("center", [False, True])
@pytest.mark.parametrize("exponent", [-150, -75, -31, -29, -10, 10, 29, 31, 75, 150])
def test_scaling_the_input_scales_the_answer(X, method, exponent, center):
    c = 10.0**exponent
    expected = robsvd.svd(X, 3, method=method, center=center)
    result = robsvd.svd(c * X, 3, method=method, center=center)
    assert_same_factors(result, expected, 1e-9, times=c)
    assert_allclose(result.summary.objective, c * expected.summary.objective, rtol=1e-9)


@pytest.mark.parametrize("c", [1e-30, 1e30])
def test_float32_whose_squares_are_out_of_range(X, method, c):
    result = robsvd.svd((c * X).astype("float32"), 3, method=method)
    assert_same_factors(result, robsvd.svd(X, 3, method=method), 1e-4, times=c)
