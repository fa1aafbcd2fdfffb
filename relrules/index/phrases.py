"""The phrases that a corpus has before a noun, after it, and between two nouns.

Phrases are cleaned as in SRD (UCD-S1 at SemEval-2007): words become lemmas, and whatever
only dresses up a noun or a verb is left out.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

import numpy as np

from relrules.arrays import Bools, Ints, Ragged, row_keys, spread
from relrules.corpus.pairs import NOUNS
from relrules.corpus.shard import Shard
from relrules.records import Document

JOINING_LIMIT = 5  # tokens between the two nouns, before cleaning

NounPair = tuple[str, str]
Key = TypeVar("Key")

# A letter for each kept token: Be as in a passive, Verb, paRticle, Preposition, Stop, or other.
_LETTERS = "-BVRPS"
_PHRASE = "(?:B?VR?P?|P)"
_BEFORE, _AFTER = re.compile(_PHRASE + "$"), re.compile("^" + _PHRASE)
_JOINING = re.compile("^[^S]*[VP][^S]*$")
_LONGEST = 4  # of _PHRASE
_ROLE_PREPOSITIONS = {
    "instrument": ["with"],
    "location": ["in", "on", "at", "inside"],
    "source": ["from"],
    "goal": ["to", "into", "onto"],
    "beneficiary": ["for"],
}


@dataclass
class Phrases:
    """Counts by noun, or by pair in the order of the text. What was never seen has no entry."""

    before: dict[str, Counter[str]] = field(default_factory=dict)
    after: dict[str, Counter[str]] = field(default_factory=dict)
    joining: dict[NounPair, Counter[str]] = field(default_factory=dict)
    roles: dict[str, Counter[str]] = field(default_factory=dict)  # "" counts mentions with none
    kinds: dict[str, set[str]] = field(default_factory=dict)  # by phrase, its words as _LETTERS

    def __iadd__(self, other: "Phrases") -> Self:
        _add(self.before, other.before.items())
        _add(self.after, other.after.items())
        _add(self.joining, other.joining.items())
        _add(self.roles, other.roles.items())
        for phrase, kinds in other.kinds.items():
            self.kinds.setdefault(phrase, set()).update(kinds)
        return self


def _add(total: dict[Key, Counter[str]], more: Iterable[tuple[Key, Counter[str]]]) -> None:
    for key, counts in more:
        total.setdefault(key, Counter()).update(counts)


def phrases_in(
    nouns: Sequence[str], pairs: Sequence[NounPair], shard: Shard, _: Sequence[Document] = ()
) -> Phrases:
    """A noun is a lemma, or a compound whose last word is one. No noun or pair may repeat."""
    names = list(dict.fromkeys([*nouns, *(noun for pair in pairs for noun in pair)]))
    text, found = _CleanedText(shard), Phrases()
    name, first, head = _mentions(shard, names)
    opening, closing = shard.bounds_around(head)

    own = name < len(nouns)
    begin, end = text.place(opening[own]), text.place(first[own])
    before = text.counts(name[own], np.maximum(begin, end - _LONGEST), end, _BEFORE)
    _add(found.before, ((names[key], counts) for key, counts in before))
    begin, end = text.place(head[own] + 1), text.place(closing[own])
    after = text.counts(name[own], begin, np.minimum(end, begin + _LONGEST), _AFTER)
    _add(found.after, ((names[key], counts) for key, counts in after))

    roles = Counter(zip(name[own].tolist(), _case_roles(shard, head[own]), strict=True))
    _add(found.roles, ((names[key], Counter({role: n})) for (key, role), n in roles.items()))
    found.kinds = text.kinds

    order = first.argsort(kind="stable")
    reach = np.minimum(head + JOINING_LIMIT + 2, closing)
    left, right = spread(first[order].searchsorted(head + 1), first[order].searchsorted(reach))
    right, number = order[right], {noun: place for place, noun in enumerate(names)}
    keys = name[left].astype(np.int64) * len(names) + name[right]
    asked = np.isin(keys, [number[a] * len(names) + number[b] for a, b in pairs])
    begin, end = text.place(head[left[asked]] + 1), text.place(first[right[asked]])
    for key, counts in text.counts(keys[asked], begin, end, _JOINING):
        _add(found.joining, [((names[key // len(names)], names[key % len(names)]), counts)])
    return found


def _mentions(shard: Shard, names: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """Each mention's place in `names`, first token and head. A noun in a compound is none."""
    lemma, word = shard.lexicon["lemma"], shard.lexicon["word"]
    words = [name.lower().split() or [""] for name in names]
    codes = {value: code for code, value in enumerate(lemma.values)}
    by_lemma = Ragged.inverting(np.array([codes.get(w[-1], -1) for w in words], int), len(codes))
    is_noun = shard.lexicon["pos"].rows_with(NOUNS)[shard.lexeme]
    nouns = np.flatnonzero(is_noun & ~shard.dep.rows_with(["compound"]))
    owners, name = by_lemma.expand(lemma.codes[shard.lexeme[nouns]].astype(np.intp))
    head = nouns[owners]
    first = head - np.array([len(own) - 1 for own in words], int)[name]
    fits = first >= shard.bounds_around(head)[0]
    for row in np.flatnonzero(fits & (first < head)).tolist():
        written = word.codes[shard.lexeme[first[row] : head[row]]].tolist()
        fits[row] = [word.values[code] for code in written] == words[name[row]][:-1]
    return name[fits], first[fits], head[fits]


def _case_roles(shard: Shard, nouns: Ints) -> list[str]:
    """By noun, its role for a verb other than "be" or "have", or else an empty string."""
    lemma, above = shard.lexicon["lemma"], shard.head[nouns]
    is_verb = shard.lexicon["pos"].rows_with(["VERB"]) & ~lemma.rows_with(["be", "have"])

    def under_verb(tokens: Ints, *deps: str) -> Bools:
        heads = shard.head[tokens]
        return shard.dep.rows_with(deps)[tokens] & (heads >= 0) & is_verb[shard.lexeme[heads]]

    is_object = shard.dep.rows_with(["pobj"])[nouns] & (above >= 0)
    roles = {
        "agent": under_verb(nouns, "nsubj") | (is_object & under_verb(above, "agent")),
        "patient": under_verb(nouns, "dobj", "nsubjpass"),
    }
    is_object &= under_verb(above, "prep", "dative")
    for role, prepositions in _ROLE_PREPOSITIONS.items():
        roles[role] = is_object & lemma.rows_with(prepositions)[shard.lexeme[above]]
    return np.select([*roles.values()], [*roles], "").tolist()


class _CleanedText:
    """The tokens that cleaning keeps. A place is a position among them."""

    def __init__(self, shard: Shard):
        def having(field: str, *values: str) -> Bools:
            if field == "dep":
                return shard.dep.rows_with(values)
            return shard.lexicon[field].rows_with(values)[shard.lexeme]

        dressing = having("pos", "DET", "ADJ", "ADV", "NUM") | having("word", ",", "-")
        dressing |= having("dep", "poss", "case", "compound", "amod", "aux")
        self._tokens = np.flatnonzero(~dressing | having("dep", "prt"))
        kinds = [
            having("dep", "auxpass"),
            having("pos", "VERB", "AUX"),
            having("dep", "prt"),
            having("pos", "ADP"),
            having("pos", "PUNCT"),
        ]
        self._kinds = np.select(kinds, range(1, len(_LETTERS)))[self._tokens]
        lemma = shard.lexicon["lemma"]
        self._lemmas, self._names = lemma.codes[shard.lexeme[self._tokens]], list(lemma.values)
        self.kinds: dict[str, set[str]] = {}  # of the phrases counted so far

    def place(self, tokens: Ints) -> Ints:
        return self._tokens.searchsorted(tokens)

    def counts(
        self, keys: Ints, begin: Ints, end: Ints, template: re.Pattern[str]
    ) -> Iterator[tuple[int, Counter[str]]]:
        """The part of each stretch of places that `template` finds, counted under its key."""
        some = begin < end
        if not some.any():
            return
        keys, begin, end = keys[some], begin[some], end[some]
        places = begin + np.arange((end - begin).max())[:, None]
        inside, places = places < end, places.clip(max=len(self._tokens) - 1)
        kinds = np.where(inside, self._kinds[places], -1)
        # The template sees only the kinds of words, and those make few distinct stretches.
        _, examples, which = np.unique(row_keys(kinds), return_index=True, return_inverse=True)
        shapes = ["".join(_LETTERS[k] for k in row if k >= 0) for row in kinds.T[examples]]
        spans = [found.span() if (found := template.search(s)) else (0, 0) for s in shapes]
        start, stop = np.array(spans).T[:, which]
        steps = np.arange(len(places))[:, None]
        lemmas = np.where((start <= steps) & (steps < stop), self._lemmas[places], -1)
        rows = np.vstack([keys, which, lemmas])[:, start < stop]
        _, examples, counts = np.unique(row_keys(rows), return_index=True, return_counts=True)
        for (key, shape, *codes), count in zip(
            rows.T[examples].tolist(), counts.tolist(), strict=True
        ):
            phrase = " ".join(self._names[c] for c in codes if c >= 0)
            self.kinds.setdefault(phrase, set()).add(shapes[shape][slice(*spans[shape])])
            yield key, Counter({phrase: count})
