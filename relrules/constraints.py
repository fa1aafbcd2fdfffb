"""Which labels a pair may be given, going by signatures and by what was asked about it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from relrules.arrays import Bools
from relrules.decision import Allowed
from relrules.labels import BACKWARD, FORWARD, Label
from relrules.records import Pair
from relrules.rulebook.arguments import NOUN, Signature
from relrules.scene import Found


def in_text_order(label: str, pair: Pair) -> Label:
    """A marked pair's label with e1 as the argument that comes first, or back again."""
    return Label.parse(label).flipped() if pair.is_reversed else Label.parse(label)


def allowed_labels(
    found: Found,
    signatures: Sequence[Signature],
    no_relation: Label,
    marked: Sequence[Pair] = (),
    *,
    first_role_is_e1: bool = False,
) -> Allowed:
    """`marked` are the pairs that the first rows of `found` stand for."""
    asked = [in_text_order(pair.query, pair) if pair.query else None for pair in marked]
    is_reversed = np.array([pair.is_reversed for pair in marked], bool)

    @cache
    def fits(side: int, name: str) -> Bools:
        types = found.sides[side].type
        return np.equal(types, name) | np.equal(types, None) | (name == NOUN)  # type: ignore[call-overload]

    @cache
    def allowed(label: Label) -> Bools:
        own = [signature for signature in signatures if signature.relation == label.relation]
        orders = {FORWARD: [0], BACKWARD: [1], "": [0, 1]}[label.direction]
        answer = np.full(len(found), not own)
        for signature in own:
            for side in orders:
                answer |= fits(side, signature.types[0]) & fits(1 - side, signature.types[1])
        if label != no_relation and any(asked):
            answer[: len(marked)] &= [query in (None, label) for query in asked]
        if first_role_is_e1 and label.direction:
            answer[: len(marked)] &= is_reversed == (label.direction == BACKWARD)
        return answer

    return allowed
