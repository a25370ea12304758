"""`center` and `scale`."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import median_abs_deviation

import robsvd
from checks import assert_is_truncated_svd, assert_same_factors, assert_well_formed


def location_and_spread(X, method):
    if method in ("auto", "plain"):
        return X.mean(axis=0), X.std(axis=0, ddof=1)
    return np.median(X, axis=0), median_abs_deviation(X, scale="normal")


@pytest.mark.parametrize("shape", [(61, 8), (10, 300), (20_000, 5)], ids=str)
@pytest.mark.parametrize(("center", "scale"), [(True, False), (False, True), (True, True)])
def test_is_the_same_as_standardizing_first(rng, method, shape, center, scale):
    case = robsvd.datasets.contaminated(*shape)
    X = case.uncorrupted if method == "auto" else case.X  # Auto's statistics leave the outliers out.
    X = X * rng.uniform(1, 9, shape[1]) + rng.normal(size=shape[1])
    location, spread = location_and_spread(X, method)
    result = robsvd.svd(X, 3, method=method, center=center, scale=scale)
    if center:
        assert_allclose(result.center, location, rtol=1e-11)
        X = X - location
    if scale:
        assert_allclose(result.scale, spread, rtol=1e-11)
        X = X / spread
    assert (result.center is not None, result.scale is not None) == (center, scale)
    assert_same_factors(result, robsvd.svd(X, 3, method=method), 1e-8)


@pytest.mark.parametrize("order", ["C", "F"])
def test_complex_data(X, order):
    Z = np.asarray(X + 1j * X[::-1] + (3 - 2j), order=order)
    result = robsvd.svd(Z, 3, method="plain", center=True, scale=True)
    location, spread = location_and_spread(Z, "plain")
    assert_is_truncated_svd(result, (Z - location) / spread)


def test_a_zero_mad_gives_way_to_the_mean_absolute_deviation(l1_method):
    result = robsvd.svd([[0, 1], [0, 2], [0, 3], [0, 4], [10, 5]], 1, method=l1_method, scale=True)
    assert_allclose(result.scale[0], 2 * np.sqrt(np.pi / 2))


def test_a_large_offset_does_not_swamp_float32(method):
    X = np.array([[20001, 20000], [20000, 20001]], dtype="float32")
    assert_allclose(robsvd.svd(X, 1, method=method, center=True).Vt, [[0.5**0.5, -(0.5**0.5)]], rtol=1e-6)


def test_a_constant_column_is_left_unscaled(method):
    result = robsvd.svd([[1, 5], [2, 5], [3, 5]], 2, method=method, center=True, scale=True)
    assert_well_formed(result, (3, 2), 2)
    assert_allclose(result.Vt[0], [1, 0], atol=1e-15)
    assert_array_equal(result.center, [2, 5])
    assert result.scale[1] == 1
    assert [(note.code, note.columns) for note in result.notes] == [("constant_column", [1])]


def test_scaling_removes_any_units(X, method):
    expected = robsvd.svd(X, 3, method=method, center=True, scale=True)
    result = robsvd.svd(X * np.logspace(-150, 150, 8), 3, method=method, center=True, scale=True)
    assert_same_factors(result, expected, 1e-9)
