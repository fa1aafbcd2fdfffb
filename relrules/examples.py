"""Labelled data, as Python callers may give it."""

from collections.abc import Iterable
from os import PathLike

from relrules.formats.reading import read_examples
from relrules.records import Document, Pair

Example = Pair | Document
Examples = str | PathLike[str] | Iterable[Example | str | PathLike[str]]


def examples_in(given: Examples) -> list[Example]:
    """Pairs and documents as they are, and the contents of anything else as a file."""
    items = [given] if isinstance(given, str | PathLike) else given
    return [
        example
        for item in items
        for example in ([item] if isinstance(item, Pair | Document) else read_examples(item))
    ]
