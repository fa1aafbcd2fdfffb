"""Types, terms and signatures that typed training data implies, as a pattern file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from relrules.examples import Example
from relrules.labels import BACKWARD, Label
from relrules.records import Document, Entity
from relrules.rulebook.arguments import NOUN, Signature, type_name
from relrules.rulebook.library import Library
from relrules.rulebook.writing import quoted

FOLDER = "learned"
_HEADER = """\
# Written by `relrules train` from the types in its data, and written again by each training.
# To add terms or signatures of your own, declare them in a file outside this folder.
"""
# Data sets' usual names for what spaCy's entity recogniser finds.
_ENTITY_LABELS = {
    **dict.fromkeys(("person", "per"), "PERSON"),
    **dict.fromkeys(("organization", "organisation", "org"), "ORG"),
    **dict.fromkeys(("location", "loc"), "GPE, LOC"),
    **dict.fromkeys(("gpe", "city", "country", "state_or_province"), "GPE"),
    **{"date": "DATE", "number": "CARDINAL", "nationality": "NORP", "money": "MONEY"},
}


def without_learned(library: Library) -> dict[str, str | None]:
    """Drafts that remove what an earlier training wrote."""
    return {name: None for name in library.texts if name.startswith(f"{FOLDER}/")}


def learned_files(
    examples: Sequence[Example], library: Library, no_relation: str
) -> dict[str, str]:
    """By name within the pattern folder. Nothing, if no argument has a type."""
    terms: dict[str, dict[str, str | None]] = defaultdict(dict)
    typings: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for example in examples:
        for entity, words in _mentions(example):
            own = terms[type_name(entity.type)]
            term = " ".join(words.lower().split())
            own[term] = own.get(term) or entity.id
        for relation, first, second in _typings(example):
            typings[relation].add((type_name(first), type_name(second)))
    terms.pop(NOUN, None)
    if not terms:
        return {}
    files, lines = {}, [_HEADER, "types:"]
    for name, own in sorted(terms.items()):
        rows = (f"{term}\t{id}" if id else term for term, id in sorted(own.items()))
        files[f"{FOLDER}/{name}.txt"] = "".join(re.sub(r"[\r\n]", " ", r) + "\n" for r in rows)
        labels = f", entities: [{_ENTITY_LABELS[name]}]" if name in _ENTITY_LABELS else ""
        lines.append(f"  {quoted(name)}: {{file: {quoted(f'{name}.txt')}{labels}}}")
    declared = {signature.relation for signature in library.signatures} | {no_relation}
    lines += ["", "signatures:"]
    for relation in sorted(typings.keys() - declared):
        signatures = (Signature(relation, types, types) for types in sorted(typings[relation]))
        lines += [f"  - {quoted(str(signature))}" for signature in signatures]
    return files | {f"{FOLDER}/types.yaml": "\n".join(lines) + "\n"}


def _mentions(example: Example) -> Iterator[tuple[Entity, str]]:
    if isinstance(example, Document):
        yield from ((e, example.words(e.start, e.end)) for e in example.entities or ())
    elif example.types:
        for name, (start, end) in zip(example.types, (example.e1, example.e2), strict=True):
            yield Entity(name, start, end), example.text[start:end]


def _typings(example: Example) -> Iterator[tuple[str, str, str]]:
    """Each relation's name, and the types in its first and second role."""
    if isinstance(example, Document):
        types = {(entity.start, entity.end): entity.type for entity in example.entities or ()}
        for relation in example.relations or ():
            spans = relation.first, relation.second
            first, second = (types.get((start, end), NOUN) for start, end in spans)
            yield relation.relation, first, second
    elif example.label:
        label = Label.parse(example.query or example.label)
        first, second = (example.types or (NOUN, NOUN))[:: -1 if label.direction == BACKWARD else 1]
        yield label.relation, first, second
