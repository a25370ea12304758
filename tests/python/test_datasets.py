"""The generator's Python face. The C++ tests check its statistics."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from robsvd.datasets import contaminated


@pytest.mark.parametrize("kind", ["subspace", "cluster", "leverage", "cells"])
def test_every_option_and_field_is_the_one_named(kind):
    data = contaminated(400, 12, 3, kind=kind, probability=0.5, osr_db=20, snr_db=40)
    assert (data.U.shape, data.s.shape, data.Vt.shape) == ((400, 3), (3,), (3, 12))
    signal = np.linalg.norm(data.s)
    assert_allclose(np.linalg.norm(data.uncorrupted - data.U * data.s @ data.Vt), signal / 100)
    assert_allclose(np.linalg.norm(data.X - data.uncorrupted), signal * 10)
    hit = data.outlier_cells | data.outlier_rows[:, None]
    assert hit.dtype == bool
    assert_array_equal(hit, np.not_equal(data.X, data.uncorrupted))
    assert hit.mean() == pytest.approx(0.5, abs=0.1)


def test_without_noise_the_rank_is_the_signals_plus_the_outliers():
    assert np.linalg.matrix_rank(contaminated(rank=3, probability=0.5, snr_db=np.inf, outlier_rank=2).X) == 5


def test_the_seed_decides_the_data():
    assert_array_equal(contaminated(seed=1).X, contaminated(seed=1).X)
    assert not np.array_equal(contaminated(seed=1).X, contaminated(seed=2).X)
