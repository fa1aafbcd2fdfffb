"""The copy of a text that the parser sees, and the way back to the user's own offsets."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from relrules.boundaries import passages

__all__ = ["Cleaned", "clean", "passages", "plain_characters"]

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u2018\u2019\u201b\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_BLANK = r"[\s\x00-\x1f\x7f]"
_TREEBANK = {"``": '"', "''": '"'} | dict(
    zip(("-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"), "()[]{}", strict=True)
)
# Each step is a pattern and what to put in its place.
_STEPS: tuple[tuple[re.Pattern[str], Callable[[str], str]], ...] = (
    (re.compile("\u00ad\r?\n?|[\u200b-\u200f\u202a-\u202e\u2060\ufeff]"), lambda _: ""),
    (re.compile(r"</?[eE][12]>|\x1b\[[\d;]{0,20}m"), lambda _: ""),  # marks, terminal colours
    (re.compile("|".join(_TREEBANK), re.IGNORECASE), lambda found: _TREEBANK[found.upper()]),
    # A line that is wrapped at a hyphen goes on with no space.
    (re.compile(r"(?<=\w-)(?:\r\n?|\n)[ \t]*+(?!(?:and|or|to)\b)(?=\w)"), lambda _: ""),
    (
        re.compile(".[\u0300-\u036f]+|[\ufb00-\ufb06]"),  # loose accents, ligatures
        lambda found: unicodedata.normalize("NFKC", found),
    ),
    (re.compile(rf"{_BLANK}{{2,}}|(?! ){_BLANK}"), lambda _: " "),
    (re.compile(r"\A | \Z"), lambda _: ""),
    # Tokenising takes time quadratic in a run of symbols.
    (re.compile(r"(?:[^\w ]|_){13,}"), lambda found: found[:6] + found[-6:]),
    (re.compile(r"[^ ]{200}(?=[^ ])"), lambda found: found + " "),
    # Whole sentences of three words or more with no small letter.
    (
        re.compile(r"(?:\A|(?<=[.!?] ))(?=(?:[^ a-z]+ ){2}[A-Z])[^a-z]{1,2000}(?:[.!?](?= )|\Z)"),
        lambda found: re.sub(r"[^ ].*?(?:[.!?] |\Z)", lambda m: m[0].capitalize(), found),
    ),
)


@dataclass(frozen=True, slots=True)
class Cleaned:
    """`text[i]` stands for the original's characters from `starts[i]` up to `ends[i]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the original lies in the cleaned text."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


def clean(text: str) -> Cleaned:
    """Even out spacing, invisible characters, accents, quotes and all-capital sentences.

    >>> cleaned = clean("A  co\\u00adffee\\npot")
    >>> cleaned.text, cleaned.starts[9]
    ('A coffee pot', 11)
    """
    cleaned = Cleaned(plain_characters(text), range(len(text)), range(1, len(text) + 1))
    for pattern, replacement in _STEPS:
        if pattern.search(cleaned.text):
            cleaned = _substitute(cleaned, pattern, replacement)
    return cleaned


def plain_characters(text: str) -> str:
    """Swap typographic hyphens and quotes for plain ones, one character for one."""
    return text if text.isascii() else text.translate(_LOOKALIKES)


def _substitute(old: Cleaned, pattern: re.Pattern[str], replace: Callable[[str], str]) -> Cleaned:
    starts: list[int] = []
    ends: list[int] = []
    done = 0

    def replace_and_track(found: re.Match[str]) -> str:
        nonlocal done
        new, (start, end) = replace(found[0]), found.span()
        # Characters correspond one to one as far as both go; the last takes what is left.
        stop = start + min(len(new), end - start)
        extra = start + len(new) - stop
        starts.extend([*old.starts[done:stop], *[old.starts[end - 1]] * extra])
        ends.extend([*old.ends[done:stop], *[old.ends[end - 1]] * extra])
        if new:
            ends[-1] = old.ends[end - 1]
        done = end
        return new

    text = pattern.sub(replace_and_track, old.text)
    return Cleaned(text, [*starts, *old.starts[done:]], [*ends, *old.ends[done:]])
