"""Whatever is written in a format and saved in any way is read back, and damage never crashes."""

import contextlib
import csv
import gzip
import io
import json
import warnings
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from relrules.errors import RelrulesError
from relrules.formats import text
from relrules.formats.reading import read_documents, read_pairs
from tests.formats.reading_helpers import facts, jsonl, workbook

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

NOUNS = st.sampled_from(["lid", "café", "brake lever", "O’Neil", "x-ray", "B12", "text", "piñata"])
FILLERS = st.lists(
    st.sampled_from(["the", "of", ",", ";", '"', "|", "“so”", "1,000", "€", "<", "{", "\\", "=1"]),
    max_size=4,
)


class Fact(NamedTuple):
    parts: tuple[str, ...]  # before, e1, between, e2, after
    name: str
    forward: bool

    @property
    def text(self):
        return " ".join(self.parts)

    @property
    def marked(self):
        return "{} <e1>{}</e1> {} <e2>{}</e2> {}".format(*self.parts)

    @property
    def label(self):
        return self.name + (
            "" if self.name == "Other" else "(e1,e2)" if self.forward else "(e2,e1)"
        )

    def spans(self, size=lambda part: len(part) + 1, trim=1):
        starts = [sum(map(size, self.parts[:n])) for n in range(5)]
        return [[starts[n], starts[n + 1] - trim] for n in (1, 3)]

    def in_roles(self, values):
        return values if self.forward else values[::-1]

    @property
    def token_spans(self):
        return self.in_roles(self.spans(lambda part: len(part.split()), 0))


def _part(word):
    return FILLERS.map(lambda words: " ".join([word, *words]))


FACTS = st.lists(
    st.builds(
        Fact,
        st.tuples(_part("Then"), NOUNS, _part("met"), NOUNS, _part("again")),
        st.sampled_from(["Cause-Effect", "per:title", "Other"]),
        st.booleans(),
    ),
    min_size=1,
    max_size=4,
)


def semeval2010(rows):
    return "".join(f'{n}\t"{f.marked}"\n{f.label}\nComment:\n\n' for n, f in enumerate(rows))


def semeval2007(rows):
    line = 'WordNet(e1) = "?", WordNet(e2) = "?", Part-Whole(e1, e2) = "true", Query = "*"'
    return "".join(f'{n:03} "{fact.marked}"\n{line}\n\n' for n, fact in enumerate(rows))


def tacred(rows):
    keys = ("subj_start", "subj_end", "obj_start", "obj_end")
    return json.dumps(
        [
            {"token": fact.text.split(), "relation": fact.name}
            | dict(zip(keys, (a, b - 1, c, d - 1), strict=True))
            for fact in rows
            for (a, b), (c, d) in [fact.token_spans]
        ],
        ensure_ascii=False,
    )


def opennre(rows):
    return jsonl(
        *(
            {"token": fact.text.split(), "h": {"pos": h}, "t": {"pos": t}, "relation": fact.name}
            for fact in rows
            for h, t in [fact.token_spans]
        )
    )


def _each_document(make):
    return lambda rows: jsonl(*(make(fact, *fact.in_roles(fact.spans())) for fact in rows))


@_each_document
def documents(fact, first, second):
    relation = {"relation": fact.name, "first": first, "second": second}
    return {"text": fact.text, "relations": [relation]}


@_each_document
def prodigy(fact, *spans):
    head, child = ({"start": start, "end": end, "label": "T"} for start, end in spans)
    relation = {"label": fact.name, "head_span": head, "child_span": child}
    return {"text": fact.text, "spans": [head, child], "relations": [relation]}


@_each_document
def label_studio(fact, *spans):
    results = [
        {"id": name, "type": "labels", "value": {"start": a, "end": b, "text": fact.text[a:b]}}
        for name, (a, b) in zip("xy", spans, strict=True)
    ]
    results.append({"type": "relation", "from_id": "x", "to_id": "y", "labels": [fact.name]})
    return {"data": {"text": fact.text}, "annotations": [{"result": results}]}


def brat(rows):
    lines, start = [], 0
    for n, fact in enumerate(rows):
        for name, (a, b) in zip("12", fact.in_roles(fact.spans()), strict=True):
            lines.append(f"T{n}{name}\tThing {start + a} {start + b}\t{fact.text[a:b]}\n")
        lines.append(f"R{n}\t{fact.name} Arg1:T{n}1 Arg2:T{n}2\n")
        start += len(fact.text) + 2
    return "".join(lines)


def marked_rows(rows):
    return [["id", "sentence", "label"], *([n, f.marked, f.label] for n, f in enumerate(rows))]


def offset_rows(rows):
    header = ["text", "e1", "e2", "e1_start", "e1_end", "e2_start", "e2_end", "label"]
    body = ([f.text, *f.parts[1::2], *f.spans()[0], *f.spans()[1], f.label] for f in rows)
    return [header, *body]


def delimited(make, separator, skipped=0):
    def write(rows):
        stream = io.StringIO()
        csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(make(rows)[skipped:])
        return stream.getvalue()

    return write


WRITERS = {
    "semeval2010.txt": semeval2010,
    "semeval2007.txt": semeval2007,
    "tacred": tacred,
    "opennre": opennre,
    "documents": documents,
    "prodigy": prodigy,
    "label-studio": label_studio,
    "brat.ann": brat,
    "commas": delimited(marked_rows, ","),
    "tabs": delimited(marked_rows, "\t"),
    "semicolons": delimited(offset_rows, ";"),
    "no-header.csv": delimited(marked_rows, ",", 1),
}
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "windows-1252"])
LINE_ENDS = st.sampled_from(["\n", "\r\n", "\r"])


def _check(pairs, rows, *, labels=True):
    found = [(a, b, label if labels else None) for a, b, label in facts(pairs)]
    assert found == [(*fact.parts[1::2], fact.label if labels else None) for fact in rows]
    assert [pair.text for pair in pairs] == [fact.text for fact in rows]


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(FACTS, ENCODINGS, LINE_ENDS, st.sampled_from([bytes, gzip.compress]))
def test_what_is_written_is_read(saved, name, rows, encoding, line_end, pack):
    def save(content, name):
        return saved(pack(content.replace("\n", line_end).encode(encoding)), name)

    save("\n\n".join(fact.text for fact in rows), "brat.txt")
    _check(read_pairs(save(WRITERS[name](rows), name)), rows, labels="2007" not in name)


@settings(seeded, max_examples=10)
@given(FACTS, st.sampled_from([marked_rows, offset_rows]))
def test_what_is_written_in_a_workbook_is_read(saved, rows, make):
    _check(read_pairs(saved(workbook(pairs=make(rows)))), rows)


@settings(seeded, max_examples=100)
@given(
    st.text("a é\r\n€中\U0001f600\ufeff", max_size=200).map(lambda body: "a" + body),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_pieces_and_lines_do_not_depend_on_where_blocks_end(saved, monkeypatch, whole, encoding):
    monkeypatch.setattr(text, "_BLOCK", 32)
    path = saved(whole.encode(encoding))
    assert text.read_text(path) == whole
    assert list(text.InputFile(path).lines()) == text.split_lines(whole)


DAMAGE = st.lists(
    st.tuples(
        st.integers(0, 999),
        st.sampled_from([0, 1, 5, 40]),
        st.sampled_from(["", *'"\n\t,;:[]{}-0\0', "null", "[]", "{}", "<e1>", "\\ud800", "1e9"]),
    ),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("name", WRITERS)
@seeded
@given(FACTS, DAMAGE)
def test_damage_gives_messages_that_can_be_printed(saved, name, rows, damage):
    content = WRITERS[name](rows)
    for share, length, inserted in damage:
        place = share * len(content) // 1000
        content = content[:place] + inserted + content[place + length :]
    saved("\n\n".join(fact.text for fact in rows), "brat.txt")
    for read in (read_pairs, read_documents):
        errors, records = [], []
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(RelrulesError):
            records += read(saved(content, name), errors.append)
        assert all(error.where.file and str(error).encode() for error in errors)
        assert all(f"{record.id}{record.text}".encode() for record in records)
