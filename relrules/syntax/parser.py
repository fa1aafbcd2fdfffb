"""From a pattern's text to its tree."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.errors import Location, RelrulesError, suggest
from relrules.storage import cache_folder
from relrules.syntax import nodes as n
from relrules.syntax.checks import check

if TYPE_CHECKING:
    import lark

NESTING_LIMIT = 50
FUNCTIONS = (
    *("all", "any", "not", "count"),
    *("part_of", "member_of", "substance_of", "kind_of", "shared_hypernym"),
    *("joined_by", "preceded_by", "followed_by", "case_role", "estimate"),
)

# An unclosed quotation runs to the end, or each later quote would start another search for it.
_BRACKETS = re.compile(r'"(?:\\.|[^"\\])*+"?|/(?:\\.|[^/\\])*+/?|(?P<bracket>[][()])')
# What stands where parsing stopped, and what its author most likely needs to hear.
_SLIPS = (
    (r'"(?!(\\.|[^"\\])*")', "this quotation is not closed", 'end it with "'),
    (r"['‘’“”]", "a pattern quotes text with straight double quotes", 'write "due to"'),  # noqa: RUF001
    (r"\{", "cannot read this repeat count", "write {2}, {1,3} or {2,} after an element"),
    (r"[?*+]", "there is nothing here to repeat", "[] is any token and ... is any gap"),
    (r"/", "a regular expression needs a field and two slashes", "write [word=/.*ing/]"),
    (r"=|\w+\s*!?=", "a field test needs its own square brackets", "write [pos=NOUN & dep=dobj]"),
    (r"[&!]", "this operator goes between tests in square brackets", "write [of & !dep=agent]"),
    (r"[])|]", "something is missing before this", "check the brackets, and both sides of | & ="),
    (r"[@$]", "a name must follow straight away", "write @motion or $verb"),
    (r"[^\w\s[(<>\"]+", "punctuation must be quoted", 'write it as in: e1 "," e2'),
    (r"\S+", "did not expect this here", "join tests with & or |; write a pair test on its own"),
)


@cache
def grammar() -> "lark.Lark":
    import lark

    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    # Lark builds its tables again if that file is missing, stale or damaged.
    tables = str(cache_folder() / "grammar-tables")
    return lark.Lark(text, start="condition", parser="lalr", cache=tables)


def standing_alone(text: str) -> n.Locator:
    """For a pattern that is in no file."""
    return lambda offset, length: Location(
        "pattern", 1, offset + 1, length, re.sub(r"\s", " ", text)
    )


def parse(text: str, locate: n.Locator | None = None) -> n.Node:
    """Parse and check one condition. `locate` places its errors in the user's file."""
    import lark

    from relrules.syntax.building import Builder

    locate = locate or standing_alone(text)
    unclosed = _open_brackets(text, locate)
    try:
        tree = grammar().parse(text)
    except lark.UnexpectedInput as error:
        at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        offset = len(text) if at_end else error.pos_in_stream or 0
        raise _explain(text, offset, unclosed, locate) from None
    node = Builder(locate).build(tree)
    check(node)
    return node


def brackets(text: str) -> Iterator[tuple[int, str]]:
    """Each bracket that is not quoted or in a regular expression, with its place."""
    return ((found.start(), found[0]) for found in _BRACKETS.finditer(text) if found["bracket"])


def _open_brackets(text: str, locate: n.Locator) -> list[int]:
    opened: list[int] = []
    for place, bracket in brackets(text):
        if bracket in "([":
            opened.append(place)
            if len(opened) > NESTING_LIMIT:
                message = f"brackets are nested more than {NESTING_LIMIT} deep"
                raise RelrulesError(message, locate(place, 1), "move a part into a class")
        elif opened and text[opened[-1]] + bracket in ("()", "[]"):
            opened.pop()
    return opened


def _explain(text: str, offset: int, unclosed: list[int], locate: n.Locator) -> RelrulesError:
    if text.startswith(("=", "!="), offset) and (
        field := re.search(r"\b\w+ *$", text[:offset][-50:])
    ):
        offset -= len(field[0])
    rest = text[offset:]
    if unclosed and unclosed[-1] < offset and not rest.startswith(('"', "'", "/")):
        bracket = text[unclosed[-1]]
        hint = f"add the missing {']' if bracket == '[' else ')'}"
        return RelrulesError(f"this {bracket} is not closed", locate(unclosed[-1], 1), hint)
    if (call := re.match(r"([\w'-]+)\(", rest)) and call[1] not in FUNCTIONS:
        hint = suggest(call[1], FUNCTIONS, "for a word and then a group, put a space before (")
        return RelrulesError(f"unknown test '{call[1]}'", locate(offset, len(call[1])), hint)
    for shape, message, hint in _SLIPS:
        if found := re.match(shape, rest):
            return RelrulesError(message, locate(offset, found.end()), hint)
    message = "the pattern ends too early" if text.strip() else "the pattern is empty"
    where = locate(max(0, len(text.rstrip()) - 1), 1)
    return RelrulesError(message, where, "a whole pattern looks like: e1 be? caused by e2")
