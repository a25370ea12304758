"""The examples, the demo and the benchmark still run, and show what they claim."""

import subprocess
import sys

import numpy as np


def output_of(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def assert_robust_beats_plain(output):
    """The output has a line for the truth and for each method: the name, then four singular values."""
    words = [line.split() for line in output.splitlines()]
    s = {
        line[0]: np.array(line[1:5], float)
        for line in words
        if line[:1] in (["true"], ["plain"], ["l1-csvd"], ["auto"])
    }
    error = {name: np.linalg.norm(values - s["true"]) for name, values in s.items()}
    assert error["auto"] < error["l1-csvd"] < error["plain"] / 2


def test_the_python_example(repository):
    assert_robust_beats_plain(output_of(sys.executable, repository / "examples/robust_svd.py"))


def test_the_cpp_example(build):
    assert_robust_beats_plain(output_of(build / "examples/robust_svd"))


def test_the_demo(repository, build):
    assert_robust_beats_plain(output_of(repository / "scripts/demo", build))


def test_the_benchmark(repository):
    options = ["--shapes", "300x10:4", "--methods", "plain", "--seconds", "0", "--pause", "0"]
    output = output_of(sys.executable, repository / "bench/speed.py", *options)
    first_row = next(line for line in output.splitlines() if "| plain |" in line)
    *_, error_against_dense, _, _ = first_row.split("|")
    assert float(error_against_dense) < 1e-12
