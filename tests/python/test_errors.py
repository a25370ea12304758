"""Bad input gets a message that names the cause and the place."""

import re

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import robsvd
from robsvd import DataError


def raises(error, message):
    return pytest.raises(error, match=re.escape(message))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (np.empty((0, 3)), "the matrix is empty: it has 0 rows and 3 columns"),
        ([[], []], "the matrix is empty: it has 2 rows and 0 columns"),
        ([], "X has shape (0,), but it must be a matrix"),
        (3.0, "X has shape (), but it must be a matrix"),
        ([1, 2, 3], "X has shape (3,), but it must be a matrix"),
        (np.ones((2, 2, 2)), "X has shape (2, 2, 2), but it must be a matrix"),
        ([[1, 2], [3, 4], [5]], "X is ragged: X[2] has 1 value"),
        ([[1, 2], [3, "four"]], "X[1, 1] is 'four', which is not a real number"),
        ([[1, "2"]], "X[0, 1] is '2', which is not a real number"),
        (pd.DataFrame({"a": [1.0, 2.0], "b": ["x", "y"]}), "X[0, 1] is 'x', which is not a real number"),
        (scipy.sparse.eye(3), "X is sparse, and this function needs a dense matrix: pass X.toarray()"),
        ([[1, 2], [None, 4]], "X[1, 0] is missing"),
        (pd.DataFrame({"a": [1, 2], "b": [3, None]}, dtype="Int64"), "X[1, 1] is missing"),
        (np.ma.masked_equal([[1, -9], [3, 4]], -9), "X[0, 1] is missing"),
        ([[1, complex(0, np.nan)]], "X[0, 1] is missing"),
        ([[1e308, 1], [1.5e308, 1]], "a column's sum overflows; divide them by a constant"),
    ],
)
def test_unusable_data(data, message):
    with raises(DataError, message):
        robsvd.svd(data, 1, method="plain")


@pytest.mark.parametrize(
    ("value", "what"), [(np.nan, "missing (NaN)"), (np.inf, "infinite"), (-np.inf, "infinite")]
)
@pytest.mark.parametrize(("dtype", "order"), [("float64", "C"), ("float32", "F")])
def test_the_first_bad_cell_is_named(strict_method, value, what, dtype, order):
    X = np.ones((9000, 11), dtype, order)
    X[7000, 10] = X[8000, 2] = value
    with raises(DataError, f"X[7000, 10] is {what}, which method '{strict_method}' cannot take"):
        robsvd.svd(X, 1, method=strict_method)


def test_a_column_that_is_infinite_throughout(strict_method):
    with raises(DataError, "X[0, 1] is infinite"):
        robsvd.svd([[1, np.inf], [2, np.inf]], 1, method=strict_method)


def test_complex_data_names_a_method_that_takes_it(l1_method):
    with pytest.raises(DataError, match=f"complex, which method '{l1_method}' cannot take; .*'plain'"):
        robsvd.svd([[1j]], 1, method=l1_method)


def test_a_data_error_is_a_value_error():
    assert issubclass(DataError, ValueError)


@pytest.mark.parametrize("rank", [-1, 0, 3])
def test_a_rank_out_of_range_names_the_limit(method, rank):
    with raises(
        ValueError, f"rank is {rank}, but it must be from 1 to 2, the shorter side of this 3 x 2 matrix"
    ):
        robsvd.svd(np.ones((3, 2)), rank, method=method)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rank": 2.0}, TypeError, "rank is 2.0, but it must be an integer"),
        ({"rank": True}, TypeError, "rank is True, but it must be an integer"),
        ({"rank": 2**63}, ValueError, f"rank is {2**63}, but it must be below 2**63 in size"),
        ({"method": "l2"}, ValueError, "method is 'l2', but it must be one of "),
        ({"working_rank": 1}, ValueError, "working_rank is 1, but it must be from 2 to 8"),
        ({"working_rank": 9}, ValueError, "working_rank is 9, but it must be from 2 to 8"),
        (
            {"working_rank": 4, "method": "plain"},
            ValueError,
            "working_rank is 4, but it must be unset unless",
        ),
        ({"max_iterations": 0}, ValueError, "max_iterations is 0, but it must be at least 1"),
        ({"max_iterations": 2**31}, ValueError, f"max_iterations is {2**31}, but it must be below 2**31"),
        ({"tolerance": -0.1}, ValueError, "tolerance is -0.1, but it must be at least 0 and below 1"),
        ({"tolerance": np.nan}, ValueError, "tolerance is nan, but it must be at least 0 and below 1"),
        ({"tolerance": 1.5}, ValueError, "tolerance is 1.5, but it must be at least 0 and below 1"),
        ({"seed": -1}, ValueError, "seed is -1, but it must be from 0 to 2**64 - 1"),
        ({"threads": 0}, ValueError, "threads is 0, but it must be from 1 to 1024"),
        ({"threads": 1025}, ValueError, "threads is 1025, but it must be from 1 to 1024"),
        ({"progress": True}, TypeError, "progress is True, but it must be a function or None"),
    ],
)
def test_a_bad_option_is_named_with_its_value_and_rule(X, options, error, message):
    with raises(error, message):
        robsvd.svd(X, **{"rank": 2, "method": "l1-csvd", **options})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "rows is 0, but it must be at least 1"),
        ({"cols": 0}, "cols is 0, but it must be from 1 to"),
        ({"rows": 2**40, "cols": 2**40}, f"cols is {2**40}, but it must be from 1 to"),
        ({"rank": 11}, "rank is 11, but it must be from 1 to min(rows, cols)"),
        ({"kind": "rows"}, "kind is 'rows', but it must be one of subspace, cluster, leverage, cells"),
        ({"probability": 1.5}, "probability is 1.5, but it must be from 0 to 1"),
        ({"osr_db": np.inf}, "osr_db is inf, but it must be finite"),
        ({"snr_db": np.nan}, "snr_db is nan, but it must be a number above -inf"),
        ({"outlier_rank": 0}, "outlier_rank is 0, but it must be at least 1"),
    ],
)
def test_a_bad_option_of_the_generator(options, message):
    with raises(ValueError, message):
        robsvd.datasets.contaminated(**options)
