"""How long work tells a front end that it is moving."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the stage's name, the units done so far, and their total if known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
