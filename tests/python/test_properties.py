"""What must hold of any matrix, tried on small ones full of ties, zeros and dependent rows."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import robsvd
from checks import assert_is_truncated_svd, assert_same_factors, assert_well_formed

# Stopping early is allowed. Breaking a promise is not.
pytestmark = pytest.mark.filterwarnings("ignore::robsvd.ConvergenceWarning")

repeatable = settings(
    derandomize=True,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@st.composite
def matrices_and_ranks(draw):
    cells = draw(st.sampled_from([st.integers(-2, 2).map(float), st.floats(-1e6, 1e6, width=32)]))
    X = draw(arrays(np.float64, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=cells))
    return X, draw(st.integers(1, min(X.shape)))


@repeatable
@given(matrices_and_ranks())
def test_plain_is_the_truncated_svd(case):
    X, rank = case
    assert_is_truncated_svd(robsvd.svd(X, rank, method="plain"), X)


@repeatable
@given(case=matrices_and_ranks(), center=st.booleans(), scale=st.booleans())
def test_every_result_is_well_formed(method, case, center, scale):
    X, rank = case
    assert_well_formed(robsvd.svd(X, rank, method=method, center=center, scale=scale), X.shape, rank)


@repeatable
@given(case=matrices_and_ranks(), seed=st.integers(0, 2**64 - 1))
def test_memory_order_changes_nothing(method, case, seed):
    X, rank = case
    by_rows, by_columns = (robsvd.svd(x, rank, method=method, seed=seed) for x in (X, np.asfortranarray(X)))
    assert_same_factors(by_columns, by_rows)
