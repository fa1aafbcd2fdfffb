"""Warnings as data, for a caller that shows them in its own way."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from relrules.errors import RelrulesWarning


@contextmanager
def noting() -> Iterator[list[str]]:
    """Once the block has ended, the list holds its warnings that are meant for the user."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True, action="always", category=RelrulesWarning) as seen:
        yield notes
    notes += [str(own.message) for own in seen or () if issubclass(own.category, RelrulesWarning)]
