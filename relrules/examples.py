"""Labelled data, as Python callers may give it."""

from collections.abc import Iterable, Sequence
from os import PathLike

from relrules.errors import RelrulesError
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


def by_kind(examples: Sequence[Example]) -> tuple[list[Pair], list[Document]]:
    """Raises for an example that has no label, or no list of relations."""
    pairs = [example for example in examples if isinstance(example, Pair)]
    documents = [example for example in examples if isinstance(example, Document)]
    for pair in pairs:
        if pair.label is None:
            raise RelrulesError(
                "this pair has no label", pair.where, "to label pairs, use classify"
            )
    for document in documents:
        if document.relations is None:
            hint = 'give "relations": [] for a document that has none'
            raise RelrulesError("this document lists no relations", document.where, hint)
    return pairs, documents
