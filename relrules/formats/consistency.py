"""Whether examples agree with each other: in how they spell names, and in what they say."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from relrules.labels import Label, spellings
from relrules.records import Document, Pair

Example = TypeVar("Example", bound=Pair | Document)


def with_one_spelling(
    examples: Sequence[Example], known: Iterable[str] = (), no_relation: str | None = None
) -> list[Example]:
    """Unify names of relations, and of types, that differ only in case or spacing.

    A `known` relation keeps its spelling, and `no_relation` also loses any direction.
    """
    relation_names: list[str] = []
    type_names: list[str] = []
    for example in examples:
        if isinstance(example, Pair):
            named = example.query or example.label
            relation_names += [Label.parse(named).relation] if named else []
            type_names += example.types or ()
        elif isinstance(example, Document):
            relation_names += [relation.relation for relation in example.relations or ()]
            type_names += [entity.type for entity in example.entities or ()]
    relations = spellings(relation_names, [*known, *filter(None, [no_relation])])
    types = spellings(type_names)
    if not no_relation and all(a == b for a, b in [*relations.items(), *types.items()]):
        return list(examples)

    def label(text: str) -> str:
        name, direction = Label.parse(text)
        return relations[name] + ("" if relations[name] == no_relation else direction)

    def respelt(example: Pair | Document) -> Any:
        if isinstance(example, Document):
            entities = example.entities and [
                e._replace(type=types[e.type]) for e in example.entities
            ]
            listed = example.relations and [
                found._replace(relation=relations[found.relation]) for found in example.relations
            ]
            return replace(example, entities=entities, relations=listed)
        if example.types:
            example = replace(example, types=(types[example.types[0]], types[example.types[1]]))
        if example.query:
            return replace(example, query=label(example.query))
        return replace(example, label=example.label and label(example.label))

    return list(map(respelt, examples))


def fingerprint(pair: Pair) -> Hashable:
    """Equal for the same two arguments in the same sentence, whatever the case and spacing."""
    pair = pair.in_text_order()
    edges = (0, *pair.e1, *pair.e2, len(pair.text))
    parts = (pair.text[start:end] for start, end in pairwise(edges))
    return pair.query, *("".join(part.casefold().split()) for part in parts)


def conflicting_duplicates(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """The sets of pairs that are one and the same, yet have different labels.

    >>> sentence = "<e1>Fog</e1> caused <e2>delays</e2>"
    >>> pairs = [Pair.marked(sentence, label, id) for id, label in zip("123", "AAB")]
    >>> [[pair.id for pair in alike] for alike in conflicting_duplicates(pairs)]
    [['1', '2', '3']]
    """
    alike: dict[Hashable, list[Pair]] = {}
    for pair in pairs:
        if pair.label is not None:
            alike.setdefault(fingerprint(pair), []).append(pair)
    return [
        found
        for found in alike.values()
        if len(found) > 1 and len({pair.in_text_order().label for pair in found}) > 1
    ]
