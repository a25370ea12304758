"""Runs the real `robsvd` binary, which ROBSVD_CLI names."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

BINARY = Path(os.environ.get("ROBSVD_CLI", Path(__file__).parents[2] / "build/release/robsvd")).resolve()


class Cli:
    """The command, run in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, content, name="data.csv"):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def save(self, array, name="data.npy"):
        np.save(self.folder / name, array)
        return name

    def run(self, *args, status=0, **options):
        """Returns stdout and stderr, having checked the exit status."""
        options.setdefault("stdout", subprocess.PIPE)
        command = [BINARY, *map(str, args)]
        done = subprocess.run(command, cwd=self.folder, stderr=subprocess.PIPE, check=False, **options)
        assert done.returncode == status, done.stderr
        return (done.stdout or b"").decode(), done.stderr.decode()

    def json(self, *args, **options):
        return json.loads(self.run("svd", *args, "--json", **options)[0])

    def summary(self, *args):
        """The summary on one line, having checked that it was wrapped."""
        text = self.run("svd", *args)[0]
        assert max(map(len, text.splitlines())) <= 100
        return " ".join(text.split())

    def error(self, *args, status=1, **options):
        stdout, stderr = self.run("svd", *args, status=status, **options)
        assert stdout == ""
        return stderr

    def output(self, name):
        return pd.read_csv(self.folder / "out" / name, keep_default_na=False)

    def assert_reads(self, expected, *args, tolerance=1e-10, **options):
        """Checks every cell that was read, by multiplying out a full-rank SVD. Returns the JSON."""
        expected = np.asarray(expected, dtype=complex)
        rank = min(expected.shape)
        report = self.json(*args, "--method", "plain", "-k", rank, "-o", "out", **options)
        assert report["shape"] == list(expected.shape)
        u = self.output("U.csv").iloc[:, -rank:].to_numpy().astype(complex)
        vt = self.output("Vt.csv").iloc[:, 1:].to_numpy().astype(complex)
        product = u * report["singular_values"] @ vt
        np.testing.assert_allclose(product, expected, rtol=0, atol=tolerance * report["singular_values"][0])
        return report


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture
def matrix():
    return np.random.default_rng(0).normal(size=(30, 5))
