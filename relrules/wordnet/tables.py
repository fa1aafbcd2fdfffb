"""Look-ups in the compiled tables, for one word or for arrays of them."""

import re
from bisect import bisect_left
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from relrules.arrays import Ints, Ragged, distinct, unpack_strings

TABLES = Path(__file__).with_name("wordnet30.npz")

GREATEST_DEPTH = 20  # also ends the one cycle in the verb hierarchy
_SYNSET_NAME = re.compile(r"(.+)\.([nvasr])\.(\d{1,3})")
_SENSE_KEY = re.compile(r"([^%]+)%([1-5]):(\d\d):(\d\d)")
# Plural endings and their replacements, for nouns that the tagger took for something else.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))


def _find(ordered: list[str], name: str) -> int | None:
    place = bisect_left(ordered, name)
    return place if place < len(ordered) and ordered[place] == name else None


def split_sense_key(key: str) -> tuple[str, int]:
    """A sense key's word with its part of speech, and its two numbers as one.

    >>> split_sense_key("Jar%1:06:00::")
    ('jar.n', 600)
    """
    if not (parts := _SENSE_KEY.match(key.lower().replace(" ", "_"))):
        return "", 0
    return f"{parts[1]}.{'nvara'[int(parts[2]) - 1]}", int(parts[3] + parts[4])


class WordNet:
    """Synsets are numbered in the order of their names. Each table is read on first use."""

    def __init__(self) -> None:
        self._links: dict[str, Ragged] = {}

    @staticmethod
    def _read(name: str) -> Ints:
        with np.load(TABLES) as arrays:
            return arrays[name]

    @cached_property
    def synsets(self) -> list[str]:
        return unpack_strings(self._read("synsets").view(np.uint8))

    @cached_property
    def lexnames(self) -> list[str]:
        return unpack_strings(self._read("lexnames").view(np.uint8))

    @cached_property
    def lexname_of(self) -> Ints:
        return self._read("lexname_of")

    @cached_property
    def entries(self) -> list[str]:
        """The words, as in `jar.n`: the rows of `links("senses")`."""
        return unpack_strings(self._read("entries").view(np.uint8))

    @cached_property
    def familiar(self) -> Ints:
        """The `entries` that are in common use in their first sense, commonest first."""
        return self._read("familiar")

    @cached_property
    def _key_codes(self) -> Ragged:
        return Ragged(self.links("senses").offsets, self._read("key_codes"))

    @cached_property
    def _verbs_behind(self) -> dict[str, str]:
        lines = unpack_strings(self._read("verbs_behind").view(np.uint8))
        return dict(line.split("\t") for line in lines)

    def verb_behind(self, noun: str) -> str:
        """The verb that a noun is made from, or nothing.

        >>> [wordnet().verb_behind(noun) for noun in ("destruction", "baker", "walk", "spoon")]
        ['destroy', 'bake', 'walk', '']
        """
        return self._verbs_behind.get(noun, "")

    def links(self, name: str) -> Ragged:
        """By synset: its `parents`, or the wholes it is a `part`, `member` or `substance` of."""
        if name not in self._links:
            offsets = np.concatenate([[0], self._read(f"{name}_sizes").cumsum(dtype=np.int64)])
            self._links[name] = Ragged(offsets, self._read(name))
        return self._links[name]

    def senses(self, lemma: str, pos: str) -> list[int]:
        """The synsets of a word, commonest first. `pos` is one of n, v, a and r."""
        entry = _find(self.entries, f"{lemma.lower().replace(' ', '_')}.{pos}")
        return [] if entry is None else self.links("senses")[entry].tolist()

    def noun_senses(self, phrase: str) -> list[int]:
        """The senses of a noun that may still be in the plural."""
        senses = self.senses(phrase, "n")
        for plural, singular in _PLURALS:
            if not senses and phrase.endswith(plural):
                senses = self.senses(phrase.removesuffix(plural) + singular, "n")
        return senses

    def synset(self, name: str) -> int | None:
        """A synset's number. As in NLTK, `auto.n.01` is another name for `car.n.01`."""
        if (found := _find(self.synsets, name.lower())) is not None:
            return found
        if parts := _SYNSET_NAME.fullmatch(name):
            senses = self.senses(parts[1], parts[2].replace("s", "a"))
            if 1 <= int(parts[3]) <= len(senses):
                return senses[int(parts[3]) - 1]
        return None

    def synset_of_key(self, key: str) -> str | None:
        """The name of the synset that a sense key, such as `jar%1:06:00::`, stands for."""
        word, code = split_sense_key(key)
        if (entry := _find(self.entries, word)) is None:
            return None
        found = self.links("senses")[entry][self._key_codes[entry] == code]
        return self.synsets[found[0]] if len(found) else None

    def with_hypernyms(
        self, owners: Ints, synsets: Ints, steps: int = GREATEST_DEPTH
    ) -> tuple[Ints, Ints]:
        """Add to (owner, synset) rows the synsets up to `steps` above; sorted and distinct."""
        size, parents = len(self.synsets), self.links("parents")
        levels = [owners.astype(np.int64) * size + synsets]
        while len(levels) <= steps and len(levels[-1]):
            source, above = parents.expand(levels[-1] % size)
            levels.append(levels[-1][source] // size * size + above)
        found = distinct(np.concatenate(levels))
        return found // size, found % size


@cache
def wordnet() -> WordNet:
    return WordNet()
