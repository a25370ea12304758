"""Living in a Python process: memory, threads, signals and forks. The time limits only catch hangs."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import robsvd
from checks import assert_same_factors


def run(script):
    """What a fresh interpreter prints when it runs the script."""
    imports = "import os, signal, sys, threading, time, numpy as np, robsvd\n"
    command = [sys.executable, "-c", imports + textwrap.dedent(script)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=120, check=True).stdout.strip()


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux's record of peak memory")
@pytest.mark.parametrize(("dtype", "order"), [("float64", "C"), ("float32", "F")])
def test_the_input_is_not_copied(method, dtype, order):
    growth = run(f"""
        def peak():
            return 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])

        X = np.empty((100_000, 200), "{dtype}", "{order}")
        np.random.default_rng(0).random(dtype=X.dtype, out=X)
        X[:, :2] *= 100
        before = peak()
        robsvd.svd(X, 2, method="{method}", center=True, threads=2)
        print((peak() - before) / X.nbytes)
    """)
    assert float(growth) < 0.5


def test_the_gil_is_released():
    ticks = run("""
        def tick():
            while True:
                ticks.append(time.sleep(0.001))

        X, ticks = np.random.default_rng(0).normal(size=(50_000, 50)), []
        sys.setswitchinterval(1000)  # From here the other thread runs only if this one lets go.
        threading.Thread(target=tick, daemon=True).start()
        ticks.clear()
        for _ in range(100):
            if not ticks:
                robsvd.svd(X, 5, method="plain", threads=1)
        print(len(ticks))
    """)
    assert int(ticks) > 0


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_pass_that_would_take_hours(method, threads):
    outcome = run(f"""
        X = np.broadcast_to(np.arange(1e6), (10**8, 10**6))
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
        try:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            robsvd.svd(X, 1, method="{method}", threads={threads})
        except KeyboardInterrupt:
            print("interrupted", robsvd.svd([[3, 4]], 1, method="{method}").s.round(9))
    """)
    assert outcome == "interrupted [5.]"


def test_parent_and_child_can_both_fit_after_a_fork():
    outcome = run("""
        X = robsvd.datasets.contaminated(30_000, 20).X
        fit = lambda: robsvd.svd(X, 3, method="plain", threads=2).s.tolist()
        expected = fit()
        if os.fork() == 0:
            signal.alarm(60)
            os._exit(fit() != expected)
        print(os.wait()[1], fit() == expected)
    """)
    assert outcome == "0 True"


def test_concurrent_fits_do_not_disturb_each_other(method):
    def fit(seed):
        return robsvd.svd(robsvd.datasets.contaminated(10_000, 20, seed=seed).X, 3, method=method, threads=2)

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(fit, range(8)))
    for seed, result in enumerate(results):
        assert_same_factors(result, fit(seed))
