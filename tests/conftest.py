"""Fixtures for every folder of tests."""

import os
from pathlib import Path

import pytest

# On a busy machine NumPy's spinning threads slow its reference SVDs a hundredfold. robsvd ignores this.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def build(repository):
    """CMake's build folder."""
    return Path(os.environ.get("ROBSVD_BUILD", repository / "build/release")).resolve()


@pytest.fixture
def public_data():
    if "ROBSVD_DATA" not in os.environ:
        pytest.skip("set ROBSVD_DATA to the folder of public data")
    return Path(os.environ["ROBSVD_DATA"]).resolve()
