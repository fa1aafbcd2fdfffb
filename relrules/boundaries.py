"""Where paragraphs, headings and sentences end, as far as that shows without a parser."""

import re
from collections.abc import Iterator

PASSAGE_LIMIT = 10_000  # characters parsed at once; the parser's memory grows with them

_PARAGRAPH_BREAK = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*+){2,}+|[\u2029\f]")
_CUTS = (re.compile(r".*[.!?][\"')\u201d]?\s", re.DOTALL), re.compile(r".*\s", re.DOTALL))
_LINE = re.compile(r"\S[^\r\n]*")
_CLOSERS = "\"')]\u201d\u2019"
_OPENERS = "\"'([\u201c\u2018"
_TITLE_MARK = re.compile(r"#{1,6}\s|[-=_*~]{3,}$")  # Markdown's headings, and underlining
_ITEM_MARK = re.compile(r"(?:[-*+\u2013\u2022\u25aa\u25e6]|\d\d?[.)])\s")
# Words that a heading does not end in, and that have a capital only where a sentence starts.
_JOINING = re.compile(
    r"a|an|the|of|in|on|at|by|to|for|from|with|into|as|and|or|but|that|than|is|are|was|were"
)
_STARTING = re.compile(
    r"The|An|This|These|That|Those|There|It|Its|We|Our|They|Their|He|She|His|Her|In|On|At|For"
    r"|After|When|If|Some|Many|Most"
)
_SENTENCE_END = re.compile(
    rf"(?<!\w)(\w*+)[.!?][{re.escape(_CLOSERS)}]*+\s++(?=[{re.escape(_OPENERS)}]?(\w))"
)
_ABBREVIATION = re.compile(
    r"[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Mt|Rep|Sen|Gov|Gen|Jr|Sr|Inc|Ltd|Co|Corp|No|Fig|vs|al|cf"
)


def passages(text: str) -> Iterator[tuple[int, int]]:
    """Spans to parse apart: paragraphs, headings and list items. Long ones are cut.

    >>> text = "Yard notes\\nThe drain was blocked by\\nLondon clay."
    >>> [text[start:end].split()[0] for start, end in passages(text)]
    ['Yard', 'The']
    """
    for start, end in _blocks(text):
        while start < end:
            stop = end if end - start <= PASSAGE_LIMIT else cut_point(text, start)
            if not text[start:stop].isspace():
                yield start, stop
            start = stop


def cut_point(text: str, start: int) -> int:
    """The best place to end a passage that would otherwise pass the limit."""
    limit = start + PASSAGE_LIMIT
    found = (cut.match(text, start + PASSAGE_LIMIT // 2, limit) for cut in _CUTS)
    return next((match.end() for match in found if match), limit)


def last_break(text: str) -> int:
    """Where to cut a long text that goes on: after a late paragraph, else a late sentence."""
    ends = [found.end() for found in _PARAGRAPH_BREAK.finditer(text, len(text) // 2)]
    return ends[-1] if ends else cut_point(text, len(text) - PASSAGE_LIMIT)


def sentence_starts(text: str) -> list[int]:
    """In doubt there is no break, since too much context does less harm than too little.

    >>> sentence_starts("Dr. Ito left. Fog rose.")
    [0, 14]
    """
    starts = {0, *(start for start, _ in _blocks(text))}
    for found in _SENTENCE_END.finditer(text):
        if found[2].isupper() and not _ABBREVIATION.fullmatch(found[1]):
            starts.add(found.end())
    return sorted(starts)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end, following in [*(m.span() for m in _PARAGRAPH_BREAK.finditer(text)), (len(text), 0)]:
        for stop in _line_breaks(text, start, end):
            yield start, stop
            start = stop
        yield start, end
        start = following


def _line_breaks(text: str, start: int, end: int) -> Iterator[int]:
    """The starts of a paragraph's lines that were begun on purpose, and not by wrapping."""
    found = list(_LINE.finditer(text, start, end))
    if len(found) < 2:
        return
    lines = [line[0].rstrip() for line in found]
    is_list = sum(bool(_ITEM_MARK.match(line)) for line in lines) > 1
    stands_first = True  # whether the line above starts a sentence
    for number, line in enumerate(lines[1:], 1):
        above = lines[number - 1]
        if above.rstrip(_CLOSERS).endswith((".", "!", "?")):
            stands_first = True
            parts = bool(_TITLE_MARK.match(line) or _ITEM_MARK.match(line))
        else:
            width = max(map(len, lines[max(0, number - 4) : number + 3]))
            stands_first = parts = bool(
                _TITLE_MARK.match(above)
                or _TITLE_MARK.match(line)
                or ((is_list or above.endswith(":")) and _ITEM_MARK.match(line))
                or (stands_first and _is_heading(above, line, width, is_wrapped=len(lines) > 2))
            )
        if parts:
            yield found[number].start()


def _is_heading(line: str, below: str, width: int, *, is_wrapped: bool) -> bool:
    """Whether a line with no full stop is complete. `width` is that of the lines around it."""
    words, following = line.split(), below.split(maxsplit=1)[0].lstrip(_OPENERS)
    if not (following[:1].isupper() or following[:1].isdigit()):
        return False
    if line.endswith((",", ";", "-", "\u2014")) or _JOINING.fullmatch(words[-1].lower()):
        return False
    room_left = len(line) + 1 + len(following) <= 0.75 * width
    if room_left or _STARTING.fullmatch(following):
        return True
    if following[0].isdigit() or below.isupper():
        return False
    is_title = len(words) <= 12 and not any(len(word) > 4 and word.islower() for word in words)
    in_capitals = sum(word[0].isupper() for word in words) > len(words) / 2
    short = len(words) <= 3 and not _JOINING.fullmatch(words[0].lower())
    usual_width = width if is_wrapped else max(width, 60)
    return short or (is_title and in_capitals and len(line) < 0.7 * usual_width)
