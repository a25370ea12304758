from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

__version__: str

class DataError(ValueError): ...
class Cancelled(RuntimeError): ...

class SvdOptions:
    rank: int | None
    method: str
    center: bool
    scale: bool
    log: bool
    log_offset: float
    max_outlier_fraction: float
    trusted_rows: list[int]
    trusted_columns: list[int]
    repair: bool
    compare_with_plain: bool
    working_rank: int | None
    max_iterations: int | None
    tolerance: float | None
    seed: int
    threads: int | None

class SvdModel:
    def transform(self, y: NDArray[Any]) -> NDArray[Any]: ...
    def inverse_transform(self, y: NDArray[Any]) -> NDArray[Any]: ...
    def clean(self, y: NDArray[Any]) -> NDArray[Any]: ...

def default_threads() -> int: ...
def svd(
    x: NDArray[Any], options: SvdOptions, progress: Callable[[str, int, float], bool] | None
) -> dict[str, Any]: ...
def contaminated(
    rows: int,
    cols: int,
    rank: int,
    kind: str,
    probability: float,
    osr_db: float,
    snr_db: float,
    outlier_rank: int,
    seed: int,
    /,
) -> tuple[NDArray[Any], ...]: ...
