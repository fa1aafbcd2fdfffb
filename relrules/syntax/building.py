"""From Lark's parse tree to our nodes, each with its place in the text."""

import re
from typing import Any

import lark

from relrules.syntax import nodes as n

_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}


def _unquote(string: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", string[1:-1])


class Builder:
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
