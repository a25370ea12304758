"""Fair timing, and its report."""

import os
import platform
import re
import statistics
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from threadpoolctl import threadpool_info, threadpool_limits

import robsvd

Name = TypeVar("Name", bound=Hashable)

ROUNDS = 3


@dataclass(frozen=True)
class Stopwatch:
    seconds: float
    """The least time to spend on each contender."""
    pause: float
    """A library's threads spin for a while after a call, and would slow the next contender."""

    def race(self, contenders: Mapping[Name, Callable[[], object]], threads: int) -> dict[Name, float]:
        """Each one's median seconds. They take turns, so that a drift in the machine's speed hits all."""
        times: dict[Name, list[float]] = {name: [] for name in contenders}
        with threadpool_limits(threads):
            for _ in range(ROUNDS):
                for name, call in contenders.items():
                    times[name] += self._turn(call)
        return {name: statistics.median(samples) for name, samples in times.items()}

    def _turn(self, call: Callable[[], object]) -> list[float]:
        time.sleep(self.pause)
        call()  # Wakes its threads and warms the caches.
        samples: list[float] = []
        while not samples or sum(samples) < self.seconds / ROUNDS:
            start = time.perf_counter()
            call()
            samples.append(time.perf_counter() - start)
        return samples


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn"))
    processor = model[1] if model else platform.machine()
    lines = [f"{processor}, {os.cpu_count()} cores; robsvd {robsvd.__version__}, {packages}.", ""]
    for pool in threadpool_info():
        if pool["user_api"] == "blas":
            folder = Path(pool["filepath"]).parent.name
            lines.append(
                f"- {folder}: {pool['internal_api']} {pool['version']}, {pool.get('architecture')} kernels"
            )
    if "OPENBLAS_CORETYPE" in os.environ:
        lines.append(
            "- OPENBLAS_CORETYPE is set, which may hold scikit-learn back: unset it for a fair race."
        )
    return "\n".join(lines) + "\n"


def print_table(rows: Iterator[list[str]]) -> None:
    """Prints each row as soon as it is measured. The first is the header."""
    header = next(rows)
    print("\n|", " | ".join(header), "|\n|", " | ".join("---" for _ in header), "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
