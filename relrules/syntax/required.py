"""The words that a sentence must have before a pattern can match in it."""

from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from relrules.syntax import nodes as n
from relrules.syntax.spelling import folded, pieces


class Need(NamedTuple):
    """Met by a token that has one of `words` as its form or lemma, or is one of `synsets`."""

    words: frozenset[str] = frozenset()
    synsets: frozenset[str] = frozenset()  # at or above the token's first sense


def required_words(pattern: n.Node) -> list[frozenset[str]]:
    """Sets of folded words. A matching sentence has, for each set, such a form or such a lemma.

    >>> from relrules.syntax.parser import parse
    >>> [sorted(words) for words in required_words(parse("e1 be? (caused | Made) by e2"))]
    [['caused', 'made'], ['by']]
    """
    return [need.words for need in needs(pattern) if not need.synsets]


@lru_cache(maxsize=n.REMEMBERED)
def needs(node: n.Node) -> tuple[Need, ...]:
    """What every match of an expanded pattern meets."""
    match node:
        case n.Word(text) | n.Text(text):
            # However a word is split into tokens, the first of them is one of its beginnings.
            return tuple(Need(frozenset(accumulate(pieces(w)))) for w in folded(text).split())
        case n.FieldTest("word" | "lemma", n.Value(text)):
            return (Need(frozenset([folded(text)])),)
        case n.FieldTest("isa", n.Value(text), 1):
            return (Need(synsets=frozenset([text])),)
        case n.Token(test) | n.Argument(_, test) | n.HasEdge(_, test) if test:
            return needs(test)
        case n.Repeat(body, least) if least:
            return needs(body)
        case n.Seq(parts) | n.And(parts) | n.Logic("all", parts):
            return tuple(dict.fromkeys(chain.from_iterable(map(needs, parts))))
        case n.Choice(parts) | n.Or(parts) | n.Logic("any", parts):
            options = []
            for own in map(needs, parts):
                if not own:
                    return ()
                options.append(max(own, key=_rarity) if own[1:] else own[0])
            words, synsets = zip(*options, strict=True)
            return (Need(frozenset().union(*words), frozenset().union(*synsets)),)
    return ()


def _rarity(need: Need) -> int:
    """A guess that needs no corpus: long words are rare."""
    return 0 if need.synsets else min(map(len, need.words))
