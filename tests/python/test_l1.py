"""L1-cSVD and L1L2-cSVD. The C++ tests hold them to the printed algorithms."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import robsvd
from checks import assert_same_factors, assert_well_formed


def mean_error(cases, **options):
    norm = np.linalg.norm
    return np.mean([norm(robsvd.svd(case.X, 4, **options).s - case.s) / norm(case.s) for case in cases])


@pytest.mark.parametrize("shape", [(2000, 30), (40_000, 12), (300, 600)], ids=str)
def test_clean_data_gives_nearly_the_true_values(l1_method, shape):
    cases = [robsvd.datasets.contaminated(*shape, probability=0, snr_db=20, seed=seed) for seed in range(3)]
    assert mean_error(cases, method=l1_method) < 0.02


def test_each_step_of_the_thesis_lowers_the_error():
    cases = [robsvd.datasets.contaminated(osr_db=5, seed=seed) for seed in range(100)]
    errors = [mean_error(cases, method=method) for method in ("l1-csvd", "l1l2-csvd", "plain")]
    assert errors[0] < errors[1] < errors[2]


def test_spare_components_lower_the_error():
    cases = [robsvd.datasets.contaminated(osr_db=5, seed=seed) for seed in range(100)]
    assert mean_error(cases, method="l1-csvd") < mean_error(cases, method="l1-csvd", working_rank=4)


def test_one_working_component_gives_the_length_of_its_projection(X, l1_method):
    _, s, Vt = robsvd.svd(X, 1, method=l1_method, working_rank=1)
    assert_allclose(s, np.linalg.norm(X @ Vt[0]))


@pytest.mark.parametrize(("rank", "working_rank"), [(2, 10), (7, 14), (15, 20)])
def test_the_default_working_rank(rng, l1_method, rank, working_rank):
    X = rng.normal(size=(100, 20))
    expected = robsvd.svd(X, rank, method=l1_method, working_rank=working_rank)
    assert_same_factors(robsvd.svd(X, rank, method=l1_method), expected)


def test_real_spectra_with_constant_columns(public_data, l1_method):
    X = np.loadtxt(public_data / "tables/glass.csv", delimiter=",", skiprows=1)
    for standardize in (False, True):
        result = robsvd.svd(X, 4, method=l1_method, center=standardize, scale=standardize)
        assert_well_formed(result, X.shape, 4)
