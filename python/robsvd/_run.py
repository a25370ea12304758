"""Running the core so that Ctrl-C and a `progress` function can stop it."""

import threading
from collections.abc import Callable
from typing import TypeVar

from robsvd._input import Array
from robsvd._summary import Progress

Result = TypeVar("Result")
KeepGoing = Callable[[str, int, float], bool]

# With both sides this long, one LAPACK call may take a second, and the core cannot look up from it.
_LONG_SIDE = 1500


def run(
    work: Callable[[KeepGoing | None], Result],
    progress: Callable[[Progress], bool | None] | None,
    matrix: Array,
) -> Result:
    """Calls work(keep_going) for a job on `matrix`."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is {progress!r}, but it must be a function or None")

    def keep_going(stage: str, iteration: int, seconds: float) -> bool:
        answer = progress(Progress(stage, iteration, seconds)) if progress else None
        return answer is None or bool(answer)

    if min(matrix.shape) < _LONG_SIDE:
        return work(keep_going if progress else None)
    return _run_aside(work, keep_going)


def _run_aside(work: Callable[[KeepGoing], Result], keep_going: KeepGoing) -> Result:
    """Waits for the work on another thread. Interrupted, it leaves the work to stop itself."""
    from concurrent.futures import ThreadPoolExecutor  # Only large jobs pay for the import.

    abandoned = threading.Event()
    worker = ThreadPoolExecutor(1)
    try:
        return worker.submit(work, lambda *state: not abandoned.is_set() and keep_going(*state)).result()
    finally:
        abandoned.set()
        worker.shutdown(wait=False)
