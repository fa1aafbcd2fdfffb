"""A row of named values as a pair: a marked sentence, or a sentence and its two arguments."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from relrules.errors import Location, RelrulesError
from relrules.formats.columns import ARGUMENTS, RANGE, names_arguments
from relrules.formats.offsets import Offsets, occurrences
from relrules.formats.rows import (
    Row,
    as_id,
    as_label,
    as_number,
    as_span,
    as_text,
    as_types,
    is_blank,
    shown,
)
from relrules.labels import in_roles
from relrules.records import TAG, Pair, Span, check_sentence_length


def flat_pair(values: Mapping[str, Any], row: Row) -> Pair:
    """`values` holds the row's values by role."""
    if is_blank(values.get("sentence")):
        raise RelrulesError("this row has no sentence")
    sentence = as_text(values["sentence"], "the sentence")
    label = None if is_blank(values.get("label")) else str(as_label(values["label"]))
    given_id = as_id(values.get("id"), "the id") or row.id
    offset = as_number(values.get("sentence_start") or 0, "sentence_start")
    for name in ARGUMENTS:
        if isinstance(parts := values.get(name), dict):  # as in our own results
            values = {f"{name}_{key}": part for key, part in parts.items()} | dict(values)
            values[name] = parts.get("text")
    if TAG.search(sentence) or not names_arguments(values):
        pair = Pair.marked(
            sentence.strip(), label, given_id, _place_of(sentence.strip(), row.where)
        )
    else:
        check_sentence_length(sentence)
        e1, e2 = _spans(sentence, values, offset)
        pair = Pair(sentence, e1, e2, label and in_roles(label), given_id, row.where, offset=offset)
    types = as_types(values.get("e1_type"), values.get("e2_type"))
    return replace(pair, group=as_id(values.get("group"), "the group"), types=types)


def _place_of(sentence: str, line: Location) -> Location:
    """Quotes and escapes may hide the sentence in its line, which leaves the column unknown."""
    return replace(line, column=line.text.find(sentence) + 1, length=len(sentence))


def _spans(sentence: str, values: Mapping[str, Any], offset: int) -> tuple[Span, Span]:
    given = [_argument(sentence, values, name, offset) for name in ARGUMENTS]
    offsets = Offsets(sentence, [(span, words) for span, words in given if span and words])
    choices = []
    for name, (span, words) in zip(ARGUMENTS, given, strict=True):
        if span:
            choices.append([offsets.span(span, name, words)])
        elif not words:
            raise RelrulesError(f"{name} is empty", hint="give its words, or its start and end")
        elif len(words) <= len(sentence) and (found := occurrences(sentence, words)):
            choices.append(found)
        else:
            hint = "spell it as the sentence does, in whole words"
            raise RelrulesError(f"{name}, {shown(words)}, is not in the sentence", hint=hint)
    offsets.check_alignment()
    return _only_reading(sentence, *choices)


def _argument(
    sentence: str, values: Mapping[str, Any], name: str, offset: int
) -> tuple[Span | None, str | None]:
    """An argument's span and its words, of which either may be missing."""
    value, start, end = (values.get(name + part) for part in ("", "_start", "_end"))
    if isinstance(value, list):
        value, (start, end) = None, as_span(value, name)
    words = as_id(value, name)
    if words and is_blank(start) and (found := RANGE.fullmatch(words)) and words not in sentence:
        words, (start, end) = None, found.groups()
    if is_blank(start) and is_blank(end):
        return None, words
    start = as_number(start, f"the start of {name}")
    end = start + len(words) if words and is_blank(end) else as_number(end, f"the end of {name}")
    return (start - offset, end - offset), words


def _only_reading(sentence: str, firsts: list[Span], seconds: list[Span]) -> tuple[Span, Span]:
    if firsts == seconds and len(firsts) == 2:
        return firsts[0], firsts[1]
    apart = ((a, b) for a, b in product(firsts, seconds) if a[1] <= b[0] or b[1] <= a[0])
    reading = next(apart, (firsts[0], seconds[0]))  # a pair that overlaps says so itself
    if other := next(apart, None):
        name, spans = ("e1", firsts) if other[0] != reading[0] else ("e2", seconds)
        words = shown(sentence[spans[0][0] : spans[0][1]])
        raise RelrulesError(
            f"{name}, {words}, stands {len(spans)} times in the sentence",
            hint=f"say which one is meant, with <e1> and <e2> marks or a column {name}_start",
        )
    return reading
