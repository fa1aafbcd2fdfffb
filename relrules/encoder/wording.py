"""The text that the encoder reads for a pair, and the spans whose states stand for the pair."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Shard
from relrules.records import Span

_SLOT = re.compile(r"(\{(?:e1|e2|mask)\})")
_MOST_CHARACTERS = 1_024  # of each part


class Wording(NamedTuple):
    """A sentence in five parts."""

    before: str
    e1: str
    between: str
    e2: str
    after: str

    def spelt(self, marking: str, prompt: str, mask: str) -> tuple[str, list[Span]]:
        """The text, and the spans of e1, e2, the words between them, and each mask.

        >>> wording = Wording("A ", "lid", " of a ", "jar", ".")
        >>> text, spans = wording.spelt("[{}]", "{e1} {mask}?", "_")
        >>> text, [text[start:end] for start, end in spans]
        ('A [lid] of a [jar]. lid _?', ['lid', 'jar', 'of a', '_'])
        """
        opening, _, closing = marking.partition("{}")
        words = self.between.strip()
        gap_before, _, gap_after = (
            self.between.partition(words) if words else (self.between, "", "")
        )
        parts = [self.before + opening, self.e1, closing + gap_before, words, gap_after + opening]
        parts += [self.e2, closing + self.after, *(_SLOT.split(f" {prompt}") if prompt else ())]
        places = [1, 5, 3, *(place for place in range(7, len(parts)) if parts[place] == "{mask}")]
        fillers = {"{e1}": self.e1, "{e2}": self.e2, "{mask}": mask}
        parts[7:] = [fillers.get(part, part) for part in parts[7:]]
        bounds = [0, *accumulate(map(len, parts))]
        return "".join(parts), [(bounds[place], bounds[place + 1]) for place in places]

    def shortenings(self) -> Iterator[Self]:
        """Ever less of the sentence, keeping what lies nearest the arguments."""
        size = _MOST_CHARACTERS
        while size:
            between = self.between
            if len(between) > 2 * size:
                between = f"{between[:size]} {between[-size:]}"
            e1, e2 = self.e1[-size:], self.e2[-size:]
            yield type(self)(self.before[-size:], e1, between, e2, self.after[:size])
            size //= 2


def wordings_of(shard: Shard, pairs: Pairs) -> list[Wording]:
    """From the tokens, so that the encoder reads the same cleaned text as the parser did."""
    forms = np.array(shard.lexicon["form"].strings(), object)[shard.lexeme]
    is_apart = np.append(False, shard.start[1:] > shard.end[:-1]) & ~shard.opens_sentence[:-1]
    gaps = np.append(np.where(is_apart, " ", "").astype(object), "")
    # Gaps and forms take turns, so token `i` is at `2 * i + 1`.
    pieces = np.insert(gaps, np.arange(1, len(gaps)), forms).tolist()
    sentences = shard.sentence[pairs.head]
    start, end = shard.sentence_bounds[sentences[0]], shard.sentence_bounds[sentences[1] + 1]
    (first1, first2), (last1, last2) = 2 * pairs.first + 1, 2 * pairs.last + 2
    cuts = np.array([2 * start, first1, last1, first2, last2, 2 * end]).T.tolist()
    return [Wording(*("".join(pieces[own[i] : own[i + 1]]) for i in range(5))) for own in cuts]
