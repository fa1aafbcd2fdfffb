"""How written words and phrases relate to tokens."""

import re
import unicodedata
from functools import lru_cache

from relrules.corpus.cleaning import plain_characters
from relrules.syntax import nodes as n

# Besides the edges of letter runs, digit runs and symbols, English tokenisers split contractions.
_CONTRACTION = re.compile(
    r"(?<=\w)(?=n't\b)|(?<=\bcan)(?=not\b)|(?<=\bgon)(?=na\b)|(?<=\bgot)(?=ta\b)"
)
_PIECE = re.compile(r"[^\W\d_]+|\d+|\S")
_BARE_WORD = re.compile(r"(?!(?i:e|arg)\d+($|\W))\w+(['\u2013-]\w+)*")


def folded(text: str) -> str:
    """The spelling in which words are compared: small letters, plain hyphens and quotes."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", plain_characters(text).replace("\u2013", "-").lower())


def pieces(word: str) -> list[str]:
    """Split a word, in small letters, at every place where a tokeniser might.

    >>> pieces("by-product"), pieces("don't")
    (['by', '-', 'product'], ['do', 'n', "'", 't'])
    """
    return _PIECE.findall(_CONTRACTION.sub(" ", word))


def phrase(text: str) -> n.Node:
    """The pattern for an entry of a word list, whose words may be inflected."""
    words = plain_characters(text).split()
    return n.joined(n.Seq, [n.Word(w) if _BARE_WORD.fullmatch(w) else n.Text(w) for w in words])


def word_test(word: str) -> n.Node:
    """The test for one token whose form or lemma is `word`."""
    if _BARE_WORD.fullmatch(word):
        return n.Word(word)
    return n.Or((n.FieldTest("word", n.Value(word)), n.FieldTest("lemma", n.Value(word))))


@lru_cache(maxsize=n.REMEMBERED)
def single_token(node: n.Node) -> n.Token | None:
    """An element that always takes exactly one token, written as a token test."""
    match node:
        case n.Token():
            return node
        case n.Slot():
            return n.Token(node)
        case n.Word(text) if len(pieces(folded(text))) == 1:
            return n.Token(node)
        case n.Text(text) if len(pieces(folded(text))) == 1:
            return n.Token(n.FieldTest("word", n.Value(text.strip())))
        case n.Choice(parts):
            tokens = [single_token(part) for part in parts]
            if all(tokens):
                tests = [token.test for token in tokens if token and token.test]
                return n.Token(n.joined(n.Or, tests) if len(tests) == len(parts) else None)
    return None
