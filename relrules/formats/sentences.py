"""Pairs from the relations that a document lists."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from relrules.boundaries import sentence_starts
from relrules.errors import RelrulesError
from relrules.formats.rows import Request, shown
from relrules.labels import in_roles
from relrules.records import Document, Pair, Relation, Span

_FIRST_TO_LAST_WORD = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def listed_pairs(document: Document, request: Request, *, only_sure: bool) -> Iterator[Pair]:
    """Each relation in its sentence, or in all the sentences that it reaches over."""
    relations = document.relations or ()
    starts = [*sentence_starts(document.text), len(document.text)] if relations else []
    types = {(entity.start, entity.end): entity.type for entity in document.entities or ()}

    def pair(numbered: tuple[int, Relation]) -> Pair:
        number, (name, first, second, *_) = numbered
        apart = (*_without(first, second, document), *_without(second, first, document))
        edges = [edge - document.offset for edge in apart]
        start = starts[bisect_right(starts, min(edges)) - 1]
        lead = document.text[start : min(edges)]
        start += len(lead) - len(lead.lstrip())
        tail = document.text[max(edges) : starts[bisect_left(starts, max(edges))]]
        try:
            return Pair(
                document.text[start : max(edges) + len(tail.rstrip())],
                (edges[0] - start, edges[1] - start),
                (edges[2] - start, edges[3] - start),
                in_roles(name),
                f"{document.id}#{number}" if len(relations) > 1 else document.id,
                document.where,
                group=document.group or document.id,
                types=(types[first], types[second]) if {first, second} <= types.keys() else None,
                offset=document.offset + start,
            ).in_text_order()
        except RelrulesError as error:
            words = " and ".join(shown(document.words(*span)) for span in (first, second))
            raise RelrulesError(f"{name} of {words}: {error.message}", document.where) from None

    wanted = (row for row in enumerate(relations, 1) if row[1].sure or not only_sure)
    return request.converted(wanted, pair)


def _without(outer: Span, inner: Span, document: Document) -> Span:
    """If `outer` holds `inner`, as "lithium toxicity" holds "lithium", the words that are left.

    Those after it come first, since a noun phrase mostly ends in its head.
    """
    if outer[0] <= inner[0] and inner[1] <= outer[1]:
        for start, end in ((inner[1], outer[1]), (outer[0], inner[0])):
            if words := _FIRST_TO_LAST_WORD.search(document.words(start, end)):
                return start + words.start(), start + words.end()
    return outer
