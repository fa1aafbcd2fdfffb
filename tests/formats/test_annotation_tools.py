import json

import pytest

from relrules.errors import RelrulesError, RelrulesWarning
from relrules.formats.reading import read_documents, read_examples, read_pairs
from tests.formats.reading_helpers import jsonl, listed, read_with_faults

TEXT = "Notes \U0001f32b\nCafé\nThick fog caused delays.\n"
EXPECTED = [("Cause", "fog", "delays")]


def annotations(shift=0):
    fog, delays = TEXT.index("fog") + shift, TEXT.index("delays") + shift
    return f"T1\tWeather {fog} {fog + 3}\tfog\nT2\tEvent {delays} {delays + 6}\tdelays\n"


@pytest.mark.parametrize(
    ("saved_text", "shift"),
    [
        pytest.param(TEXT, 0, id="as-annotated"),
        pytest.param(TEXT.replace("\n", "\r\n"), 0, id="crlf-since"),
        pytest.param(TEXT, 2, id="lf-since"),
        pytest.param("\ufeff" + TEXT, 1, id="mark-counted"),
        pytest.param("\ufeff" + TEXT, 0, id="mark-added"),
        pytest.param(TEXT.replace("é", "e\u0301"), 0, id="loose-accent"),
        pytest.param("  " + TEXT, 0, id="padded-since"),
        pytest.param(TEXT, 1, id="utf-16-units"),
        pytest.param(TEXT, 4, id="bytes"),
    ],
)
def test_brat_offsets_are_counted_as_their_words_show(saved, saved_text, shift):
    saved(saved_text, "a.txt")
    (document,) = read_examples(saved(annotations(shift) + "R1\tCause Arg2:T2 Arg1:T1", "a.ann"))
    assert listed(document) == EXPECTED
    assert document.text == saved_text.removeprefix("\ufeff")


def test_brat_events_fragments_ids_and_negation(saved):
    saved(TEXT, "a.txt")
    more = (
        "T3\tCause 23 29\tcaused\nE1\tCause:T3 Theme:T2 Agent:T1\nA1\tNegation E1\n"
        "T4\tWeather 13 18;19 22\tThick fog\nN1\tReference T1 Wiki:42\tFog\n"
        "#1\tAnnotatorNotes T1\tok"
    )
    (document,) = read_examples(saved(annotations() + more, "a.ann"))
    assert listed(document) == EXPECTED
    assert not document.relations[0].asserted
    found = [(document.words(e.start, e.end), e.id) for e in document.entities]
    assert found == [("fog", "Wiki:42"), ("delays", None), ("Thick fog", None)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T3\tWeather 0 5\tfog", "the span 0-5 of 'T3' holds 'Notes', not 'fog'"),
        ("T3\tWeather 0 500\tfog", "the span 0-500 of 'T3' lies outside the text"),
        ("T1\tWeather 0 5\tNotes", "'T1' is given twice"),
        ("T3\tWeather zero", "cannot read the type and offsets of 'T3'"),
        ("R2\tCause Arg1:T1 Arg2:T9", "'R2' needs 'T9', which is missing or bad"),
        ("R2\tCause Arg1:T1 Arg2:T1", "Cause joins a span to itself"),
        ("R2\tCause Arg1:T1", "'R2' does not join two arguments"),
        ("hello", "this line is no brat annotation"),
    ],
)
def test_a_bad_brat_line_costs_only_itself(saved, line, message):
    saved(TEXT, "a.txt")
    path = saved(f"{annotations()}{line}\nR1\tCause Arg1:T1 Arg2:T2\n", "a.ann")
    (document,), faults = read_with_faults(path, read_examples)
    assert (listed(document), faults) == (EXPECTED, [(3, message)])


def test_a_brat_folder_gives_each_text_once(saved, tmp_path):
    for name, content in {
        "a.txt": TEXT,
        "a.ann": annotations(),
        "b.txt": TEXT,
        "b.ann": "",
    }.items():
        saved(content, name)
    saved("[entities]\nWeather\n", "annotation.conf")
    assert [len(d.entities) for d in read_examples(tmp_path)] == [2, 0]
    assert [d.text for d in read_documents(tmp_path)] == [TEXT, TEXT]
    with pytest.raises(RelrulesError, match="list no relation"):
        read_pairs(tmp_path)


def test_brat_without_its_text(saved):
    with pytest.raises(RelrulesError, match=r"text .* is missing"):
        read_examples(saved(annotations(), "a.ann"))


FOG, DELAYS = {"start": 19, "end": 22}, {"start": 30, "end": 36}


def test_prodigy(saved):
    task = {"text": TEXT, "_input_hash": 1, "meta": {"page": 2}, "answer": "accept"}
    spans = [FOG | {"label": "Weather"}, DELAYS | {"label": "Event"}]
    link = {"label": "Cause", "head": 0, "child": 1}
    rows = [
        task | {"spans": spans, "relations": [link | {"head_span": FOG, "child_span": DELAYS}]},
        task | {"spans": [], "tokens": [FOG, DELAYS], "relations": [link]},
        task | {"spans": spans, "relations": [], "answer": "ignore"},
    ]
    with pytest.warns(RelrulesWarning, match="not annotated: 1"):
        typed, untyped = read_examples(path := saved(jsonl(*rows)))
    assert listed(typed) == listed(untyped) == EXPECTED
    assert ([entity.type for entity in typed.entities], untyped.entities) == (
        ["Weather", "Event"],
        None,
    )
    assert typed.extra == {"meta": {"page": 2}}
    assert len(list(read_documents(path))) == 3


def label_studio_work(link, **more):
    # Label Studio counts as JavaScript does, so the emoji takes two places.
    results = [
        {"id": word, "type": "labels", "to_name": "body"}
        | {"value": {"start": start, "end": start + len(word), "text": word, "labels": ["T"]}}
        for word, start in (("fog", 20), ("delays", 31))
    ]
    link = {"type": "relation", "from_id": "fog", "to_id": "delays", "labels": ["Cause"]} | link
    return {"result": [link, *results], **more}


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ([label_studio_work({})], EXPECTED),
        ([label_studio_work({"direction": "left"})], [("Cause", "delays", "fog")]),
        ([label_studio_work({"labels": []})], [("Related", "fog", "delays")]),
        ([label_studio_work({"labels": ["Old"]}), label_studio_work({})], EXPECTED),
        ([label_studio_work({}, ground_truth=True), {"result": []}], EXPECTED),
        ([label_studio_work({}), {"result": [], "was_cancelled": True}], EXPECTED),
    ],
)
def test_label_studio(saved, work, expected):
    data = {"source": "yard", "body": TEXT}
    (document,) = read_examples(saved(json.dumps([{"id": 9, "data": data, "annotations": work}])))
    assert (document.id, listed(document), document.extra) == ("9", expected, {"source": "yard"})


def test_a_task_that_nobody_annotated_is_no_negative(saved):
    tasks = [{"data": {"text": TEXT}, "annotations": work} for work in ([], [{"result": []}])]
    with pytest.warns(RelrulesWarning, match="not annotated: 1"):
        assert [d.id for d in read_examples(saved(json.dumps(tasks)))] == ["2"]
