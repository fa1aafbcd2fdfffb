"""What tells `mine` that a pair is related: seed cues, seed pairs or WordNet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from relrules.arrays import Ints
from relrules.errors import Location, OnBadRow, RelrulesError
from relrules.formats.delimited import Dialect, delimited_rows
from relrules.formats.text import InputFile
from relrules.labels import BACKWARD, FORWARD, Label, checked_label
from relrules.mentions import Mentions
from relrules.mining.sightings import plain
from relrules.scene import Found
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations

NO_CLAIMS: Ints = np.zeros((2, 0), np.int32)

# WordNet's hours of a day and towns of a country are written as dates and addresses, which
# would crowd out the cues. So parts are those of things and of living beings.
_NO_MEASURE = "[!lexname=/noun.(time|quantity)/]"
_BODY = "[lexname=/noun.(artifact|body|animal|plant|person)/]"
_LINKS = {
    "hypernym": ("kind-of", "kind_of:2", _NO_MEASURE),
    "part": ("part-of", "part_of:2", _BODY),
    "member": ("member-of", "member_of:2", _NO_MEASURE),
    "substance": ("substance-of", "substance_of:3", _NO_MEASURE),
}
WORDNET = {
    kind: (name, f"all({link}(arg1, arg2), arg1{test}, arg2{test})")
    for kind, (name, link, test) in _LINKS.items()
}
"""By kind of link, the relation's default name and the condition that its pairs meet."""

_PAIR_HINT = "give two nouns and perhaps their relation, as in: virus,fever,causes"
_HEADINGS = re.compile(r"(first|arg1|e1|head|subject|source)\t(second|arg2|e2|tail|object|target)")


class SeedPair(NamedTuple):
    first: str  # in the first role of the relation
    second: str
    relation: str | None = None
    where: Location | None = None


SeedPairs = str | PathLike[str] | Iterable[Sequence[str] | SeedPair]


def read_seed_pairs(path: Path, on_bad_row: OnBadRow) -> list[SeedPair]:
    """A table whose rows hold two nouns, and perhaps their relation."""
    file, pairs = InputFile(path), []
    for row in delimited_rows(file.lines(), Dialect("\t" if "\t" in file.head else ","), file.name):
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if not cells or cells[0].startswith("#") or _HEADINGS.match("\t".join(cells).lower()):
            continue
        try:
            pairs.append(seed_pair(cells, row.where))
        except RelrulesError as error:
            on_bad_row(error)
    if not pairs:
        raise RelrulesError("the file holds no pair", Location(file.name), _PAIR_HINT)
    return pairs


def seed_pair(cells: Sequence[str], where: Location | None = None) -> SeedPair:
    if isinstance(cells, str) or len(cells) not in (2, 3) or not all(map(str.strip, cells)):
        raise RelrulesError(f"cannot read {cells!r} as a pair of nouns", where, _PAIR_HINT)
    return SeedPair(cells[0], cells[1], cells[2] if cells[2:] else None, where)


@dataclass(frozen=True)
class KnownPairs:
    """A noun is found by its whole mention or by its head, as written or as its lemma."""

    relations: Mapping[tuple[str, str], Sequence[int]]  # by the two nouns, in the order of roles

    @classmethod
    def of(cls, pairs: Iterable[SeedPair], default: str) -> tuple["KnownPairs", list[str]]:
        """Also gives the relations' names."""
        names: dict[str, int] = {}
        relations: dict[tuple[str, str], list[int]] = {}
        for first, second, name, where in pairs:
            label = checked_label(name or default, where)
            a, b = (second, first) if label.direction == BACKWARD else (first, second)
            number = names.setdefault(label.relation, len(names))
            relations.setdefault((plain(a), plain(b)), []).append(number)
        return cls(relations), list(names)

    def claims(self, found: Found) -> Ints:
        words = {word for pair in self.relations for word in pair}
        e1, e2 = ([own & words for own in _spellings(found, side)] for side in found.sides)
        claims = {
            (2 * row + flipped, relation)
            for row, sides in enumerate(zip(e1, e2, strict=True))
            for a in sides[0]
            for b in sides[1]
            for flipped, pair in enumerate([(a, b), (b, a)])
            for relation in self.relations.get(pair, ())
        }
        return np.array(sorted(claims), np.int32).reshape(-1, 2).T


def _spellings(found: Found, side: Mentions) -> list[set[str]]:
    """By pair. Each run of words that ends the mention counts, so "cancer" finds "lung cancer"."""
    shard, owners = found.shard, found.owners
    forms, lemmas = shard.lexicon["word"].strings(), shard.lexicon["lemma"].strings()
    keys = side.first.astype(np.int64) * len(shard) + side.last
    _, rows, numbers = np.unique(keys, return_index=True, return_inverse=True)
    spellings = []
    for row in rows.tolist():
        document, head, last = found.documents[owners[row]], side.head[row], side.last[row]
        own = {plain(document.words(side.start[row], side.end[row]))}
        for first in range(side.first[row], head + 1):
            before = document.words(shard.start[first], shard.start[head])
            own |= {plain(before + ends[shard.lexeme[head]]) for ends in (forms, lemmas)}
            own.add(plain(document.words(shard.start[first], shard.end[last])))
        spellings.append(own)
    return [spellings[number] for number in numbers.tolist()]


def condition_claims(found: Found, condition: n.Node) -> Ints:
    """For a condition on arg1 and arg2, which speaks of the first relation."""
    holds = np.array([*map(found.matcher.holds, orientations(condition))])
    readings = np.flatnonzero((holds & ~holds[::-1]).T)  # both ways: one word in two senses
    return np.array([readings, np.zeros_like(readings)], np.int32)


def label_claims(labels: Sequence[Label | None], relations: Sequence[str]) -> Ints:
    """From each pair's label, of which e1 comes first in the text."""
    numbers = {name: number for number, name in enumerate(relations)}
    claims = [
        (2 * row + flipped, numbers[label.relation])
        for row, label in enumerate(labels)
        if label and label.relation in numbers
        for flipped in {FORWARD: [0], BACKWARD: [1], "": [0, 1]}[label.direction]
    ]
    return np.array(claims, np.int32).reshape(-1, 2).T
