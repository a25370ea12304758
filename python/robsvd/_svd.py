"""The robust singular value decomposition."""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from robsvd import _core
from robsvd._input import as_integer, as_matrix
from robsvd._result import SvdResult
from robsvd._summary import ConvergenceWarning, Progress, Summary


def svd(
    X: ArrayLike,
    rank: int | None = None,
    *,
    method: str = "l1-csvd",
    center: bool = False,
    scale: bool = False,
    working_rank: int | None = None,
    max_iterations: int | None = None,
    tolerance: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Progress], bool | None] | None = None,
) -> SvdResult:
    """Decompose a matrix that may hold bad data."""
    options = _core.SvdOptions()
    options.method = str(method)
    options.rank = None if rank is None else as_integer(rank, "rank")
    options.center = bool(center)
    options.scale = bool(scale)
    options.seed = as_integer(seed, "seed", bits=64, signed=False)
    if working_rank is not None:
        options.working_rank = as_integer(working_rank, "working_rank")
    if max_iterations is not None:
        options.max_iterations = as_integer(max_iterations, "max_iterations", bits=31)
    if tolerance is not None:
        options.tolerance = float(tolerance)
    if threads is not None:
        options.threads = as_integer(threads, "threads", bits=31)

    fields = _core.svd(as_matrix(X), options, _keep_going(progress))
    summary = Summary(*fields.pop("summary"))
    if summary.stop_reason == "max_iterations":
        warnings.warn(summary.message, ConvergenceWarning, stacklevel=2)
    return SvdResult(method=method, summary=summary, **fields)


def _keep_going(
    progress: Callable[[Progress], bool | None] | None,
) -> Callable[[str, int, float], bool] | None:
    if progress is None:
        return None
    if not callable(progress):
        raise TypeError(f"progress is {progress!r}, but it must be a function or None")

    def ask(stage: str, iteration: int, seconds: float) -> bool:
        answer = progress(Progress(stage, iteration, seconds))
        return answer is not False and answer is not np.False_

    return ask
