"""Which candidates an annotated document's relations refer to."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.labels import BACKWARD, FORWARD, Label
from relrules.mentions import Mentions, covering_tokens, span_heads
from relrules.records import Document, Relation
from relrules.scene import Found


class Claim(NamedTuple):
    """A candidate, and the label that would make it the listed relation."""

    row: int
    label: Label


@dataclass(frozen=True)
class Listed:
    document: Document
    relation: Relation
    claims: list[Claim]  # tightest first; empty if it never became a candidate
    has_arguments: bool  # each of its spans lies in some mention


def listed_relations(found: Found) -> list[Listed]:
    """An argument stands for a listed span if it holds that span's head word.

    Where the document supplies the span as an entity, only that entity stands for it.
    """
    shard = found.shard
    given = [(o, r) for o, own in enumerate(found.documents) for r in own.relations or ()]
    owners = np.array([owner for owner, _ in given], np.int64).repeat(2)
    start, end = np.array([r[1:3] for _, r in given], np.int64).reshape(-1, 2).T
    first, last = covering_tokens(shard, owners, start, end)
    heads = span_heads(shard, np.minimum(first, last), last)
    words = np.array([np.maximum(shard.start[heads], start), np.minimum(shard.end[heads], end)]).T
    pair_owners = found.owners
    mention_owners = shard.sentence_document[shard.sentence[found.mentions.head]]

    def holding(mentions: Mentions, rows: Ints, span: int, exact: bool) -> Bools:
        starts, ends = mentions.start[rows], mentions.end[rows]
        if exact:
            return (starts == start[span]) & (ends == end[span])
        return (starts <= words[span, 0]) & (ends >= words[span, 1])

    listed = []
    lengths = sum(side.end - side.start for side in found.sides)
    for number, (owner, relation) in enumerate(given):
        document = found.documents[owner]
        supplied = {entity[1:3] for entity in document.entities or ()}
        sides = enumerate((relation.first, relation.second), 2 * number)
        spans = [(span, (a, b) in supplied) for span, (a, b) in sides]
        rows = np.arange(*pair_owners.searchsorted([owner, owner + 1]))
        claims = []
        for direction, (a, b) in ((FORWARD, found.sides), (BACKWARD, found.sides[::-1])):
            fitting = rows[holding(a, rows, *spans[0]) & holding(b, rows, *spans[1])]
            claims += [Claim(row, Label(relation.relation, direction)) for row in fitting.tolist()]
        claims.sort(key=lambda claim: np.asarray(lengths)[claim.row])
        own = np.arange(*mention_owners.searchsorted([owner, owner + 1]))
        present = all(holding(found.mentions, own, *span).any() for span in spans)
        listed.append(Listed(document, relation, claims, present))
    return listed


def candidate_labels(
    found: Found, no_relation: Label
) -> tuple[list[Label | None], list[Label | None]]:
    """By candidate, its sure label and its borderline one. A looser copy of a pair has neither."""
    sure: list[Label | None] = [no_relation] * len(found)
    borderline: list[Label | None] = [None] * len(found)
    listed = [entry for entry in listed_relations(found) if entry.claims]
    for entry in listed:
        for claim in entry.claims:
            sure[claim.row] = None
    for entry in sorted(listed, key=lambda entry: entry.relation.sure):
        row, label = entry.claims[0]
        sure[row], borderline[row] = (label, None) if entry.relation.sure else (None, label)
    return sure, borderline
