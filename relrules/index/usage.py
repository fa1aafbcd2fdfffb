"""An index as the source of `joined_by`, `preceded_by`, `followed_by` and `case_role`."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from relrules.index.corpus import Corpus
from relrules.index.phrases import NounPair, Phrases

ROLE_SHARE = 0.1  # of a noun's mentions, for a case role to count as frequent
_ROLE_MENTIONS = 2
_KINDS = {"verb": re.compile("V"), "phrasal": re.compile("V[RP]")}  # over `Phrases.kinds`


class IndexUsage:
    """The index is opened on first use, and each noun or pair is counted once."""

    def __init__(self, folder: Path):
        self._folder, self._phrases = folder, Phrases()
        self._nouns: set[str] = set()
        self._pairs: set[NounPair] = set()

    def read(self, pairs: Sequence[NounPair]) -> None:
        if fresh := {*pairs, *((second, first) for first, second in pairs)} - self._pairs:
            nouns = {noun for noun, _ in fresh} - self._nouns
            self._phrases += Corpus.open(self._folder).phrases(sorted(nouns), sorted(fresh))
            self._nouns |= nouns
            self._pairs |= fresh

    def values(self, test: str, nouns: tuple[str, ...], kind: str) -> Sequence[str]:
        known = self._phrases
        if test == "case_role":
            roles = known.roles.get(nouns[0], Counter())
            least = max(_ROLE_MENTIONS, ROLE_SHARE * roles.total())
            return [role for role in _ranked(roles) if role and roles[role] >= least]
        if test == "joined_by":
            counts = known.joining.get((nouns[0], nouns[1]))
        else:
            counts = (known.before if test == "preceded_by" else known.after).get(nouns[0])
        phrases = _ranked(counts or Counter())
        return [p for p in phrases if not kind or any(map(_KINDS[kind].search, known.kinds[p]))]


def _ranked(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda value: (-counts[value], value))
