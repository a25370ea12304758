"""The SVD you would have got had the bad data never been there."""

from robsvd import datasets
from robsvd._core import Cancelled, DataError, __version__
from robsvd._findings import ColumnReport, Note, RankChoice
from robsvd._result import SvdResult
from robsvd._summary import ConvergenceWarning, Progress, Summary
from robsvd._svd import svd

__all__ = [
    "Cancelled",
    "ColumnReport",
    "ConvergenceWarning",
    "DataError",
    "Note",
    "Progress",
    "RankChoice",
    "Summary",
    "SvdResult",
    "__version__",
    "datasets",
    "svd",
]
