"""The pairs of running text that are worth asking about."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from relrules.arrays import Bools, marked, row_keys, spread
from relrules.corpus.shard import Shard
from relrules.match.matcher import Matcher
from relrules.mentions import Mentions, declared_mentions
from relrules.records import Document
from relrules.rulebook.arguments import NOUN, ArgumentType
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import CANDIDATE, Library
from relrules.scene import Found, Scene
from relrules.syntax import nodes as n

WINDOW = 50  # a mention is paired with this many that follow it in its sentence
_PROPOSAL_REACH = 5  # tokens from a proposed word to the head of its partner


class Candidates:
    """A signature pairs all mentions of its types. Other relations get nouns that cues mark.

    `relations` are those that can be answered; by default, the ones that the cues name.
    """

    def __init__(
        self,
        library: Library,
        relations: Collection[str] | None = None,
        muted: Collection[str] = (),
    ):
        answering = [cue for cue in library.cues if cue.label and cue.id not in muted]
        if relations is None:
            relations = {cue.label.relation for cue in answering if cue.label}
        self.types = library.types
        self._signatures = {signature.types for signature in library.signatures}
        signed = {signature.relation for signature in library.signatures}
        self.takes_nouns = not signed or not signed.issuperset(relations)
        self._cues = [cue for cue in library.cues if cue.marks == CANDIDATE] + answering

    @property
    def patterns(self) -> list[n.Node]:
        """Everything that `find` matches."""
        declared = [pattern for own in self.types.values() for pattern in own.patterns]
        return declared + [cue.condition for cue in self._cues]

    @property
    def needs_entities(self) -> bool:
        return any(declared.entities for declared in self.types.values())

    def find(self, shard: Shard, documents: Sequence[Document] = ()) -> Found:
        """For text that is already parsed. Without its `documents`, no term is looked up."""
        return self.pairs_in(Scene.of_shard(shard, documents, self.types))

    def pairs_in(self, scene: Scene, keep: Callable[[Matcher], Bools] | None = None) -> Found:
        """Only the pairs that `keep` marks. It is asked first, which spares the cues the rest."""
        matcher, documents, typed = scene.matcher, scene.documents, scene.typed
        shard = matcher.shard
        mentions = typed
        if self.takes_nouns or any(NOUN in types for types in self._signatures):
            nouns = declared_mentions(matcher, NOUN, self.types.get(NOUN, ArgumentType()))
            mentions = Mentions.joined([typed, nouns[~typed.cover(nouns.head, shard)]])
        mentions = mentions[np.lexsort([-mentions.last, mentions.first])]

        sentence = shard.sentence[mentions.head]
        after = np.arange(len(mentions)) + 1
        stops = np.minimum(sentence.searchsorted(sentence, side="right"), after + WINDOW)
        left, right = spread(after, stops)
        found = _paired(matcher, documents, mentions[left], mentions[right], mentions)
        found = found[keep(found.matcher)] if keep else found
        types = [side.type for side in found.sides]
        wanted = np.zeros(len(found), bool)
        for first, second in self._signatures:
            if (first, second) != (NOUN, NOUN):
                for a, b in (types, types[::-1]):
                    wanted |= ((a == first) | (first == NOUN)) & ((b == second) | (second == NOUN))
        if not (self.takes_nouns or (NOUN, NOUN) in self._signatures):
            return found[wanted]
        proposed = _proposals(matcher, documents, mentions)
        proposed = proposed[keep(proposed.matcher)] if keep else proposed
        proposing = [cue for cue in self._cues if cue.proposes]
        found = found[wanted | _marked_by(self._cues, found.matcher)]
        found += proposed[_marked_by(proposing, proposed.matcher)]
        return found[row_keys(found.pairs.head).argsort(kind="stable")]


def _marked_by(cues: Iterable[Cue], matcher: Matcher) -> Bools:
    wanted = np.zeros(len(matcher.pairs), bool)
    for cue in cues:
        wanted |= matcher.holds_either_way(cue.condition)
    return wanted


def _paired(
    matcher: Matcher,
    documents: Sequence[Document],
    outer: Mentions,
    inner: Mentions,
    mentions: Mentions,
) -> Found:
    """Pair the mentions row by row; `outer` starts no later, and if they start together is longer.

    Where one holds the other, as in "lithium toxicity", it is matched by the part that is left.
    """
    overlaps = outer.last >= inner.first
    ahead = overlaps & (outer.last > inner.last) & (outer.head >= inner.first)
    first = np.where(ahead, inner.last + 1, outer.first)
    last = np.where(overlaps & ~ahead, inner.first - 1, outer.last)
    kept = first <= last
    outer = replace(outer, first=first, last=last, head=outer.head.clip(first, last))
    both, size = Mentions.joined([outer, inner]), len(outer)
    rows = np.flatnonzero(kept)
    e1, e2 = both[rows + size * ahead[rows]], both[rows + size * ~ahead[rows]]
    return Found.of_sides(matcher, documents, (e1, e2), mentions)


def _proposals(matcher: Matcher, documents: Sequence[Document], mentions: Mentions) -> Found:
    """Each mention's head with each word shortly before it that heads no mention."""
    shard = matcher.shard
    opening, _ = shard.bounds_around(mentions.head)
    hosts, words = spread(np.maximum(opening, mentions.head - _PROPOSAL_REACH), mentions.head)
    content = shard.lexicon["pos"].rows_with(["NOUN", "PROPN", "ADJ", "VERB", "X"])
    kept = content[shard.lexeme[words]] & ~marked(mentions.head, len(shard))[words]
    host, words = mentions[hosts[kept]], words[kept]
    first = np.maximum(host.first, words + 1)
    first += shard.lexicon["word"].rows_with(["-"])[shard.lexeme[first]] & (first < host.head)
    host = replace(host, first=first, start=shard.start[first])
    return _paired(
        matcher, documents, Mentions.of_tokens(shard, words, words, NOUN), host, mentions
    )
