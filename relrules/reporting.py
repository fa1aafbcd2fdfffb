"""From answers to results: spans, polarity, roles and the words that fired."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from relrules.arrays import spread
from relrules.decision import FALLBACK, Answer
from relrules.labels import BACKWARD, Label
from relrules.match.trace import fired_tokens
from relrules.records import Span
from relrules.results import Argument, Result
from relrules.rulebook.arguments import NOUN, Signature
from relrules.rulebook.library import MARKS, Library
from relrules.scene import Found
from relrules.syntax import nodes as n

if TYPE_CHECKING:
    from relrules.fallback import Fallback

_TELLING_WORDS = 2  # given as the evidence of the fallback


def results_of(
    found: Found,
    answers: Sequence[Answer],
    library: Library,
    fallback: "Fallback | None",
    model_hash: str,
) -> list[Result]:
    if not len(found):
        return []
    shard, matcher = found.shard, found.matcher
    opening, closing = shard.bounds_around(found.pairs.head[0])
    sentences = zip(shard.start[opening].tolist(), shard.end[closing - 1].tolist(), strict=True)
    polarity = np.zeros((len(found), len(MARKS)), bool)
    for cue in library.cues:
        if cue.marks in MARKS:
            polarity[:, MARKS.index(cue.marks)] |= matcher.holds_either_way(cue.condition)
    sides = [
        [*zip(side.start.tolist(), side.end.tolist(), side.type, side.id, strict=True)]
        for side in found.sides
    ]
    evidence = _evidence(found, answers, fallback)
    results = []
    for row, (owner, sentence) in enumerate(zip(found.owners.tolist(), sentences, strict=True)):
        document, (label, confidence, decided_by, _) = found.documents[owner], answers[row]
        mentions = sides[0][row], sides[1][row]
        roles = _roles(label, [mention[2] for mention in mentions], library.signatures)
        e1, e2 = (
            Argument(
                document.words(start, end), start, end, role, None if kind == NOUN else kind, id
            )
            for (start, end, kind, id), role in zip(mentions, roles, strict=True)
        )
        negated, hedged = polarity[row].tolist()
        results.append(
            Result(
                document.id,
                document.words(*sentence),
                label.relation,
                str(label),
                e1,
                e2,
                confidence,
                decided_by,
                negated,
                hedged,
                sentence[0],
                evidence[row],
                model_hash,
                document.extra,
            )
        )
    return results


def _roles(
    label: Label, types: Sequence[str | None], signatures: Sequence[Signature]
) -> Sequence[str | None]:
    """Of e1 and e2."""
    steps = (-1,) if label.direction == BACKWARD else (1,) if label.direction else (1, -1)
    for signature in signatures:
        for step in steps if signature.relation == label.relation else ():
            wanted = zip(signature.types[::step], types, strict=True)
            if all(want == NOUN or have in (None, want) for want, have in wanted):
                return signature.roles[::step]
    return None, None


def _evidence(
    found: Found, answers: Sequence[Answer], fallback: "Fallback | None"
) -> list[list[Span]]:
    rows_of: dict[n.Node, list[int]] = defaultdict(list)
    for row, answer in enumerate(answers):
        if answer.condition:
            rows_of[answer.condition].append(row)
    tokens: list[set[int]] = [set() for _ in answers]
    weighed = [row for row, answer in enumerate(answers) if answer.decided_by == FALLBACK]
    if fallback and weighed:
        own = found[np.array(weighed)]
        telling = fallback.telling_words(own.matcher, [answers[row].label for row in weighed])
        for place, (row, words) in enumerate(zip(weighed, telling, strict=True)):
            tokens[row] = _tokens_spelt(words[:_TELLING_WORDS], own, place)
    for condition, rows in rows_of.items():
        fired = fired_tokens(found.matcher.on(found.pairs[np.array(rows)]), condition)
        for row, hit in zip(rows, fired, strict=True):
            tokens[row].update(hit)
    start, end = found.shard.start, found.shard.end
    return [[(int(start[token]), int(end[token])) for token in sorted(own)] for own in tokens]


def _tokens_spelt(words: Sequence[str], found: Found, row: int) -> set[int]:
    """For each word, the token with that lemma or form that is nearest to both arguments."""
    shard, heads = found.shard, found.pairs.head[:, row]
    tokens = spread(*shard.bounds_around(heads[:1]))[1]
    tokens = tokens[(tokens != heads[0]) & (tokens != heads[1])]
    tokens = tokens[np.abs(tokens - heads[:, None]).sum(axis=0).argsort(kind="stable")]
    token_of: dict[str, int] = {}
    for field in (shard.lexicon["word"], shard.lexicon["lemma"]):
        spellings = (
            field.values[code] for code in field.codes[shard.lexeme[tokens[::-1]]].tolist()
        )
        token_of |= zip(spellings, tokens[::-1].tolist(), strict=True)
    return {token_of[word] for word in words if word in token_of}
