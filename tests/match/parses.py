"""Parses written out by hand, so that no parser model decides a test."""

import numpy as np

from relrules.corpus.pairs import Pairs, shard_with_spans
from relrules.corpus.parses import Parse
from relrules.match.matcher import Matcher

_TAGS = {"NOUN": "NN", "VERB": "VBD", "ADP": "IN", "DET": "DT"}


def parse_of(forms, lemmas, pos, deps, heads):
    ends = np.cumsum([len(form) + 1 for form in forms]) - 1
    starts = [int(end) - len(form) for end, form in zip(ends, forms, strict=True)]
    tags = [_TAGS.get(name, "XX") for name in pos]
    ents = ["GPE" if name == "PROPN" else "" for name in pos]
    return Parse(forms, lemmas, pos, tags, deps, ents, heads, starts, ends.tolist(), [0])


def written(words, pos="", arcs=""):
    """Read `[Fog] caused/cause [delays]`, `NOUN VERB NOUN` and `nsubj:1 root dobj:1`.

    Gives the parse and its bracketed spans. Without arcs, every word is a root.
    """
    words = words.split()
    starts = [i for i, word in enumerate(words) if word.startswith("[")]
    stops = [i + 1 for i, word in enumerate(words) if word.endswith("]")]
    spellings = [word.strip("[]").split("/") for word in words]
    links = [arc.split(":") for arc in arcs.split() or ["root"] * len(words)]
    parse = parse_of(
        [spelling[0] for spelling in spellings],
        [spelling[-1] for spelling in spellings],
        pos.split() or ["NOUN"] * len(words),
        [link[0] for link in links],
        [int(link[1]) if link[1:] else -1 for link in links],
    )
    return parse, list(zip(starts, stops, strict=True))


def matcher_of(*sentences, entities=False):
    """Each sentence is a string of words, or the arguments of `written`."""
    read = [written(s) if isinstance(s, str) else written(*s) for s in sentences]
    parses, spans = zip(*read, strict=True)
    shard, tokens = shard_with_spans(parses, spans, entities=entities)
    return Matcher(shard, Pairs.of_neighbours(tokens) if any(spans) else None)


ACTIVE = (
    "[Thick fog] caused/cause [delays/delay] and anger .",
    "ADJ NOUN VERB NOUN CCONJ NOUN PUNCT",
    "amod:1 nsubj:2 root dobj:2 cc:3 conj:3 punct:2",
)
CONJUNCT = ("[Thick fog] caused/cause delays/delay and [anger] .", *ACTIVE[1:])
PASSIVE = (
    "The [delay] was/be mostly caused/cause by [fog] .",
    "DET NOUN AUX ADV VERB ADP NOUN PUNCT",
    "det:1 nsubjpass:4 auxpass:4 advmod:4 root agent:4 pobj:5 punct:4",
)
NEGATED = (
    "[Fog] did/do not cause [delays/delay]",
    "NOUN AUX PART VERB NOUN",
    "nsubj:3 aux:3 neg:3 root dobj:3",
)
