"""Turning what users pass into what the core reads."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from robsvd._core import DataError

Array = NDArray[Any]

_READ_IN_PLACE = tuple(np.dtype(name) for name in ("float64", "float32", "complex128", "complex64"))


def as_matrix(data: ArrayLike, name: str = "X") -> Array:
    """`data` itself if the core can read it in place, and otherwise a converted copy."""
    if hasattr(data, "tocsr"):
        raise DataError(f"{name} is sparse, and this function needs a dense matrix: pass {name}.toarray()")
    try:
        matrix = np.asarray(data)
    except ValueError:
        _refuse_ragged(data, name)
        raise
    if matrix.ndim != 2:
        raise DataError(f"{name} has shape {matrix.shape}, but it must be a matrix with one sample a row")
    if matrix.dtype.kind not in "biufc":
        matrix = _numbers_in(np.asarray(data, dtype=object), name)
    native = matrix.dtype.newbyteorder("=")
    dtype = native if native in _READ_IN_PLACE else np.dtype(complex if native.kind == "c" else float)
    if isinstance(data, np.ma.MaskedArray) and data.mask.any():
        return np.where(np.ma.getmaskarray(data), np.nan, matrix.astype(dtype, copy=False))
    if matrix.dtype != dtype or not matrix.flags.aligned or any(s % dtype.itemsize for s in matrix.strides):
        return matrix.astype(dtype)
    return matrix


def as_integer(value: SupportsIndex, name: str, *, bits: int = 63, signed: bool = True) -> int:
    """`value` as an int that the core's type holds. The core checks the rest."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} is {value!r}, but it must be an integer")
    number = operator.index(value)
    if number.bit_length() > bits or (number < 0 and not signed):
        rule = f"below 2**{bits} in size" if signed else f"from 0 to 2**{bits} - 1"
        raise ValueError(f"{name} is {number}, but it must be {rule}")
    return number


def as_positions(picks: ArrayLike, count: int, name: str) -> list[int]:
    """Positions among `count`, from positions or a boolean mask. The core checks their range."""
    array = np.asarray(list(picks) if isinstance(picks, set | frozenset) else picks).ravel()
    if array.dtype == bool:
        if len(array) != count:
            raise ValueError(f"{name} is a mask of length {len(array)}, but its length must be {count}")
        array = np.flatnonzero(array)
    return [as_integer(position, f"an entry of {name}") for position in array.tolist()]


def _refuse_ragged(rows: Any, name: str) -> None:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    for i, length in enumerate(lengths):
        if length != lengths[0]:
            raise DataError(
                f"{name} is ragged: {name}[{i}] has {length} values, but {name}[0] has {lengths[0]}"
            )


def _numbers_in(cells: Array, name: str) -> Array:
    """The cells as floats, with None and pandas.NA as NaN. Text is refused, even if it spells a number."""
    numbers = np.empty(cells.shape)
    for (i, j), cell in np.ndenumerate(cells):
        if cell is None or type(cell).__name__ == "NAType":
            numbers[i, j] = np.nan
        elif hasattr(cell, "__float__") and not isinstance(cell, str | bytes | complex | np.complexfloating):
            numbers[i, j] = float(cell)
        else:
            raise DataError(f"{name}[{i}, {j}] is {cell!r}, which is not a real number")
    return numbers
