"""The forms that a matrix may take."""

import gc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import robsvd
from checks import assert_same_factors


def unaligned(X):
    return np.frombuffer(b"\0" + X.tobytes(), X.dtype, offset=1).reshape(X.shape)


def record_field(X):
    records = np.zeros(X.shape, [("value", X.dtype), ("other", X.real.dtype)])
    records["value"] = X
    return records["value"]


LAYOUTS = {
    "column-major": np.asfortranarray,
    "every other row": lambda X: np.repeat(X, 2, axis=0)[::2],
    "every other column": lambda X: np.repeat(X, 2, axis=1)[:, ::2],
    "reversed rows": lambda X: X[::-1].copy()[::-1],
    "reversed columns": lambda X: X[:, ::-1].copy()[:, ::-1],
    "byte-swapped": lambda X: X.astype(X.dtype.newbyteorder()),
    "unaligned": unaligned,
    "record field": record_field,
    "masked with no mask": np.ma.masked_invalid,
    "data frame": pd.DataFrame,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["float64", "float32", "complex128", "complex64"])
def test_layout_does_not_change_the_answer(X, layout, dtype):
    X = (X + 1j * X[::-1] if dtype.startswith("complex") else X).astype(dtype)
    for matrix in (X, X.T.copy()):
        result = robsvd.svd(LAYOUTS[layout](matrix), 3, method="plain")
        assert result.U.dtype == dtype
        assert_same_factors(result, robsvd.svd(matrix, 3, method="plain"), 1e-12)


def test_broadcast_rows(method):
    X = np.broadcast_to([1.0, 2.0, 2.0], (16, 3))
    assert robsvd.svd(X, 1, method=method).s == pytest.approx([12])


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "float16", "longdouble", "object"])
def test_other_numbers_become_float64(rng, dtype):
    X = rng.integers(0, 2, (20, 5))
    result = robsvd.svd(X.astype(dtype), 2, method="plain")
    assert result.U.dtype == result.s.dtype == result.Vt.dtype == "float64"
    assert_same_factors(result, robsvd.svd(X.astype(float), 2, method="plain"))


def test_float32_stays_float32(X, method):
    result = robsvd.svd(X.astype("float32"), 2, method=method, center=True, scale=True)
    for array in (*result, result.s_adjusted, result.center, result.scale):
        assert array.dtype == "float32"


@pytest.mark.parametrize("standardize", [False, True])
def test_the_input_is_never_written_to(X, method, standardize, tmp_path):
    np.save(tmp_path / "X.npy", X)
    read_only = np.load(tmp_path / "X.npy", mmap_mode="r")  # Even a write that is undone would fault.
    for matrix in (X, read_only):
        robsvd.svd(matrix, 3, method=method, center=standardize, scale=standardize)
    assert_array_equal(X, read_only)


def test_a_factor_outlives_its_result(X):
    U = robsvd.svd(X, 3, method="plain").U
    expected = U.copy()
    gc.collect()
    robsvd.svd(X[::-1], 3, method="plain")
    assert_array_equal(U, expected)
