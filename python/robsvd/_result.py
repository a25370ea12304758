"""What `svd` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from robsvd import _core
from robsvd._findings import ColumnReport, Note, RankChoice
from robsvd._input import Array, as_matrix
from robsvd._summary import Summary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_CELL = np.dtype([("row", np.intp), ("column", np.intp), ("residual", float)])


@dataclass(frozen=True, eq=False, repr=False)
class SvdResult:
    """The decomposition of the cleaned matrix, and what was cleaned. `U, s, Vt = result` unpacks.

    The cleaned matrix is (X - center) / scale, with its missing and outlying cells repaired and its outlier
    rows set to zero. Only the method "auto" repairs or sets aside anything.
    """

    U: Array
    """(n, rank), with orthonormal columns."""
    s: Array
    """(rank,), descending."""
    Vt: Array
    """(rank, d), with orthonormal rows whose largest entry is real and positive."""
    s_adjusted: Array
    """s * sqrt(n / rows kept): the estimate had the outlier rows been ordinary ones."""
    s_plain: Array | None
    """With `compare_with_plain`: s, had only the cells that are not finite been repaired."""
    explained_variance: Array
    """s**2 / (rows kept - 1)."""
    explained_variance_ratio: Array
    """s**2 over the cleaned matrix's sum of squares."""
    method: str
    rank_choice: RankChoice | None
    """How sure the rank is, if it was not given."""
    center: Array | None
    scale: Array | None
    outlier_rows: Array
    """(n,) booleans."""
    repairs: Array
    """A record for each replaced cell: row, column, original, replacement, residual (NaN if missing)."""
    score_distance: Array
    """(n,): each row's distance within the fitted subspace, in standard deviations."""
    orthogonal_distance: Array
    """(n,): each row's distance from that subspace, in the cleaned matrix's units."""
    score_cutoff: float
    orthogonal_cutoff: float
    columns: ColumnReport
    notes: list[Note]
    summary: Summary
    _cells: Array
    _model: _core.SvdModel

    @property
    def rank(self) -> int:
        """How many components there are."""
        return len(self.s)

    @cached_property
    def outlier_cells(self) -> "csr_array":
        """A sparse (n, d) boolean matrix of the outlying cells in the kept rows."""
        from scipy.sparse import csr_array

        places = (self._cells["row"], self._cells["column"])
        return csr_array((np.ones(len(self._cells), bool), places), shape=(len(self.U), self.Vt.shape[1]))

    def transform(self, Y: ArrayLike) -> Array:
        """The (m, rank) scores of the rows of Y, each on its own, after repairing its cells."""
        return self._model.transform(self._like_fitted(Y, "Y"))

    def inverse_transform(self, scores: ArrayLike) -> Array:
        """The (m, d) rows, in the input's units, that have these scores."""
        return self._model.inverse_transform(self._like_fitted(scores, "scores"))

    def reconstruct(self) -> Array:
        """The (n, d) low-rank fit in the input's units. An outlier row shows the center."""
        scores = self.U * self.s
        scores[np.isnan(self.score_distance)] = np.nan
        return self.inverse_transform(scores)

    def clean(self, Y: ArrayLike) -> Array:
        """A copy of Y with its missing and outlying cells repaired, and its outlier rows left as they are."""
        return self._model.clean(self._like_fitted(Y, "Y"))

    def __iter__(self) -> Iterator[Array]:
        return iter((self.U, self.s, self.Vt))

    def __repr__(self) -> str:
        chosen = f" (chosen with {self.rank_choice.confidence} confidence)" if self.rank_choice else ""
        lines = [
            f"SvdResult: {self.method}, {len(self.U)} x {self.Vt.shape[1]}, rank {self.rank}{chosen}",
            f"  s: {np.array2string(self.s, precision=4, threshold=10, max_line_width=200)}",
        ]
        if self.method == "auto":
            filled = np.count_nonzero(np.isnan(self.repairs["residual"]))
            rows = np.count_nonzero(self.outlier_rows)
            lines.append(
                f"  outlier rows: {rows}, outlier cells: {len(self._cells)}, cells filled in: {filled}"
            )
        lines.append(f"  {self.summary.stop_reason}: {self.summary.message}")
        lines.extend(f"  note [{note.code}]: {note.message}" for note in self.notes)
        return "\n".join(lines)

    def _like_fitted(self, data: ArrayLike, name: str) -> Array:
        matrix = as_matrix(data, name)
        if np.iscomplexobj(self.Vt):
            return matrix.astype(np.result_type(matrix, np.complex64), copy=False)
        return matrix


def from_core(method: str, fields: dict[str, Any]) -> SvdResult:
    """The result, from the arrays and tuples that the core returns."""
    choice = fields["rank_choice"]
    fields.update(
        rank_choice=RankChoice(*choice) if choice else None,
        outlier_rows=fields["outlier_rows"].view(bool),
        repairs=fields["repairs"].view(_repair_type(fields["U"].dtype)),
        columns=ColumnReport(*fields["columns"]),
        notes=[Note(*note) for note in fields["notes"]],
        summary=Summary(*fields["summary"]),
        _cells=fields["_cells"].view(_CELL),
    )
    return SvdResult(method=method, **fields)


@cache
def _repair_type(value: np.dtype[Any]) -> np.dtype[Any]:
    names = ("row", "column", "original", "replacement", "residual")
    return np.dtype(list(zip(names, (np.intp, np.intp, value, value, float), strict=True)), align=True)
