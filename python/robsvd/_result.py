"""What `svd` returns."""

from collections.abc import Iterator
from dataclasses import dataclass

from robsvd._input import Array
from robsvd._summary import Summary


@dataclass(frozen=True, eq=False)
class SvdResult:
    """(X - center) / scale is approximated by U diag(s) Vt. `U, s, Vt = result` unpacks."""

    U: Array
    s: Array
    Vt: Array
    s_adjusted: Array
    method: str
    center: Array | None
    scale: Array | None
    summary: Summary

    @property
    def rank(self) -> int:
        return len(self.s)

    def __iter__(self) -> Iterator[Array]:
        return iter((self.U, self.s, self.Vt))
