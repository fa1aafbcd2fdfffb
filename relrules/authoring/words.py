"""From words to WordNet's classes, and from a class to words that show what it holds."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints, Ragged, marked
from relrules.errors import RelrulesError, suggest
from relrules.syntax import nodes as n
from relrules.wordnet.tables import GREATEST_DEPTH, wordnet

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
SAMPLES = 5


class Sense(NamedTuple):
    synset: str
    pos: str
    rank: int  # isa= sees a word's first sense; isa:N= sees as far as this one
    lexname: str
    synonyms: list[str]
    hypernyms: list[str]  # upward, by each synset's first parent
    other_hypernyms: list[str]  # reached through a second parent
    kinds: list[str]  # sample words that lie below it


def senses_of_word(word: str) -> list[Sense]:
    """The senses of a word, a plural or a synset's name, commonest first."""
    tables, word = wordnet(), " ".join(word.lower().split())
    if "." in word and (synset := tables.synset(word)) is not None:
        name, pos, rank = tables.synsets[synset].rsplit(".", 2)
        return [_sense(synset, pos.replace("s", "a"), int(rank), name)]
    senses = [
        _sense(synset, pos, rank, word)
        for pos in PARTS_OF_SPEECH
        for rank, synset in enumerate(
            tables.noun_senses(word) if pos == "n" else tables.senses(word, pos), 1
        )
    ]
    if not senses:
        alike = (_word(entry) for entry in tables.entries if entry[0] == word[:1])
        hint = suggest(word[:50], alike, "give the base form, as in: pour")
        raise RelrulesError(f"WordNet has no word '{word}'", hint=hint)
    return senses


def _sense(synset: int, pos: str, rank: int, word: str) -> Sense:
    tables, chain = wordnet(), [synset]
    while len(parents := tables.links("parents")[chain[-1]]) and parents[0] not in chain:
        chain.append(int(parents[0]))
    _, above = tables.with_hypernyms(np.zeros(1, np.intp), np.array([synset]))
    senses = tables.links("senses")
    entries = senses.offsets.searchsorted(np.flatnonzero(senses.values == synset), "right") - 1
    names = [_word(tables.entries[entry]) for entry in entries.tolist()]
    kinds = (own for own in _words_in(_below(synset)) if own not in names)
    return Sense(
        tables.synsets[synset],
        PARTS_OF_SPEECH[pos],
        rank,
        tables.lexnames[tables.lexname_of[synset]],
        [name for name in names if name != word],
        [tables.synsets[own] for own in chain[1:]],
        [tables.synsets[own] for own in above.tolist() if own not in chain],
        [*islice(kinds, SAMPLES)],
    )


def wordnet_samples(pattern: n.Node) -> dict[str, list[str]]:
    """For each WordNet class that the pattern names, familiar words whose first sense is in it."""
    return {
        part.value.text: [*sample_words(part.field, part.value.text)]
        for part in n.walk(pattern)
        if isinstance(part, n.FieldTest)
        and part.field in ("isa", "lexname")
        and isinstance(part.value, n.Value)
    }


@cache
def sample_words(field: str, name: str) -> tuple[str, ...]:
    tables = wordnet()
    if field == "isa":
        synset = tables.synset(name)
        assert synset is not None
        inside = _below(synset)
    else:
        inside = tables.lexname_of == [*map(str.lower, tables.lexnames)].index(name.lower())
    return tuple(islice(_words_in(inside), SAMPLES))


def _word(entry: str) -> str:
    return entry[:-2].replace("_", " ")


def _words_in(synsets: Bools) -> Iterator[str]:
    """Words whose first sense is among the synsets: the familiar ones, and then the others."""
    tables, inside = wordnet(), synsets[_first_senses()]
    yield from (_word(tables.entries[e]) for e in tables.familiar[inside[tables.familiar]])
    inside[tables.familiar] = False
    rare = np.flatnonzero(inside)
    rare = rare[(-tables.links("senses").sizes(rare)).argsort(kind="stable")]
    yield from (_word(tables.entries[entry]) for entry in rare)


@cache
def _first_senses() -> Ints:
    senses = wordnet().links("senses")
    return senses.values[senses.offsets[:-1]]


@cache
def _children() -> Ragged:
    parents = wordnet().links("parents")
    below = np.arange(len(parents.offsets) - 1).repeat(np.diff(parents.offsets))
    places = Ragged.inverting(parents.values.astype(np.intp), len(parents.offsets) - 1)
    return Ragged(places.offsets, below[places.values])


def _below(synset: int) -> Bools:
    levels = [np.array([synset])]
    while len(levels[-1]) and len(levels) <= GREATEST_DEPTH:
        levels.append(_children().expand(levels[-1])[1])
    return marked(np.concatenate(levels), len(_children().offsets) - 1)
