"""Spans in a user's text: checked against the words quoted with them, or found from the words."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, chain

from relrules.errors import RelrulesError
from relrules.formats.rows import shown
from relrules.labels import folded
from relrules.records import OFFSET_HINT, Span, span_fault

# How far a character moves the count, for tools that do not count as Python does.
_COUNTINGS: tuple[Callable[[str], int], ...] = (
    lambda character: 1 + (character > "\uffff"),  # JavaScript
    lambda character: int(character != "\r"),  # annotated before line ends became CRLF
    lambda character: 1 + (character == "\n"),  # annotated while they were CRLF
    lambda character: int(not unicodedata.combining(character)),  # accents came loose since
    lambda character: len(character.encode(errors="replace")),  # bytes
)
_ONE_LETTER_MORE = re.compile(r"\w\w(?!\w)")
_QUOTES = "'\"\u2018\u2019\u201c\u201d"
_HYPHENS = "-\u2010\u2011\u2013"
_ALIKE = {character: f"[{kind}]" for kind in (_QUOTES, _HYPHENS) for character in kind}


def says(text: str, span: Span, quote: str) -> bool:
    """Whether the span holds these words, whatever their case, spacing and punctuation."""
    return span[0] >= 0 and folded(text[span[0] : span[1]]) == folded(quote)


class Offsets:
    """The spans of one text, counted in the way that most of their quoted words bear out."""

    def __init__(self, text: str, quoted: Sequence[tuple[Span, str]] = (), *, bom: bool = False):
        """With `bom`, the count may have included a byte-order mark."""
        self._text = text
        self._counts: Sequence[int] | None = None
        self._unquoted: set[Span] = set()

        def agreement(counts: Sequence[int] | None) -> int:
            spans = ((_recounted(span, counts), quote) for span, quote in quoted)
            return sum(text[a:b] == quote or _fits(text, (a, b), quote) for (a, b), quote in spans)

        if (best := agreement(None)) == len(quoted):
            return
        shifts = [1] * bom + [len(text.lstrip()) - len(text)]  # padding may have come later
        others = [range(shift, len(text) + shift + 1) for shift in shifts]
        for counts in chain(others, (_counts(text, width) for width in _COUNTINGS)):
            if (found := agreement(counts)) > best:
                best, self._counts = found, counts

    def span(self, given: Span, name: str, quote: str | None = None) -> Span:
        """Where the span lies, without the spaces at its edges."""
        start, end = _recounted(given, self._counts)
        described = f"the span {given[0]}-{given[1]} of {name}"
        fault, words = span_fault(self._text, start, end), self._text[start:end]
        if quote is not None and not fault and not says(self._text, (start, end), quote):
            fault = f"holds {shown(words)}, not {shown(quote)}"
        if fault:
            raise RelrulesError(f"{described} {fault}", hint=_slip(self._text, given, quote))
        start, end = end - len(words.lstrip()), start + len(words.rstrip())
        while end < len(self._text) and unicodedata.combining(self._text[end]):
            end += 1
        if quote is None:
            self._unquoted.add((start, end))
        return start, end

    def check_alignment(self) -> None:
        """Spans that came with no words may cut one, but not all of them by a single letter."""
        if len(self._unquoted) < 2:
            return
        ahead = {self._text[end - 1 : end + 2] for _, end in self._unquoted}
        behind = {self._text[max(0, start - 2) : start + 1][::-1] for start, _ in self._unquoted}
        plurals = all(text[1:2] == "s" for text in ahead)
        if all(map(_ONE_LETTER_MORE.match, ahead)) and not plurals:
            hint = "if each end is the last character's, add 1 to it; else give the words as well"
            raise RelrulesError("every span ends one letter before its word does", hint=hint)
        if all(map(_ONE_LETTER_MORE.match, behind)):
            raise RelrulesError("every span starts at its word's second letter", hint=OFFSET_HINT)


def _counts(text: str, width: Callable[[str], int]) -> Sequence[int]:
    """The count reached before each character, and at the end."""
    widths = {character: width(character) for character in set(text)}
    return array("q", accumulate(map(widths.__getitem__, text), initial=0))


def _recounted(span: Span, counts: Sequence[int] | None) -> Span:
    if counts is None or max(span) > counts[-1]:
        return span
    return bisect_right(counts, span[0]) - 1, bisect_right(counts, span[1]) - 1


def _fits(text: str, span: Span, quote: str) -> bool:
    """Stricter than `says`, so that a span which is one place off does not pass."""
    words = unicodedata.normalize("NFC", text[span[0] : span[1]])
    return words.split() == unicodedata.normalize("NFC", quote).split()


def _slip(text: str, span: Span, quote: str | None) -> str:
    """The likely reason why a span misses its words."""
    start, end = span
    if quote and _fits(text, (start, end + 1), quote):
        return "the end seems to be the last character's; add 1 to every end"
    if quote and (_fits(text, (start - 1, end), quote) or _fits(text, (start - 1, end - 1), quote)):
        return f"these offsets seem to count from 1; {OFFSET_HINT}"
    if quote and (found := text.find(quote)) >= 0:
        return f"{shown(quote)} is at {found}-{found + len(quote)}; {OFFSET_HINT}"
    return OFFSET_HINT


def occurrences(text: str, words: str) -> list[Span]:
    """Where the words stand whole: as they are spelt if they do, else in any case.

    >>> occurrences("A cat, a Cat and a catfish", "cat")
    [(2, 5)]
    """
    forms = {unicodedata.normalize(form, words) for form in ("NFC", "NFD")} | {words}
    spelt = "|".join(
        r"\s+".join("".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in form.split())
        for form in sorted(forms)
    )
    pattern = rf"(?<![^\W_])(?:{spelt})(?![^\W_]|[\u0300-\u036f])"
    exact = [found.span() for found in re.finditer(pattern, text)]
    return exact or [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)]
