"""New terms for a type: phrases that stand where its known terms do, and look like them."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from relrules.arrays import Bools, Floats
from relrules.errors import RelrulesError, RelrulesWarning, suggest
from relrules.index.corpus import Corpus, StrPath
from relrules.mining.contexts import Contexts, contexts_in
from relrules.mining.source import Drafts, PatternSource, Source, opened
from relrules.progress import Progress, silent
from relrules.rulebook.arguments import NOUN, TermFiles, type_name
from relrules.rulebook.writing import comment, quoted

TOP = 200
FLOOR = 0.3
_FOLDS = 5
_FEWEST_KNOWN, _THIN_KNOWN = 3, 20
_HEADER = """\
# Terms proposed by `relrules mine`, best first. Delete what is wrong.
# In a pattern folder, this file adds them to the type.
"""


@dataclass(frozen=True)
class MinedTerm:
    type: str
    term: str
    score: float  # 1 is as convincing as the average known term would be, were it not listed
    mentions: int
    example: str

    @property
    def thin(self) -> bool:
        return self.mentions < 2

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self)}


def terms_as_yaml(terms: Sequence[MinedTerm]) -> str:
    """A whole pattern file, for terms of one type."""
    lines = [_HEADER, "types:", f"  {quoted(terms[0].type)}:"]
    for own in terms:
        note = comment(f"score {own.score:.2f}, seen {own.mentions:,}x: {own.example}")
        lines.append(f"    - {quoted(own.term)}  {note}")
    return "\n".join(lines) + "\n"


def mine_terms(
    corpus: Source,
    type: str,
    *,
    patterns: StrPath | None = None,
    terms: TermFiles | None = None,
    top: int = TOP,
    min_precision: float = FLOOR,
    drafts: Drafts | None = None,
    parser: str | None = None,
    progress: Progress = silent,
) -> list[MinedTerm]:
    """Propose up to `top` terms, best first, that score at least `min_precision`.

    The type's mentions in the corpus are the evidence. They come from `patterns` and `terms`,
    or with the documents.
    """
    source, name = PatternSource.of(patterns, terms, drafts), type_name(type)
    library = source.library()
    if name == NOUN:
        raise RelrulesError(f"'{NOUN}' takes every noun, so it has no terms", hint="name a type")
    text = opened(corpus, library, parser)
    if not isinstance(text, Corpus):
        raise TypeError("terms are mined from running text, not from marked pairs")
    with closing(text.map(partial(contexts_in, source, name), progress)) as parts:
        found = Contexts.gathered(parts)
    known = found.known > 0
    _check_evidence(name, int(known.sum()), library.types)
    progress("Ranking", 0, 1)
    scores = _held_out_scores(found, known)
    progress("Ranking", 1, 1)
    listed = [declared.terms for declared in library.types.values()]
    proposed: list[MinedTerm] = []
    for place in np.lexsort([-found.mentions, -scores.round(4)]).tolist():
        term, score = found.phrases[place], min(round(float(scores[place]), 2), 1.0)
        if len(proposed) >= top or score < min_precision:
            break
        if not (found.taken[place] or any(term in own for own in listed)):
            example, mentions = found.examples[place], int(found.mentions[place])
            proposed.append(MinedTerm(name, term, score, mentions, example))
    return proposed


def _check_evidence(name: str, known: int, declared: Iterable[str]) -> None:
    if known < _FEWEST_KNOWN:
        hint = f"give it more terms, as with --terms {name}=FILE, or a larger corpus"
        hint = hint if name in declared else suggest(name, {*declared} - {NOUN}, hint)
        message = (
            f"the corpus holds {known} terms of the type '{name}', and {_FEWEST_KNOWN} are needed"
        )
        raise RelrulesError(message, hint=hint)
    if known < _THIN_KNOWN:
        message = f"the evidence is thin: the corpus holds only {known} terms of the type '{name}'"
        warnings.warn(message, RelrulesWarning, stacklevel=3)


def _held_out_scores(found: Contexts, known: Bools) -> Floats:
    """Each phrase is judged by a model that has not seen it, so no new term is learnt as wrong."""
    from sklearn.linear_model import LogisticRegression

    shared = np.flatnonzero((found.counts > 0).sum(axis=0) > 1)
    if not len(shared) or (~known).sum() < _FEWEST_KNOWN:
        return np.zeros(len(known))
    values = (sparse.diags_array(1 / found.mentions) @ found.counts[:, shared]).sqrt()
    folds, scores = np.zeros(len(known), int), np.zeros(len(known))
    for own in (known, ~known):
        folds[own] = np.arange(own.sum()) % _FOLDS
    for held in (folds == fold for fold in np.unique(folds)):
        model = LogisticRegression(C=1, max_iter=200)
        model.fit(values[~held], known[~held])
        scores[held] = model.predict_proba(values[held])[:, 1]
    return scores / scores[known].mean()
