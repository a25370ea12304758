"""The ordinary truncated SVD, against LAPACK's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import hadamard

import robsvd
from checks import assert_is_truncated_svd


@pytest.mark.parametrize("dtype", ["float64", "float32", "complex128", "complex64"])
@pytest.mark.parametrize(
    ("shape", "rank"),
    [((50, 10), 4), ((10, 50), 4), ((17, 17), 17), ((9000, 13), 13), ((13, 9000), 5), ((700, 520), 3)],
    ids=str,
)
def test_matches_numpy(rng, shape, rank, dtype):
    X = rng.normal(size=shape)
    if dtype.startswith("complex"):
        X = X + 1j * rng.normal(size=shape)
    X = X.astype(dtype)
    result = robsvd.svd(X, rank, method="plain", tolerance=1e-7)  # Its square is below the rounding.
    assert result.U.dtype == result.Vt.dtype == dtype
    assert result.s.dtype == X.real.dtype
    assert_is_truncated_svd(result, X)


def test_the_default_tolerance_leaves_its_square_in_the_values(rng):
    X = rng.normal(size=(700, 520))
    assert_allclose(robsvd.svd(X, 3, method="plain").s, np.linalg.svd(X, compute_uv=False)[:3], rtol=1e-12)


def test_vectors_match_numpy(X):
    result = robsvd.svd(X, 5, method="plain")
    U, _, Vt = np.linalg.svd(X, full_matrices=False)
    signs = np.sign(Vt[range(5), abs(Vt[:5]).argmax(axis=1)])
    assert_allclose(result.U, U[:, :5] * signs, atol=1e-12)
    assert_allclose(result.Vt, Vt[:5] * signs[:, None], atol=1e-12)


def test_values_lost_to_squaring_keep_their_digits():
    s = [1, 1e-3, 1e-6, 1e-9]
    H = hadamard(4) / 2
    assert_allclose(robsvd.svd(H * s @ H, 4, method="plain").s, s, rtol=1e-6)


@pytest.mark.parametrize("name", ["glass", "octane", "bus"])
def test_matches_numpy_on_real_tables(public_data, name):
    X = np.loadtxt(public_data / f"tables/{name}.csv", delimiter=",", skiprows=1)
    assert_is_truncated_svd(robsvd.svd(X, 10, method="plain"), X)
