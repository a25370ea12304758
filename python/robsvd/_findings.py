"""What a fit says about the data. Rows and columns count from 0."""

from dataclasses import dataclass
from typing import Literal

from robsvd._input import Array


@dataclass(frozen=True)
class Note:
    """Something that you should know, or that only you can decide."""

    code: str
    """For programs, such as "outlier_group"."""
    message: str
    rows: list[int]
    columns: list[int]


@dataclass(frozen=True, eq=False)
class ColumnReport:
    """Arrays of shape (d,). `pandas.DataFrame(vars(report))` makes a table of them."""

    missing: Array
    """The share of each column's cells that are missing."""
    flagged: Array
    """The share that are outlying cells."""
    noise: Array
    """The standard deviation of its residuals, in the input's units."""
    variance_explained: Array
    """The share of its variance in the kept rows that the fit has."""


@dataclass(frozen=True)
class RankChoice:
    """How sure an automatic choice of rank is."""

    lowest: int
    """This many components stand well above the noise."""
    highest: int
    """No later one can be told from noise."""
    confidence: Literal["high", "medium", "low"]
