"""Pieces of pattern files and rule files, as YAML that keeps a user's text as text."""

import re
from collections.abc import Iterable

import yaml
from yaml.resolver import Resolver

from relrules.labels import escaped
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text


def quoted(text: str) -> str:
    """Single-quoted, unless the text has characters that only double quotes can escape."""
    return yaml.dump(text, default_style="'", allow_unicode=True, width=2**30).rstrip("\n")


def scalar(text: str) -> str:
    """Bare where any YAML reader would take it for this very text."""
    tag = Resolver().resolve(yaml.ScalarNode, text, (True, False))
    is_bare = tag == Resolver.DEFAULT_SCALAR_TAG and re.fullmatch(r"\w[\w(),-]*", text)
    return text if is_bare else quoted(text)


def comment(text: str) -> str:
    """On one line, and with no character that YAML forbids."""
    return "# " + re.sub("[\ufeff\ufffe\uffff]", "", escaped(" ".join(text.split())))


def as_item(lines: Iterable[str]) -> list[str]:
    """The lines as an item of a list, with its dash in the first column.

    >>> as_item(["id: near", "match: e1 near e2"])
    ['- id: near', '  match: e1 near e2']
    """
    opening, *rest = lines
    return [f"- {opening}", *(f"  {line}" for line in rest)]


def as_cue(id: str, lines: Iterable[str]) -> str:
    """An item of `patterns:`, indented by two spaces."""
    return "".join(f"  {line}\n" for line in as_item([f"id: {scalar(id)}", *lines]))


def condition_lines(written: n.Node) -> list[str]:
    lines = ["if:"]
    for part in n.children(written):
        denied = isinstance(part, n.Logic) and part.operator == "not" and len(part.parts) == 1
        text = to_text(next(n.children(part)) if denied else part)
        lines.append(f"  - {'not: ' if denied else ''}{quoted(text)}")
    return lines
