"""Whether `extract` asks about a pair of words in unmarked text, and if not, why."""

from dataclasses import replace

import numpy as np

from relrules.authoring.glossary import PARTS_OF_SPEECH
from relrules.authoring.misses import form_of
from relrules.authoring.token_readings import function_of, one
from relrules.gold import Listed
from relrules.labels import FORWARD
from relrules.mentions import covering_tokens, span_heads
from relrules.records import Document, Entity, Pair, Relation
from relrules.rulebook.arguments import NOUN
from relrules.rulebook.library import CANDIDATE, Library
from relrules.scene import Found
from relrules.syntax import nodes as n


def unmarked(pair: Pair, id: str = "") -> Document:
    """The pair's sentence as running text that lists the pair, with <e1> in the first role."""
    document = Document(id, pair.text, relations=[Relation("", pair.e1, pair.e2)])
    if not pair.types:
        return document
    spans = zip(pair.types, (pair.e1, pair.e2), strict=True)
    return replace(document, entities=[Entity(name, *span) for name, span in spans])


def claimed_rows(listed: Listed) -> list[tuple[int, int]]:
    """The candidates that stand for the pair, each with the side on which <e1> lies."""
    return [(row, int(label.direction != FORWARD)) for row, label in listed.claims]


def why_no_candidate(found: Found, listed: Listed, library: Library) -> str:
    shard, mentions = found.shard, found.mentions
    owner = next(i for i, own in enumerate(found.documents) if own is listed.document)
    start, end = np.array(listed.relation[1:3]).T
    first, last = covering_tokens(shard, np.array([owner, owner]), start, end)
    heads = span_heads(shard, np.minimum(first, last), last).tolist()
    a, b = (f"'{form_of(shard, head)}'" for head in heads)
    if shard.sentence[heads[0]] != shard.sentence[heads[1]]:
        return f"the parser puts {a} and {b} in different sentences"
    holders = [np.flatnonzero((mentions.first <= head) & (mentions.last >= head)) for head in heads]
    typed = sorted({name for own in library.signatures for name in own.types} - {NOUN})
    for head, word, own in zip(heads, (a, b), holders, strict=True):
        if len(own):
            continue
        if typed and NOUN not in mentions.type:
            return f"{word} is in no term list or pattern of the types {', '.join(typed)}"
        pos = form_of(shard, head, "pos")
        taken_for = PARTS_OF_SPEECH.get(pos, pos)
        if pos in ("NOUN", "PROPN"):
            taken_for = function_of(n.Value(shard.dep.values[shard.dep.codes[head]]))
        return f"{word} heads no noun phrase: the parser takes it for {one(taken_for)}"
    if {*holders[0]} & {*holders[1]}:
        return f"{a} and {b} lie in one noun phrase, and no cue with 'proposes: true' matches them"
    if typed and NOUN not in mentions.type:
        types = " and ".join(str(mentions.type[own[0]]) for own in holders)
        return f"no signature joins the types of {a} and {b}, which are {types}"
    pairing = ", ".join(cue.id for cue in library.cues if cue.marks == CANDIDATE)
    return f"no cue that answers, and none that marks candidates ({pairing}), matches {a} and {b}"
