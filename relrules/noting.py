"""Warnings as data, for a caller that shows them in its own way or in another process."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from relrules.errors import RelrulesWarning


@contextmanager
def held_back() -> Iterator[list[RelrulesWarning]]:
    """Once the block has ended, the list holds its warnings that are meant for the user."""
    held: list[RelrulesWarning] = []
    with warnings.catch_warnings(record=True, action="always", category=RelrulesWarning) as seen:
        yield held
    held += [own.message for own in seen or () if isinstance(own.message, RelrulesWarning)]


@contextmanager
def noting() -> Iterator[list[str]]:
    """As `held_back`, with their texts."""
    notes: list[str] = []
    with held_back() as held:
        yield notes
    notes += map(str, held)
