"""Each field of auto's result, worked out again from the input, the repairs and the outlier rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2

import robsvd
from checks import assert_is_truncated_svd, rounding
from damage import NOISE, RANK, assert_finds, cleaned, damaged, low_rank, repaired, standardized

FITS = {
    "tall": ((300, 20), "float64", {}),
    "centred": ((300, 20), "float64", {"center": True}),
    "scaled": ((300, 20), "float64", {"scale": True}),
    "long": ((20_000, 16), "float64", {"center": True, "scale": True}),
    "wide": ((60, 600), "float64", {"center": True, "scale": True}),
    "float32": ((300, 20), "float32", {"center": True}),
    "complex128": ((300, 20), "complex128", {"center": True, "scale": True}),
    "complex64": ((60, 200), "complex64", {}),
}


@pytest.fixture(scope="module", params=FITS)
def fit(request):
    shape, dtype, options = FITS[request.param]
    case = damaged(shape, dtype)
    # Uncentred, the mean is one more component.
    return case, robsvd.svd(case.X, RANK + ("center" not in options), **options)


@pytest.fixture
def case(fit):
    return fit[0]


@pytest.fixture
def result(fit):
    return fit[1]


def test_the_damage_is_found(case, result):
    assert_finds(result, case)


def test_the_factors_are_the_truncated_svd_of_the_cleaned_matrix(case, result):
    assert_is_truncated_svd(result, cleaned(case.X, result))
    assert_allclose(result.U[result.outlier_rows], 0, atol=np.finfo(result.s.dtype).eps)


def test_the_precision_is_the_inputs(case, result):
    for array in (result.U, result.Vt, result.repairs["replacement"], result.reconstruct()):
        assert array.dtype == case.X.dtype
    for array in (result.s, result.s_adjusted, result.score_distance, result.explained_variance):
        assert array.dtype == case.X.real.dtype


def test_adjusted_values_and_variances_count_the_kept_rows(case, result):
    kept, tolerance = np.count_nonzero(~result.outlier_rows), rounding(result)
    assert_allclose(result.s_adjusted, result.s * np.sqrt(len(case.X) / kept), rtol=tolerance)
    assert_allclose(result.explained_variance, result.s**2 / (kept - 1), rtol=tolerance)
    total = np.sum(abs(cleaned(case.X, result)) ** 2)
    assert_allclose(result.explained_variance_ratio, result.s**2 / total, rtol=tolerance)


def test_center_and_scale_are_those_of_the_kept_repaired_rows(case, result):
    kept = repaired(case.X, result)[~result.outlier_rows]
    for found, expected in [(result.center, kept.mean(axis=0)), (result.scale, kept.std(axis=0, ddof=1))]:
        if found is not None:
            assert_allclose(found, expected, rtol=rounding(result))


def test_repairs_list_the_bad_and_missing_cells_of_kept_rows_in_order(case, result):
    repairs = result.repairs
    places = repairs["row"], repairs["column"]
    replaced = (result.outlier_cells.toarray() | case.missing) & ~result.outlier_rows[:, None]
    assert_array_equal(places, replaced.nonzero())
    assert_array_equal(repairs["original"], case.X[places])
    assert_array_equal(np.isnan(repairs["residual"]), case.missing[places])
    assert_allclose(repairs["replacement"], case.truth[places], rtol=0, atol=8 * NOISE)


def test_a_residual_is_the_error_in_units_of_the_noise(case, result):
    repairs = result.repairs[np.isfinite(result.repairs["residual"])]
    errors = (repairs["original"] - repairs["replacement"]) / result.columns.noise[repairs["column"]]
    ratios = repairs["residual"] / (abs(errors) if np.iscomplexobj(errors) else errors)
    assert np.median(ratios) == pytest.approx(1, abs=0.25)
    assert ratios.min() > 0


def test_the_distances_of_kept_rows(case, result):
    kept = ~result.outlier_rows
    Z = cleaned(case.X, result)[kept]
    scores = Z @ result.Vt.conj().T
    within = np.linalg.norm((scores - scores.mean(axis=0)) / scores.std(axis=0, ddof=1), axis=1)
    off = np.linalg.norm(Z - scores @ result.Vt, axis=1)
    assert_allclose(result.score_distance[kept], within, rtol=100 * rounding(result))
    assert_allclose(result.orthogonal_distance[kept], off, rtol=100 * rounding(result))


def test_exactly_the_outlier_rows_pass_a_cutoff(result):
    beyond = (result.score_distance > result.score_cutoff) | (
        result.orthogonal_distance > result.orthogonal_cutoff
    )
    assert_array_equal(beyond, result.outlier_rows)


def test_one_normal_row_in_forty_passes_each_cutoff_of_plain(rng):
    result = robsvd.svd(low_rank(rng, (20_000, 20)), RANK, method="plain")
    assert result.score_cutoff == pytest.approx(np.sqrt(chi2.ppf(0.975, RANK)))
    assert np.mean(result.score_distance > result.score_cutoff) == pytest.approx(0.025, abs=0.005)
    assert np.mean(result.orthogonal_distance > result.orthogonal_cutoff) == pytest.approx(0.025, abs=0.005)


def test_the_column_report(case, result):
    columns, kept = result.columns, ~result.outlier_rows
    assert_allclose(columns.missing, case.missing.mean(axis=0))
    assert_allclose(columns.flagged, result.outlier_cells.toarray().mean(axis=0))
    true_noise = NOISE * np.sqrt(2 if np.iscomplexobj(case.X) else 1)
    assert np.median(columns.noise) == pytest.approx(true_noise, rel=0.05)
    Z = cleaned(case.X, result)[kept]
    residuals = Z - (result.U * result.s @ result.Vt)[kept]
    unexplained = np.mean(abs(residuals) ** 2, axis=0) / Z.var(axis=0)
    assert_allclose(columns.variance_explained, 1 - unexplained, atol=100 * rounding(result))


def test_clean_makes_the_same_repairs_and_leaves_outlier_rows_alone(case, result):
    found, expected = result.clean(case.X), repaired(case.X, result)
    untouched = expected == case.X
    assert_array_equal(found[untouched], case.X[untouched])
    assert_allclose(found, expected, rtol=0, atol=NOISE / 10)


def test_transform_projects_the_cleaned_rows(case, result):
    kept = ~result.outlier_rows
    expected = standardized(result.clean(case.X), result) @ result.Vt.conj().T
    scores = result.transform(case.X)
    assert_allclose(scores[kept], expected[kept], rtol=0, atol=rounding(result) * result.s[0])
    assert np.isfinite(scores).all()


def test_each_new_row_is_treated_on_its_own(case, result):
    Y = case.X[:30]
    for apply in (result.transform, result.clean):
        alone = np.vstack([apply(row[None]) for row in Y])
        assert_allclose(alone, apply(case.X)[:30], rtol=0, atol=rounding(result) * np.nanmax(abs(alone)))


def test_reconstruct_is_the_fit_in_the_inputs_units(case, result):
    fit, kept = result.reconstruct(), ~result.outlier_rows
    expected = result.U * result.s @ result.Vt
    assert_allclose(standardized(fit, result), expected, rtol=0, atol=rounding(result) * result.s[0])
    assert_allclose(fit[kept], case.truth[kept], rtol=0, atol=8 * NOISE)


def test_the_plain_values_are_those_of_the_data_as_it_came():
    case = damaged()
    X = np.where(case.missing, case.truth, case.X)
    expected = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[:RANK]
    assert_allclose(robsvd.svd(X, RANK, center=True, compare_with_plain=True).s_plain, expected, rtol=1e-4)
    assert robsvd.svd(X, RANK).s_plain is None


def test_repr_says_what_was_found():
    case = damaged()
    case.X[:, 7] = np.nan
    result = robsvd.svd(case.X, center=True)
    others = np.arange(20) != 7
    cells, filled = case.cells[:, others].sum(), case.missing[~case.rows][:, others].sum()
    assert "auto, 300 x 20, rank 3 (chosen with high confidence)" in repr(result)
    assert f"outlier rows: 25, outlier cells: {cells}, cells filled in: {filled}" in repr(result)
    assert "note [empty_columns]: Left out, with no finite cell: column 7." in repr(result)
