"""What a solver says of its work, while it runs and when it stops."""

from dataclasses import dataclass
from typing import Literal


class ConvergenceWarning(UserWarning):
    """A solver ran out of iterations. Its answer is usable, but more iterations would change it."""


@dataclass(frozen=True)
class Summary:
    """Why a solver stopped, and what it cost."""

    converged: bool
    stop_reason: Literal["converged", "stalled", "cycle", "max_iterations"]
    message: str
    """The reason in a sentence, with the measured value and its threshold."""
    iterations: int
    objective: float
    seconds: float
    passes: int
    """How many times the input was read through."""
    threads: int


@dataclass(frozen=True)
class Progress:
    """What a `progress` callback is given."""

    stage: str
    iteration: int
    """Iterations finished in this stage."""
    seconds: float
    """Since the call began."""
