"""Which column holds what: as the user says, by its name, or by what its cells look like."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from relrules.errors import RelrulesError, suggest
from relrules.labels import folded
from relrules.records import TAG

ARGUMENTS = ("e1", "e2")
_STEMS = {
    "e1": "e1 entity1 ent1 arg1 argument1 noun1 nominal1 term1 span1 first subject subj head",
    "e2": "e2 entity2 ent2 arg2 argument2 noun2 nominal2 term2 span2 second object obj tail",
}
_PARTS = {
    "": ("", "text", "name", "string", "word", "span"),
    "_start": ("start", "begin", "startchar", "charstart", "startoffset"),
    "_end": ("end", "stop", "endchar", "charend", "endoffset"),
    "_type": ("type", "label"),
}
# The usual names of each role's column, folded, and the likeliest first.
_NAMES: dict[str, list[str]] = {
    "sentence": [
        *("sentence", "text", "sentences", "sent", "markedsentence", "sentencetext", "context"),
        *("content", "contents", "body", "abstract", "passage", "paragraph"),
    ],
    "label": ["label", "relation", "labels", "relationlabel", "relationtype", "rel", "class"],
    "id": ["id", "pairid", "sentenceid", "sentid", "docid", "documentid", "uid"],
    "group": ["group"],
    "sentence_start": ["sentencestart"],
} | {
    argument + part: [
        *(stem + ending for stem in _STEMS[argument].split() for ending in endings),
        *(ending + mark for ending in endings if ending for mark in (argument, argument[1])),
    ]
    for argument in ARGUMENTS
    for part, endings in _PARTS.items()
}
ROLES = (*_NAMES, "text")  # `text` is another name for `sentence`

_OFFSETS = [f"{argument}_{edge}" for argument in ARGUMENTS for edge in ("start", "end")]
_NUMBER = re.compile(r"\d{1,9}(?:\.0+)?")
RANGE = re.compile(r"[\[(]?(\d{1,9})\s*[-:,;\u2013 ]\s*(\d{1,9})[\])]?")
DIRECTED = re.compile(r"\(\s*e[12]\s*,\s*e[12]\s*\)", re.IGNORECASE)

Roles = dict[str, int]  # the place of each role's column


def checked_mapping(columns: Mapping[str, str]) -> dict[str, str]:
    """The user's choice of columns, by role."""
    known = {folded(role): role for role in ROLES} | {"text": "sentence", "relation": "label"}
    for role in columns:
        if folded(role) not in known:
            raise RelrulesError(f"a column cannot be the '{role}'", hint=suggest(role, ROLES))
    return {known[folded(role)]: str(name) for role, name in columns.items()}


def roles_by_name(names: Sequence[str], chosen: Mapping[str, str], annotations: bool) -> Roles:
    """A chosen column, given by its name or its number, comes before one of a usual name."""
    return dict(_roles_by_name(tuple(names), tuple(chosen.items()), annotations))


@lru_cache(maxsize=64)  # the rows of a JSON file are mostly alike
def _roles_by_name(
    names: tuple[str, ...], chosen: tuple[tuple[str, str], ...], annotations: bool
) -> Roles:
    places = {folded(name): place for place, name in reversed(list(enumerate(names)))}
    roles: Roles = {}
    for role, name in chosen:
        if name in names or folded(name) in places.keys() - {""}:
            roles[role] = names.index(name) if name in names else places[folded(name)]
        elif _NUMBER.fullmatch(name) and 0 < float(name) <= len(names):
            roles[role] = int(float(name)) - 1
    for role, usual in _NAMES.items():
        if role == "sentence" and not annotations:
            usual = ["text", *usual]
        free = (places[n] for n in usual if n in places and places[n] not in roles.values())
        if role not in dict(chosen) and (place := next(free, None)) is not None:
            roles[role] = place
    return roles


def names_arguments(roles: Mapping[str, object]) -> bool:
    return all(argument in roles or f"{argument}_start" in roles for argument in ARGUMENTS)


def roles_by_content(
    rows: Sequence[Sequence[str]], known: Roles, *, annotations: bool, has_header: bool
) -> Roles:
    """Add the roles that a sample of rows leaves no doubt about."""
    roles, width = dict(known), max(map(len, rows), default=0)
    cells = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]

    def free(fits: Callable[[str, list[str]], object]) -> list[int]:
        """The columns with no role yet in which most cells that are filled in fit."""
        return [
            place
            for place in range(width)
            if place not in roles.values()
            and sum(1 if fits(row[place], row) else -1 for row in cells if row[place]) > 0
        ]

    def assign(names: Sequence[str], places: Sequence[int]) -> None:
        if len(places) == len(names) and not roles.keys() & set(names):
            roles.update(zip(names, places, strict=True))

    def is_marked() -> bool:
        return any(TAG.search(row[roles["sentence"]]) for row in cells if roles["sentence"] < width)

    assign(["sentence"], free(lambda cell, _: TAG.search(cell))[:1])
    wordy = free(lambda cell, _: len(cell.split()) > 2)
    if annotations and wordy:  # an argument may have several words, but fewer than its sentence
        wordy = [max(wordy, key=lambda place: sum(len(row[place]) for row in cells))]
    assign(["sentence"], wordy if width > 1 else [0])
    if "sentence" not in roles or roles["sentence"] >= width:
        return roles

    numbers = free(lambda cell, _: _NUMBER.fullmatch(cell))
    if annotations and not is_marked() and not names_arguments(roles):
        sentence = roles["sentence"]
        quoted = free(
            lambda cell, row: not cell.isdigit() and folded(cell) in folded(row[sentence])
        )
        assign(ARGUMENTS, quoted)
        assign(ARGUMENTS, free(lambda cell, _: RANGE.fullmatch(cell)))
        assign(_OFFSETS, numbers[1:] if len(numbers) == 5 and numbers[0] == 0 else numbers)
    if annotations:
        assign(["label"], free(lambda cell, _: DIRECTED.search(cell)))
    if not has_header:
        with_digits = free(lambda cell, _: len(cell.split()) == 1 and re.search(r"\d", cell))
        unique = [p for p in with_digits if len({row[p] for row in cells}) > 0.9 * len(cells)]
        assign(["id"], [place for place in unique if place in (0, width - 1)][:1])
        assign(["label"], free(lambda cell, _: annotations))
    return roles
