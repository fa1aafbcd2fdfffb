"""What mining keeps of a corpus: each pair of nouns that a template joins, and what joins it."""

import zlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

import numpy as np

from relrules.arrays import Bools, Ints, marked
from relrules.corpus.shard import Field
from relrules.match.matcher import Fillings, spelt_out
from relrules.match.senses import senses_of
from relrules.mentions import Mentions
from relrules.mining.templates import Filling
from relrules.records import Pair
from relrules.rulebook.arguments import NOUN
from relrules.scene import Found
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.spelling import folded

Item = TypeVar("Item", bound=Hashable)
ANY_TYPE = "?"  # of a marked argument whose type is not given
_EXAMPLE_LENGTH = 400  # characters; a longer sentence is not kept


class Noun(NamedTuple):
    name: str  # the lemma of its head, or the whole of a typed mention
    synset: int  # its first sense, or -1
    type: str  # empty for a plain noun


@dataclass(frozen=True, eq=False)
class Sightings:
    """A row is one pair in one sentence. It has two readings: `2 * row`, in which arg1 comes
    first in the text, and `2 * row + 1`, in which arg2 does.
    """

    nouns: Sequence[Noun]
    fillings: Sequence[Filling]
    sentences: Sequence[str]
    sides: Ints  # (2, rows): places in `nouns`, in the order of the text
    places: Ints  # (5, rows): the sentence, and where each side starts and ends in it
    hits: Ints  # (2, hits): a reading and a filling that it matches
    claims: Ints  # (2, claims): a reading and a relation that the evidence gives it
    answered: Bools  # by row: a cue that the user has gives it an answer
    labelled: Bools  # by row: the evidence gives it all the relations that it has

    def __len__(self) -> int:
        return self.sides.shape[1]

    @classmethod
    def of(
        cls, found: Found, shapes: Sequence[n.Node], claims: Ints, answered: Bools, labelled: Bools
    ) -> Self:
        """`shapes` are the templates' shapes with their classes written out."""
        hits = []
        fillings: list[Filling] = []
        for number, shape in enumerate(shapes):
            for flipped, placed in enumerate(orientations(shape)):
                own = found.matcher.fillings(placed)
                hits.append(np.array([2 * own.rows + flipped, own.which + len(fillings)]))
                fillings += [Filling(number, fillers) for fillers in all_fillers(own)]
        nouns, sides = _nouns(found)
        sentences, places = _sentences(found)
        tables = sides, places, np.hstack(hits), claims, answered, labelled
        whole = cls(nouns, fillings, sentences, *tables)
        return cls.joined([whole[marked(np.hstack([*hits, claims])[0] // 2, len(found))]])

    def __getitem__(self, kept: Bools) -> Self:
        """Those rows, with only the nouns, fillings and sentences that they use."""
        numbers = kept.cumsum() - 1

        def renumbered(table: Ints) -> Ints:
            readings, values = table[:, kept[table[0] // 2]]
            return np.array([2 * numbers[readings // 2] + readings % 2, values], np.int32)

        hits, places = renumbered(self.hits), self.places[:, kept]
        nouns, sides = in_use(self.nouns, self.sides[:, kept])
        fillings, hits[1] = in_use(self.fillings, hits[1])
        sentences, places[0] = in_use(self.sentences, places[0])
        tables = hits, renumbered(self.claims), self.answered[kept], self.labelled[kept]
        return type(self)(nouns, fillings, sentences, sides, places, *tables)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        nouns, noun_numbers = merged(part.nouns for part in parts)
        fillings, filling_numbers = merged(part.fillings for part in parts)
        sentences, sentence_numbers = merged(part.sentences for part in parts)
        columns, base = [], 0
        for part, noun, filling, sentence in zip(
            parts, noun_numbers, filling_numbers, sentence_numbers, strict=True
        ):
            shift = np.array([[2 * base], [0]], np.int32)
            places = np.vstack([sentence[part.places[0]], part.places[1:]])
            hits = np.array([part.hits[0], filling[part.hits[1]]])
            tables = hits + shift, part.claims + shift, part.answered, part.labelled
            columns.append((noun[part.sides], places, *tables))
            base += len(part)
        return cls(nouns, fillings, sentences, *map(np.hstack, zip(*columns, strict=True)))

    def lots(self) -> Ints:
        """By row, a number below 2**32 that depends only on its two nouns' names."""
        names = (noun.name.encode(errors="replace") for noun in self.nouns)
        first, second = np.fromiter(map(zlib.crc32, names), np.uint64)[self.sides]
        return (first + second) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)

    def example(self, reading: int) -> Pair | None:
        """With arg1 as e1. None if the sentence was too long to keep, or the nouns overlap."""
        sentence, a, b, c, d = self.places[:, reading // 2].tolist()
        if not (text := self.sentences[sentence]) or not 0 <= a < b <= c < d <= len(text):
            return None
        if not all(any(map(str.isalnum, words)) for words in (text[a:b], text[c:d])):
            return None
        pair = Pair(text, (a, b), (c, d))
        return replace(pair, e1=pair.e2, e2=pair.e1) if reading % 2 else pair


def all_fillers(found: Fillings) -> list[tuple[str, ...]]:
    """An index decodes a whole vocabulary much faster than most of its words one by one."""
    return spelt_out(found.codes, [*map(list, found.names)])


def _nouns(found: Found) -> tuple[list[Noun], Ints]:
    shard, both = found.shard, Mentions.joined(found.sides)
    lexemes, numbers = np.unique(shard.lexeme[both.head], return_inverse=True)
    fields = [shard.lexicon[name] for name in ("word", "lemma", "pos", "nominal")]
    rows = zip(*(Field(f.values, f.codes[lexemes]).strings() for f in fields), strict=True)
    untyped = ANY_TYPE if None in both.type else ""
    nouns = [Noun(folded(row[1]), [*senses_of(*row), -1][0], untyped) for row in rows]
    owners = np.tile(found.owners, 2)
    for place in np.flatnonzero([name not in (None, NOUN) for name in both.type]).tolist():
        words = found.documents[owners[place]].words(both.start[place], both.end[place])
        nouns.append(Noun(plain(words), nouns[numbers[place]].synset, both.type[place]))
        numbers[place] = len(nouns) - 1
    return nouns, numbers.reshape(2, -1)


def plain(words: str) -> str:
    return " ".join(folded(words).split())


def _sentences(found: Found) -> tuple[list[str], Ints]:
    shard = found.shard
    used, numbers = np.unique(shard.sentence[found.pairs.head[0]], return_inverse=True)
    starts = shard.start[shard.sentence_bounds[used]]
    ends = shard.end[shard.sentence_bounds[used + 1] - 1]
    rows = np.array([shard.sentence_document[used], starts, ends]).T.tolist()
    texts = [
        found.documents[owner].words(start, end) if end - start <= _EXAMPLE_LENGTH else ""
        for owner, start, end in rows
    ]
    spans = [edge - starts[numbers] for side in found.sides for edge in (side.start, side.end)]
    return texts, np.array([numbers, *spans], np.int32)


def in_use(items: Sequence[Item], numbers: Ints) -> tuple[list[Item], Ints]:
    used = marked(numbers, len(items))
    return [items[i] for i in np.flatnonzero(used).tolist()], (used.cumsum() - 1)[numbers]


def merged(lists: Iterable[Sequence[Item]]) -> tuple[list[Item], list[Ints]]:
    """The distinct items, and for each list the new place of each of its items."""
    places: dict[Item, int] = {}
    numbers: list[Ints] = [
        np.fromiter((places.setdefault(item, len(places)) for item in own), np.int32, len(own))
        for own in lists
    ]
    return list(places), numbers
