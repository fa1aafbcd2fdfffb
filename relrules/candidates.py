"""The pairs of running text that are worth asking about."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from relrules.arrays import Bools, row_keys, run_starts, spread
from relrules.corpus.shard import Shard
from relrules.errors import SkippedWarning
from relrules.match.anchors import possible_sentences
from relrules.match.matcher import Matcher
from relrules.mentions import Mentions, declared_mentions
from relrules.records import Document
from relrules.rulebook.arguments import NOUN, ArgumentType
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import CANDIDATE, Library
from relrules.scene import Found, Scene
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations

SENTENCE_LIMIT = 600  # tokens
WINDOW = 50  # a mention is paired with this many that follow it in its sentence
_PROPOSAL_REACH = 9  # tokens from a proposed word to the head of its partner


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
        return any(declared.needs_entities for declared in self.types.values())

    def find(self, shard: Shard, documents: Sequence[Document] = ()) -> Found:
        """For text that is already parsed. Without its `documents`, no term is looked up."""
        return self.pairs_in(Scene.of_shard(shard, documents, self.types))

    def pairs_in(
        self,
        scene: Scene,
        keep: Callable[[Matcher], Bools] | None = None,
        among: Bools | None = None,
    ) -> Found:
        """Only the pairs that `keep` marks. It is asked first, which spares the cues the rest.

        `among` marks the documents to look in.
        """
        matcher, documents, typed = scene.matcher, scene.documents, scene.typed
        shard = matcher.shard
        mentions = typed
        if self.takes_nouns or any(NOUN in types for types in self._signatures):
            nouns = declared_mentions(matcher, NOUN, self.types.get(NOUN, ArgumentType()))
            mentions = Mentions.joined([typed, nouns[~typed.cover(nouns.head, shard)]])
        is_read = _within_limit(scene) & (True if among is None else among[shard.sentence_document])
        mentions = mentions[is_read[shard.sentence[mentions.head]]]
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
        found = found[wanted | _marked_by(self._cues, found.matcher)]
        proposing = [cue for cue in self._cues if cue.proposes]
        options = []
        for proposed in _proposals(proposing, matcher, documents, mentions, is_read):
            proposed = proposed[keep(proposed.matcher)] if keep else proposed
            options.append(proposed[_marked_by(proposing, proposed.matcher)])
        if not any(map(len, options)):
            return found[row_keys(found.pairs.head).argsort(kind="stable")]
        # Two heads make one pair: with whole mentions if the cue matches those, else as proposed.
        is_matched = _marked_by(proposing, found.matcher)
        extra = sum(options[1:], options[0])
        keys = row_keys((found := found + extra).pairs.head)
        is_new = np.arange(len(found)) >= len(is_matched)
        is_matched = np.append(is_matched, is_new[is_new])
        order = np.lexsort([~is_matched, keys])
        is_contested = np.isin(keys, keys[is_new])
        return found[order[run_starts(keys[order]) | ~is_contested[order]]]


def _within_limit(scene: Scene) -> Bools:
    """By sentence. Paths through a list of thousands would take gigabytes."""
    shard = scene.matcher.shard
    sizes = np.diff(shard.sentence_bounds)
    for sentence in np.flatnonzero(sizes > SENTENCE_LIMIT).tolist():
        name = scene.documents[shard.sentence_document[sentence]].id if scene.documents else ""
        message = (
            f"{name}: skipped the sentence at offset {shard.start[shard.sentence_bounds[sentence]]}"
            f", since it has {sizes[sentence]:,} tokens and the limit is {SENTENCE_LIMIT}"
        )
        warnings.warn(message, SkippedWarning, stacklevel=2)
    return sizes <= SENTENCE_LIMIT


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


def _proposals(
    cues: Sequence[Cue],
    matcher: Matcher,
    documents: Sequence[Document],
    mentions: Mentions,
    is_read: Bools,
) -> Iterator[Found]:
    """Words paired with what is left of a mention after them, and then with single words.

    The tags are no guide here, since a cue proposes just where the parser goes wrong.
    """
    shard = matcher.shard
    is_word = shard.lexicon["pos"].rows_with(["NOUN", "PROPN", "ADJ", "VERB", "X"])[shard.lexeme]
    placed = (own for cue in cues for own in orientations(cue.condition))
    possible = possible_sentences(n.Logic("any", tuple(placed)), matcher.tests) if cues else False
    is_word &= (possible & is_read)[shard.sentence]
    if not len(ends := np.flatnonzero(is_word)):
        return
    inside = mentions[is_word[mentions.head]]
    for hosts in (inside, Mentions.of_tokens(shard, ends, ends, NOUN)):
        opening, _ = shard.bounds_around(hosts.head)
        rows, words = spread(np.maximum(opening, hosts.head - _PROPOSAL_REACH), hosts.head)
        host, words = hosts[rows[is_word[words]]], words[is_word[words]]
        first = np.maximum(host.first, words + 1)
        first += shard.lexicon["word"].rows_with(["-"])[shard.lexeme[first]] & (first < host.head)
        host = replace(host, first=first, start=shard.start[first])
        yield _paired(
            matcher, documents, Mentions.of_tokens(shard, words, words, NOUN), host, mentions
        )
