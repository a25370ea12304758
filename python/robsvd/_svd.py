"""The robust singular value decomposition."""

import warnings
from collections.abc import Callable
from functools import partial

from numpy.typing import ArrayLike

from robsvd import _core
from robsvd._input import as_integer, as_matrix, as_positions
from robsvd._result import SvdResult, from_core
from robsvd._run import run
from robsvd._summary import ConvergenceWarning, Progress


def svd(
    X: ArrayLike,
    rank: int | None = None,
    *,
    method: str = "auto",
    center: bool = False,
    scale: bool = False,
    log: bool = False,
    log_offset: float = 0.0,
    max_outlier_fraction: float = 0.5,
    trusted_rows: ArrayLike | None = None,
    trusted_columns: ArrayLike | None = None,
    repair: bool = True,
    compare_with_plain: bool = False,
    working_rank: int | None = None,
    max_iterations: int | None = None,
    tolerance: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Progress], bool | None] | None = None,
) -> SvdResult:
    """The truncated SVD that X would have had without its bad data, and what was bad.

    Parameters
    ----------
    X
        (n, d), one sample a row. NaN is a missing cell. Floating and complex arrays are read in place, in any
        memory order, and the factors have their type.
    rank
        From 1 to min(n, d). None chooses up to 100 from the cleaned data, and `rank_choice` says how surely.
    method
        "auto" sets outlier rows aside, repairs outlying and missing cells, and takes the ordinary SVD.
        "l1-csvd" and "l1l2-csvd" are Algorithms 2 and 1 of Le's thesis. "plain" is the ordinary SVD.
    center, scale
        Subtract each column's mean and divide by its standard deviation, both over the kept, repaired rows.
        The L1 methods use the median and the MAD.
    log, log_offset
        Fit log(X + log_offset). Results in the input's units have it undone.
    max_outlier_fraction
        "auto": set aside at most this share of the rows, the farthest first.
    trusted_rows, trusted_columns
        "auto": positions or a boolean mask. Trusted rows are never set aside, and no finite cell of a trusted
        row or column is replaced.
    repair
        "auto": if False, outlying cells are reported but keep their values.
    compare_with_plain
        "auto": also find `s_plain`.
    working_rank
        L1 methods: how many components to fit before keeping the largest; by default max(2 * rank, 10).
    max_iterations, tolerance
        For the method's main loop. Running out warns with `ConvergenceWarning`.
    seed, threads
        The same seed gives the same answer for any number of threads.
    progress
        Called with a `Progress` after each iteration. Returning False raises `Cancelled`. For a very large
        matrix it runs on another thread.

    Examples
    --------
    >>> data = robsvd.datasets.contaminated(1000, 50, probability=0.1, osr_db=20)
    >>> result = robsvd.svd(data.X)
    >>> result.rank, bool((result.outlier_rows == data.outlier_rows).all())
    (4, True)
    """
    matrix = as_matrix(X)
    options = _core.SvdOptions()
    options.method = str(method)
    options.rank = None if rank is None else as_integer(rank, "rank")
    options.center = bool(center)
    options.scale = bool(scale)
    options.log = bool(log)
    options.log_offset = float(log_offset)
    options.max_outlier_fraction = float(max_outlier_fraction)
    options.repair = bool(repair)
    options.compare_with_plain = bool(compare_with_plain)
    if trusted_rows is not None:
        options.trusted_rows = as_positions(trusted_rows, matrix.shape[0], "trusted_rows")
    if trusted_columns is not None:
        options.trusted_columns = as_positions(trusted_columns, matrix.shape[1], "trusted_columns")
    options.seed = as_integer(seed, "seed", bits=64, signed=False)
    if working_rank is not None:
        options.working_rank = as_integer(working_rank, "working_rank")
    if max_iterations is not None:
        options.max_iterations = as_integer(max_iterations, "max_iterations", bits=31)
    if tolerance is not None:
        options.tolerance = float(tolerance)
    # OpenMP's limit belongs to this thread, and the work may run on another.
    options.threads = _core.default_threads() if threads is None else as_integer(threads, "threads", bits=31)

    result = from_core(method, run(partial(_core.svd, matrix, options), progress, matrix))
    if result.summary.stop_reason == "max_iterations":
        warnings.warn(result.summary.message, ConvergenceWarning, stacklevel=2)
    return result
