"""The ways to overrule auto."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import robsvd
from checks import assert_is_truncated_svd, assert_same_factors
from damage import RANK, assert_finds, cleaned, damaged, low_rank


@pytest.fixture
def case():
    return damaged()


def replaced_finite(result):
    return result.repairs[np.isfinite(result.repairs["original"])]


@pytest.mark.parametrize(("fraction", "count"), [(0, 0), (0.01, 3), (0.019, 5), (0.3, 8)])
def test_a_limit_sets_aside_the_farthest_rows(rng, fraction, count):
    X = low_rank(rng)
    bad = np.arange(8) * 30
    X[bad] += 4.0 ** np.arange(10, 2, -1)[:, None] * rng.normal(size=(8, 20))
    result = robsvd.svd(X, RANK, max_outlier_fraction=fraction)
    assert_array_equal(np.flatnonzero(result.outlier_rows), bad[:count])
    assert_is_truncated_svd(result, cleaned(X, result))


def test_half_the_rows_are_never_set_aside(rng):
    X = low_rank(rng)
    X[:170] += 100 * rng.normal(size=(170, 20))
    assert robsvd.svd(X, RANK).outlier_rows.sum() < 150


def test_trusted_rows_are_kept_as_they_are(case):
    trusted = [5, 17, int(case.cells.nonzero()[0][0])]
    result = robsvd.svd(case.X, RANK, center=True, trusted_rows=trusted)
    assert_array_equal(result.outlier_rows, case.rows & ~np.isin(np.arange(300), trusted))
    assert not np.isin(replaced_finite(result)["row"], trusted).any()
    assert_is_truncated_svd(result, cleaned(case.X, result))


def test_trusted_columns_keep_their_values_in_new_rows_too(case):
    result = robsvd.svd(case.X, RANK, center=True, trusted_columns=[3])
    assert case.cells[:, 3].any()
    assert 3 not in replaced_finite(result)["column"]
    assert_is_truncated_svd(result, cleaned(case.X, result))
    observed = ~case.missing[:, 3]
    assert_array_equal(result.clean(case.X)[observed, 3], case.X[observed, 3])


def test_trusting_every_row_gives_the_plain_svd(case):
    X = np.where(case.missing, case.truth, case.X)
    assert_is_truncated_svd(robsvd.svd(X, RANK, trusted_rows=range(300)), X)


@pytest.mark.parametrize("rows", [{17, 5}, (17, 5, 5), np.isin(np.arange(300), [5, 17])], ids=type)
def test_trust_takes_a_set_a_sequence_or_a_mask(case, rows):
    assert_same_factors(*(robsvd.svd(case.X, RANK, trusted_rows=picks) for picks in (rows, [5, 17])))


def test_without_repair_bad_cells_are_reported_and_only_gaps_filled(case):
    result = robsvd.svd(case.X, RANK, center=True, repair=False)
    assert_finds(result, case)
    assert np.isnan(result.repairs["original"]).all()
    assert_is_truncated_svd(result, cleaned(case.X, result))


@pytest.mark.parametrize("offset", [0, 1])
def test_log_fits_the_logarithms_and_answers_in_the_inputs_units(offset):
    logs = damaged(size=10).X / 5
    X = np.exp(logs) - offset
    result = robsvd.svd(X, RANK, center=True, log=True, log_offset=offset)
    expected = robsvd.svd(logs, RANK, center=True)
    assert_same_factors(result, expected, 1e-9)
    assert_allclose(result.transform(X), expected.transform(logs), atol=1e-9)
    assert_array_equal(result.repairs["original"], X[result.repairs["row"], result.repairs["column"]])
    for found, logarithms in [
        (result.repairs["replacement"], expected.repairs["replacement"]),
        (result.reconstruct(), expected.reconstruct()),
        (result.clean(X), expected.clean(logs)),
    ]:
        assert_allclose(found, np.exp(logarithms) - offset, atol=1e-8)


def test_every_method_takes_logs(X, method):
    assert_same_factors(
        robsvd.svd(np.exp(X), 3, method=method, log=True), robsvd.svd(X, 3, method=method), 1e-9
    )


def test_a_value_with_no_logarithm_is_named():
    with pytest.raises(robsvd.DataError, match=r"X\[1, 0\] is 0, but .* above 0"):
        robsvd.svd([[1, 2], [0, 3]], log=True)
    with pytest.raises(robsvd.DataError, match=r"\[0, 1\] is -1, but .* above -1"):
        robsvd.svd([[1, 2], [0, 3]], log=True, log_offset=1).transform([[1, -1]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_outlier_fraction": 0.6}, "max_outlier_fraction is 0.6, but it must be from 0 to 0.5"),
        ({"max_outlier_fraction": -0.1}, "max_outlier_fraction is -0.1, but"),
        ({"max_outlier_fraction": np.nan}, "max_outlier_fraction is nan, but"),
        ({"trusted_rows": [60]}, "an entry of trusted_rows is 60, but it must be from 0 to 59"),
        ({"trusted_columns": [-1]}, "an entry of trusted_columns is -1, but it must be from 0 to 7"),
        ({"trusted_columns": [True]}, "trusted_columns is a mask of length 1, but its length must be 8"),
        ({"log_offset": 1}, "log_offset is 1, but it must be 0 unless log is set"),
        ({"log": True, "log_offset": np.inf}, "log_offset is inf, but it must be finite"),
    ],
)
def test_misuse_is_named_with_its_value_and_rule(X, options, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        robsvd.svd(X, **options)


def test_a_position_must_be_an_integer(X):
    with pytest.raises(TypeError, match="an entry of trusted_columns is 'a', but it must be an integer"):
        robsvd.svd(X, trusted_columns=["a"])


def test_complex_data_has_no_logarithm():
    with pytest.raises(ValueError, match="log is set, but it must be unset for complex data"):
        robsvd.svd([[1j]], log=True)


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "max_outlier_fraction": 0.1,
        "trusted_rows": [0],
        "trusted_columns": [0],
        "repair": False,
        "compare_with_plain": True,
    }.items(),
)
def test_the_other_methods_refuse_what_they_would_ignore(X, strict_method, name, value):
    with pytest.raises(ValueError, match=f"{name} is .* unless the method is auto"):
        robsvd.svd(X, method=strict_method, **{name: value})
