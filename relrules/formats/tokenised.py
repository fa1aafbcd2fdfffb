"""Pairs in lists of tokens: TACRED and OpenNRE."""

from itertools import accumulate
from typing import Any

from relrules.errors import RelrulesError
from relrules.formats.offsets import Offsets, says
from relrules.formats.rows import (
    Row,
    as_id,
    as_label,
    as_number,
    as_object,
    as_span,
    as_text,
    as_types,
    is_blank,
    shown,
    wrong_kind,
)
from relrules.labels import in_roles
from relrules.records import Pair, Span


class _Tokens:
    """The sentence is the tokens with a space between each two."""

    def __init__(self, fields: dict[str, Any]):
        tokens = fields.get("token", fields.get("tokens"))
        if not isinstance(tokens, list) or not all(isinstance(token, str) for token in tokens):
            raise wrong_kind(tokens, '"token"', "a list of words")
        self.text = " ".join(tokens)
        self._starts = [0, *accumulate(len(token) + 1 for token in tokens)]

    def span(self, first: int, stop: int, name: str, hint: str) -> Span:
        count = len(self._starts) - 1
        if not 0 <= first < stop <= count:
            fault = "holds no token" if first >= stop else f"lies outside the {count} tokens"
            raise RelrulesError(f"{name} {fault}", hint=f"tokens count from 0, and {hint}")
        return self._starts[first], self._starts[stop] - 1


def tacred_pair(row: Row) -> Pair:
    """The subject fills the first role."""
    fields, tokens, spans = row.fields, _Tokens(row.fields), []
    for name in ("subj", "obj"):
        keys = (f"{name}_start", f"{name}_end")
        first, last = (as_number(fields.get(key), f'"{key}"') for key in keys)
        spans.append(tokens.span(first, last + 1, name, "the end is included"))
    return _pair(row, tokens.text, spans, as_types(fields.get("subj_type"), fields.get("obj_type")))


def opennre_pair(row: Row) -> Pair:
    """`pos` counts tokens, or characters where the row has a text in place of tokens."""
    fields = row.fields
    arguments = [as_object(fields.get(key), f'"{key}"') for key in "ht"]
    given = [as_span(argument.get("pos"), '"pos"') for argument in arguments]
    names = [as_id(argument.get("name"), '"name"') for argument in arguments]
    if "text" in fields and not fields.keys() & {"token", "tokens"}:
        text = as_text(fields["text"], '"text"')
        offsets = Offsets(text, [(s, name) for s, name in zip(given, names, strict=True) if name])
        spans = list(map(offsets.span, given, "ht", names))
    else:
        tokens, hint = _Tokens(fields), "the end is excluded"
        text = tokens.text
        spans = [tokens.span(*span, key, hint) for span, key in zip(given, "ht", strict=True)]
        for key, span, name in zip("ht", spans, names, strict=True):
            if name and not says(text, span, name):
                words = shown(text[span[0] : span[1]])
                message = f"the tokens of {key} are {words}, not {shown(name)}"
                raise RelrulesError(message, hint=f"tokens count from 0, and {hint}")
    return _pair(row, text, spans, as_types(*(argument.get("type") for argument in arguments)))


def _pair(row: Row, text: str, spans: list[Span], types: tuple[str, str] | None) -> Pair:
    relation = row.fields.get("relation")
    return Pair(
        text,
        spans[0],
        spans[1],
        None if is_blank(relation) else in_roles(str(as_label(relation))),
        as_id(row.fields.get("id"), "the id") or row.id,
        row.where,
        group=as_id(row.fields.get("docid", row.fields.get("group")), "the group"),
        types=types,
    ).in_text_order()
