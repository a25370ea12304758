import numpy as np
import pytest

L1_METHODS = ["l1-csvd", "l1l2-csvd"]


@pytest.fixture(params=["auto", "plain", *L1_METHODS])
def method(request):
    return request.param


@pytest.fixture(params=["plain", *L1_METHODS])
def strict_method(request):
    """A method that repairs nothing, and so refuses a cell that is not finite."""
    return request.param


@pytest.fixture(params=L1_METHODS)
def l1_method(request):
    return request.param


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def X(rng):
    """60 x 8, with well separated singular values."""
    return rng.normal(size=(60, 8)) * 0.6 ** np.arange(8)
