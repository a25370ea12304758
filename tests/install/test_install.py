"""Both ways to install, used as a stranger would: from outside the checkout."""

import os
import re
import subprocess
import sys

import pytest

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def version(repository):
    return re.search(r"project\(robsvd VERSION (\S+)", (repository / "CMakeLists.txt").read_text())[1]


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    """An installation, moved since it was made."""
    folder = tmp_path_factory.mktemp("cmake")
    run("cmake", "--install", build, "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved")


def compile_project(source, folder, prefix, flags=""):
    run(
        "cmake",
        "-GNinja",
        "-S",
        source,
        "-B",
        folder,
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CXX_FLAGS={flags}",
    )
    run("cmake", "--build", folder)


@pytest.mark.parametrize("flags", ["-Wall -Wextra -Werror", "-O2 -march=native", "-fsanitize=address"])
def test_find_package_works_whatever_the_callers_flags(repository, prefix, tmp_path, flags):
    compile_project(repository / "tests/install/consumer", tmp_path, prefix, flags)
    assert run(tmp_path / "consumer").splitlines() == ["3 2 1", "2", "7 2"]


def test_the_examples_build_on_their_own(repository, build, prefix, tmp_path):
    compile_project(repository / "examples", tmp_path, prefix)
    assert run(tmp_path / "robust_svd") == run(build / "examples/robust_svd")


def test_the_installed_command_runs(prefix, version):
    assert version in run(prefix / "bin/robsvd", "--version")


@pytest.fixture(scope="module")
def python(repository, tmp_path_factory):
    """Runs a script in a new environment that has had only `pip install .`."""
    folder = tmp_path_factory.mktemp("pip")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/python", "-m", "pip", "install", repository)
    return lambda script: run(folder / "bin/python", "-c", script, cwd=folder).strip()


def test_pip_installs_a_working_package(python):
    assert python("import robsvd; print(robsvd.svd([[3, 4]], 1, method='l1-csvd').s.round(9))") == "[5.]"
    assert python("import robsvd, sys; print(robsvd.__file__.startswith(sys.prefix))") == "True"


def test_pip_takes_the_version_from_cmake(python, version):
    script = "import importlib.metadata as m, robsvd; print(m.version('robsvd'), robsvd.__version__)"
    assert python(script) == f"{version} {version}"


def test_pip_installs_the_package_and_nothing_else(python):
    files = python("import importlib.metadata as m; print(*m.files('robsvd'))").split()
    assert "robsvd/py.typed" in files
    assert [file for file in files if not re.match(r"robsvd(/|-.*\.dist-info/)", file)] == []


def test_the_extension_loads_the_openmp_build_of_openblas(python):
    # A look-up through the extension's handle finds its own OpenBLAS, not NumPy's. 1 would be pthreads.
    script = "import ctypes, robsvd; print(ctypes.CDLL(robsvd._core.__file__).openblas_get_parallel())"
    assert python(script) == "2"
