"""From a tree back to text, such that parsing the text gives an equal tree."""

import re
from functools import lru_cache

from relrules.syntax import nodes as n

_BARE_VALUE = re.compile(r"\w[\w.:'-]*")
_QUANTIFIERS = {(0, 1): "?", (0, None): "*", (1, None): "+"}
# A part is bracketed unless it binds more tightly than the node that holds it.
_TIGHTNESS = {n.Choice: 1, n.Or: 1, n.Seq: 2, n.And: 2, n.Repeat: 3, n.Not: 3}


@lru_cache(maxsize=n.REMEMBERED)
def to_text(node: n.Node) -> str:
    def part(child: n.Node) -> str:
        loose = _TIGHTNESS.get(type(child), 4) <= _TIGHTNESS[type(node)]
        return f"({to_text(child)})" if loose else to_text(child)

    match node:
        case n.Word(text):
            return text
        case n.Text(text):
            return _quoted(text)
        case n.Value(text):
            return text if _BARE_VALUE.fullmatch(text) else _quoted(text)
        case n.Regex(source):
            return f"/{source}/"
        case n.Slot(name):
            return f"${name}"
        case n.PhraseSlot(name, body):
            return f"${name}:({to_text(body)})"
        case n.ClassRef(name, roles):
            return f"@{name}({', '.join(roles)})" if roles else f"@{name}"
        case n.Token(test):
            return _bracketed(test) or "[]"
        case n.Argument(name, test):
            return name + _bracketed(test)
        case n.Gap():
            return "..."
        case n.Edge(up, label):
            return ("<" if up else ">") + (to_text(label) if label else "")
        case n.HasEdge(edge, test):
            return to_text(edge) + _bracketed(test)
        case n.FieldTest(field, value, senses):
            return f"{field}{_senses(senses)}={to_text(value)}"
        case n.Not(test):
            return f"!{part(test)}"
        case n.And(parts):
            return " & ".join(map(part, parts))
        case n.Or(parts) | n.Choice(parts):
            return " | ".join(map(part, parts))
        case n.Seq(parts):
            # The word "distance" before a bare edge and a number would read as a comparison.
            return re.sub(r"^distance(?= [<>] \d)", "(distance)", " ".join(map(part, parts)))
        case n.Repeat(body, least, most):
            counts = least if least == most else f"{least},{'' if most is None else most}"
            return part(body) + _QUANTIFIERS.get((least, most), f"{{{counts}}}")
        case n.Logic(operator, parts):
            return f"{operator}({', '.join(map(to_text, parts))})"
        case n.Link(relation, senses=senses):
            return f"{relation}{_senses(senses)}({', '.join(map(to_text, n.children(node)))})"
        case n.Lookup("estimate", _, value, step):
            return f"estimate({to_text(n.Value(step))}, {to_text(value)})"
        case n.Lookup(test, _, _, kind, most):
            inside = [*map(to_text, n.children(node)), *filter(None, [kind])]
            return f"{test}{f':{most}' if most else ''}({', '.join(inside)})"
        case n.Count(token, region, compare, number):
            is_distance = (token, region) == (n.Token(), "between")
            amount = "distance" if is_distance else f"count({to_text(token)}, {region})"
            return f"{amount} {compare} {number if isinstance(number, int) else to_text(number)}"
    raise TypeError(node)


def _bracketed(test: n.Node | None) -> str:
    return f"[{to_text(test)}]" if test else ""


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _senses(count: int) -> str:
    return {1: "", n.ALL_SENSES: ":all"}.get(count, f":{count}")
