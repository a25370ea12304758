"""Assertions that several test files share."""

import numpy as np
from numpy.testing import assert_allclose


def rounding(result):
    """A generous bound on the rounding error of the result's precision."""
    return 500 * np.finfo(result.s.dtype).eps


def assert_well_formed(result, shape, rank):
    """The promises that every method makes of any input."""
    U, s, Vt = result
    assert (U.shape, s.shape, Vt.shape) == ((shape[0], rank), (rank,), (rank, shape[1]))
    assert np.all(np.isfinite(s))
    assert np.all(s >= 0)
    assert np.all(np.diff(s) <= 0)
    assert_allclose(U.conj().T @ U, np.eye(rank), atol=rounding(result))
    assert_allclose(Vt @ Vt.conj().T, np.eye(rank), atol=rounding(result))
    for row in Vt:
        near_ties = row[abs(row) >= (1 - 1e-5) * abs(row).max()]
        assert np.any((near_ties.real > 0) & (near_ties.imag == 0))


def assert_is_truncated_svd(result, X):
    """The values are LAPACK's, and the factors leave no more residual than Eckart and Young allow."""
    assert_well_formed(result, X.shape, result.rank)
    X = X.astype(np.promote_types(X.dtype, float))
    expected = np.linalg.svd(X, compute_uv=False)
    tolerance = rounding(result) * expected[0]
    assert_allclose(result.s, expected[: result.rank], rtol=0, atol=tolerance)
    residual = np.linalg.norm(X - result.U * result.s @ result.Vt)
    assert residual <= np.linalg.norm(expected[result.rank :]) + tolerance


def assert_same_factors(result, expected, tolerance=0.0, times=1.0):
    """`result` is `expected` with its singular values multiplied by `times`."""
    assert_allclose(result.s / times, expected.s, rtol=tolerance)
    assert_allclose(result.U, expected.U, rtol=0, atol=tolerance)
    assert_allclose(result.Vt, expected.Vt, rtol=0, atol=tolerance)
