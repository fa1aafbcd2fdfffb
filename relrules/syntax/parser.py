"""From a pattern's text to its tree."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import lark

from relrules.errors import Location, RelrulesError, suggest
from relrules.syntax import nodes as n
from relrules.syntax.checks import check

NESTING_LIMIT = 50
FUNCTIONS = (
    *("all", "any", "not", "count"),
    *("part_of", "member_of", "substance_of", "kind_of", "shared_hypernym"),
    *("joined_by", "preceded_by", "followed_by", "case_role", "estimate"),
)

# An unclosed quotation runs to the end, or each later quote would start another search for it.
_BRACKETS = re.compile(r'"(?:\\.|[^"\\])*+"?|/(?:\\.|[^/\\])*+/?|(?P<bracket>[][()])')
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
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
def grammar() -> lark.Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(text, start="condition", parser="lalr")


def parse(text: str, locate: n.Locator | None = None) -> n.Node:
    """Parse and check one condition. `locate` places its errors in the user's file."""

    def on_its_own(offset: int, length: int) -> Location:
        return Location("pattern", 1, offset + 1, length, re.sub(r"\s", " ", text))

    locate = locate or on_its_own
    unclosed = _open_brackets(text, locate)
    try:
        tree = grammar().parse(text)
    except lark.UnexpectedInput as error:
        at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        offset = len(text) if at_end else error.pos_in_stream or 0
        raise _explain(text, offset, unclosed, locate) from None
    node = _Builder(locate).build(tree)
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


def _unquote(string: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", string[1:-1])


class _Builder:
    def __init__(self, locate: n.Locator):
        self._locate = locate

    def _place(self, token: lark.Token, skip: int = 0, length: int | None = None) -> n.Place:
        return n.Place(self._locate, (token.start_pos or 0) + skip, length or len(token) - skip)

    def build(self, tree: Any) -> n.Node:
        if tree.data in ("choice", "sequence", "test", "both"):
            kind = {"choice": n.Choice, "sequence": n.Seq, "test": n.Or, "both": n.And}[tree.data]
            parts = tuple(map(self.build, tree.children))
            return kind(parts, where=parts[0].where)
        tokens = [child for child in tree.children if isinstance(child, lark.Token)]
        below = [self.build(child) for child in tree.children if isinstance(child, lark.Tree)]
        inner = below[0] if below else None
        if tree.data == "token":
            return n.Token(inner, where=inner.where if inner else None)
        first, where = tokens[0], self._place(tokens[0])
        match tree.data:
            case "word":
                return n.Word(str(first), where=where)
            case "text":
                return n.Text(_unquote(first), where=where)
            case "slot":
                return self._value(first)
            case "gap":
                return n.Gap(where=where)
            case "edge":
                return self._edge(first)
            case "argument":
                return n.Argument(first.rstrip("["), inner, where=where)
            case "class_ref":
                return n.ClassRef(first[1:].rstrip("("), tuple(map(str, tokens[1:])), where=where)
            case "phrase_slot":
                return n.PhraseSlot(first[1:-2], below[0], where=where)
            case "repeated":
                return n.Repeat(below[0], *self._bounds(first), where=where)
            case "negated":
                return n.Not(below[0], where=where)
            case "form":
                return n.FieldTest("word", self._value(first), where=where)
            case "field":
                name, senses = self._with_senses(first)
                where = self._place(first, length=len(name))
                test = n.FieldTest(name, self._value(tokens[1]), senses, where=where)
                return n.Not(test, where=where) if first.endswith("!=") else test
            case "has_edge":
                return n.HasEdge(self._edge(first), inner, where=where)
            case "logic":
                return n.Logic(first[:-1], tuple(below), where=where)
            case "link":
                name, senses = self._with_senses(first)
                source, target = (n.Argument(str(t), where=self._place(t)) for t in tokens[1:3])
                synset = self._value(tokens[3]) if tokens[3:] else None
                return n.Link(name, source, target, synset, senses, where=where)
            case "lookup":
                name, _, most = first[:-1].partition(":")
                named = [token for token in tokens if token.type == "ARGUMENT"]
                sides = tuple(n.Argument(str(t), where=self._place(t)) for t in named)
                value, *scope = tokens[1 + len(sides) :]
                kept = int(most) if most else None
                return n.Lookup(name, sides, self._value(value), "".join(scope), kept, where=where)
            case "estimate":
                step = _unquote(tokens[1]) if tokens[1].type == "STRING" else str(tokens[1])
                return n.Lookup("estimate", (), self._value(tokens[2]), step, where=where)
        *_, compare, limit = tokens  # count or distance
        number = int(limit) if limit.isdigit() else n.Slot(limit[1:], where=self._place(limit))
        region = str(tokens[1]) if inner else "between"
        return n.Count(inner or n.Token(), region, compare.replace("==", "="), number, where=where)

    def _value(self, token: lark.Token, skip: int = 0) -> n.Value | n.Regex | n.Slot:
        text, where = token[skip:], self._place(token, skip)
        if text.startswith("$"):
            return n.Slot(text[1:], where=where)
        if text.startswith("/"):
            return n.Regex(text[1:-1], where=where)
        return n.Value(_unquote(text) if text.startswith('"') else text, where=where)

    def _edge(self, token: lark.Token) -> n.Edge:
        label = self._value(token, 1) if len(token) > 1 else None
        return n.Edge(token.startswith("<"), label, where=self._place(token))

    def _with_senses(self, token: lark.Token) -> tuple[str, int]:
        name, _, senses = token.rstrip("(!=").strip().partition(":")
        if senses == "all":
            return name, n.ALL_SENSES
        if senses and not re.fullmatch("[1-9][0-9]?", senses):
            raise n.Node(where=self._place(token)).error(
                f"cannot read the number of senses '{senses}'", f"write {name}:3 or {name}:all"
            )
        return name, int(senses or 1)

    @staticmethod
    def _bounds(quantifier: str) -> tuple[int, int | None]:
        if quantifier in _QUANTIFIERS:
            return _QUANTIFIERS[quantifier]
        least, comma, most = (part.strip() for part in quantifier[1:-1].partition(","))
        return int(least or 0), (int(most) if most else None) if comma else int(least)
