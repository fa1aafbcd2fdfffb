import json

import pytest

from relrules.errors import RelrulesError
from relrules.formats import json_rows, text
from relrules.formats.reading import ReadOptions, read_documents, read_examples, read_pairs
from relrules.records import Entity, Relation
from tests.formats.reading_helpers import facts, jsonl, read_with_faults

FOG = "Fog caused delays."
CAUSE = {"relation": "Cause", "first": [0, 3], "second": [11, 17]}
ROWS = [{"id": name, "text": FOG, "meta": {"tags": [{"a": 1}]}} for name in "abc"]
TOKENS = ["Delays", "came", "from", "thick", "fog"]
TACRED = {"token": TOKENS, "subj_start": 3, "subj_end": 4, "obj_start": 0, "obj_end": 0}


def ids(path):
    documents, faults = read_with_faults(path, read_documents)
    return "".join(document.id for document in documents), faults


@pytest.mark.parametrize("block", [32, 1 << 18])
@pytest.mark.parametrize(
    "content",
    [
        jsonl(*ROWS),
        jsonl(*ROWS).replace("\n", "\r"),
        jsonl(*ROWS).replace("\n", "\n  \n\ufeff"),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        "".join(json.dumps(row, indent=1) for row in ROWS),
        f"```json\n// exported\n{json.dumps(ROWS)[:-1]},]\n```",
    ],
)
def test_every_layout_of_rows(saved, monkeypatch, content, block):
    monkeypatch.setattr(text, "_BLOCK", block)
    assert ids(saved(content)) == ("abc", [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"id": "x", "text": "cut', "stops before it is complete"),
        ('{"id": "x",', "stops before it is complete"),
        ('{"id": "x", "tags": [', "stops before it is complete"),
        ('{"text": "a",}', "a comma follows the last item"),
        ("{'text': 'a'}", "double quotes"),
        ("not json", "not a JSON object"),
        ("[1, 2]", "not a JSON object"),
        ("[]", "not a JSON object"),
        ('{"id": "x"}', 'no "text"'),
        ('{"text": 5}', '"text" is 5, which is not text'),
        ('{"text": "a", "id": [1]}', "not text or a number"),
        ('{"text": "a", "entities": [5]}', "not a list of objects"),
        ('{"text": "a", "entities": [{"type": "t", "start": 0}]}', "the end of t is missing"),
        ('{"text": "a", "entities": [{"type": "t", "start": 0, "end": 9}]}', "outside the text"),
        ('{"text": "a", "entities": [{"type": "t", "start": 1, "end": 0}]}', "ends before"),
        ('{"text": "a", "entities": [{"type": "t", "start": 0, "end": 0}]}', "holds no word"),
        ('{"text": "a", "entities": [{"type": "t\\u001b", "start": 0, "end": 1}]}', "control"),
        ('{"text": "a", "relations": [{"relation": "R", "first": 1}]}', "not [start, end]"),
        pytest.param('{"text": "a", "n": ' + "9" * 5000 + "}", "thousands of digits", id="number"),
        pytest.param('{"a": ' + "[" * 100_000, "nested over 100", id="very-deep"),
        pytest.param('{"a": ' + "[" * 101 + "]" * 101 + "}", "nested over 100", id="deep"),
    ],
)
def test_a_bad_row_costs_only_itself(saved, row, message):
    found, [(line, said)] = ids(saved(jsonl(ROWS[0]) + row + "\n" + jsonl(*ROWS[1:])))
    assert (found, line) == ("abc", 2)
    assert message in said


def test_a_fault_in_an_indented_list_costs_only_its_row(saved):
    found, faults = ids(saved(json.dumps(ROWS, indent=2).replace('"b"', "b")))
    assert (found, faults) == ("ac", [(14, "this is not JSON: expecting value")])


def test_rows_that_may_be_lost_are_told_of(saved):
    found, [(_, message)] = ids(saved(json.dumps(ROWS).replace('"b"', "b")))
    assert found == "a"
    assert "the rest of its line is not read" in message
    found, [(_, message)] = ids(saved(json.dumps(ROWS)[:-1]))
    assert (found, "rows may be missing" in message) == ("abc", True)


def test_a_huge_row_is_skipped(saved, monkeypatch):
    monkeypatch.setattr(json_rows, "ROW_LIMIT", 300_000)
    path = saved(jsonl(ROWS[0], {"text": "a" * 2_000_000}, ROWS[1]))
    assert ids(path) == ("ab", [(2, "this row has over 300,000 characters")])


def test_whatever_is_read_can_be_written_again(saved):
    row = '{"id": "a\\tb\\ud800", "text": "x\\udc00 y", "n": NaN, "m": 1e999, "\\ud800": 1}'
    (document,) = read_documents(saved(row))
    assert (document.id, document.text) == ("a\\tb\ufffd", "x\ufffd y")
    assert document.extra == {"n": None, "m": None, "\ufffd": 1}


def test_an_annotated_document(saved):
    entity = {"type": "weather", "start": 0, "end": "4", "id": 17}
    row = {"id": 1.0, "group": 5, "text": FOG, "entities": [entity], "year": 1999}
    relations = [CAUSE, CAUSE | {"relation": "Part(e2,e1)", "sure": False, "asserted": "no"}]
    (document,) = read_examples(saved(jsonl(row | {"relations": relations})))
    assert (document.id, document.group, document.extra) == ("1", "5", {"year": 1999})
    assert document.entities == [Entity("weather", 0, 3, "17")]
    assert document.relations == [
        Relation("Cause", (0, 3), (11, 17)),
        Relation("Part", (11, 17), (0, 3), sure=False, asserted=False),
    ]


@pytest.mark.parametrize(
    ("words", "first", "second", "expected"),
    [
        ("a toothbrush", [2, 7], [7, 12], ("tooth", "brush")),
        ("cats chase dogs", [0, 3], [11, 14], ("cat", "dog")),
        ("a door of the cafe\u0301", [1, 7], [14, 18], ("door", "cafe\u0301")),
    ],
)
def test_a_span_may_cut_a_word_but_not_an_accent(saved, words, first, second, expected):
    relation = {"relation": "Other", "first": first, "second": second}
    pairs = read_pairs(saved(jsonl({"text": words, "relations": [relation]})))
    assert facts(pairs) == [(*expected, "Other")]


def test_offsets_that_are_all_one_off_are_reported(saved):
    row = {"text": " Fog caused a delay.", "relations": [CAUSE | {"second": [13, 18]}]}
    faults = read_with_faults(saved(jsonl(row)))[1]
    assert faults == [(1, "every span ends one letter before its word does")]


def test_a_document_that_lists_nothing_counts_only_beside_one_that_does(saved):
    documents = read_examples(saved(jsonl(ROWS[0], ROWS[1] | {"relations": [CAUSE]})))
    assert [len(document.relations) for document in documents] == [0, 1]
    with pytest.raises(RelrulesError, match="no marked pair and no relation"):
        read_examples(saved(jsonl(*ROWS)))


def test_a_listed_relation_is_cut_to_its_sentences(saved):
    whole = "Yard notes\nDr. Ito saw\nfog.  Delays followed. Nobody minded."
    ito, fog, delays = ([whole.index(w), whole.index(w) + len(w)] for w in ("Ito", "fog", "Delays"))
    relations = [
        {"relation": "Sees", "first": fog, "second": ito},
        {"relation": "Cause", "first": fog, "second": delays, "sure": False},
    ]
    path = saved(jsonl({"id": "d", "text": whole, "relations": relations}))
    pairs = read_pairs(path)
    assert facts(pairs) == [("Ito", "fog", "Sees(e2,e1)"), ("fog", "Delays", "Cause(e1,e2)")]
    assert [pair.text for pair in pairs] == [whole[11:27], whole[11:45]]
    assert [(p.id, p.group, p.offset) for p in pairs] == [("d#1", "d", 11), ("d#2", "d", 11)]
    assert read_pairs(path, labelled=True) == pairs[:1]


@pytest.mark.parametrize(
    ("outer", "expected"),
    [
        ("zorvatin toxicity", ("zorvatin", "toxicity", "Harms(e1,e2)")),
        ("acute zorvatin-induced rash", ("zorvatin", "induced rash", "Harms(e1,e2)")),
        ("overdose (zorvatin)", ("overdose", "zorvatin", "Harms(e2,e1)")),
    ],
)
def test_an_argument_that_holds_the_other_is_given_without_it(saved, outer, expected):
    text = f"It rained. We saw {outer} twice."
    first, second = ([text.index(w), text.index(w) + len(w)] for w in ("zorvatin", outer))
    relation = {"relation": "Harms", "first": first, "second": second}
    pairs = read_pairs(saved(jsonl({"text": text, "relations": [relation]})))
    assert facts(pairs) == [expected]
    assert (pairs[0].text, pairs[0].offset) == (text[11:], 11)


def test_listed_arguments_that_cross_are_a_bad_row(saved):
    relation = {"relation": "Harms", "first": [0, 9], "second": [6, 14]}
    with pytest.raises(RelrulesError, match="'Thick fog' and 'fog bank': e1 and e2 overlap"):
        read_pairs(saved(jsonl({"text": "Thick fog bank.", "relations": [relation]})))


def test_the_text_field_can_be_named(saved):
    options = ReadOptions(columns={"text": "note"})
    (document,) = read_documents(saved(jsonl({"note": FOG, "text": "x"})), options=options)
    assert (document.text, document.extra) == (FOG, {"text": "x"})


@pytest.mark.parametrize(
    "row",
    [
        TACRED | {"relation": "Cause"},
        {"token": TOKENS, "h": {"pos": [3, 5]}, "t": {"pos": [0, 1]}, "relation": "Cause"},
        {
            "text": " ".join(TOKENS),
            "h": {"pos": [0, 6], "name": "delays"},
            "t": {"pos": [17, 26]},
            "relation": "Cause(e2,e1)",
        },
        {"Sentence": "<e1>Delays</e1> came from <e2>thick fog</e2>", "Label": "Cause(e2,e1)"},
        {"text": " ".join(TOKENS), "e1": "Delays", "e2": [17, 26], "label": "Cause(e2,e1)"},
        {
            "sentence": " ".join(TOKENS),
            "sentence_start": 100,
            "e1": {"text": "Delays", "start": 100, "end": 106},
            "e2": {"text": "thick fog", "start": 117, "end": 126},
            "relation": "Cause",
            "label": "Cause(e2,e1)",
        },
    ],
)
def test_every_kind_of_pair(saved, row):
    assert facts(read_pairs(saved(jsonl(row)))) == [("Delays", "thick fog", "Cause(e2,e1)")]


def test_tacred_types_follow_their_arguments(saved):
    row = TACRED | {"subj_type": "S", "obj_type": "O", "docid": "d", "relation": "no_relation"}
    (pair,) = read_pairs(saved(json.dumps([row])))
    assert (pair.types, pair.group, pair.label) == (("O", "S"), "d", "no_relation")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (TACRED | {"subj_end": 5}, "subj lies outside the 5 tokens"),
        (TACRED | {"subj_end": 2}, "subj holds no token"),
        (TACRED | {"obj_end": None}, '"obj_end" is missing'),
        (TACRED | {"obj_end": 3}, "e1 and e2 overlap"),
        (
            {"token": TOKENS, "h": {"pos": [3, 4], "name": "thick fog"}, "t": {"pos": [0, 1]}},
            "the tokens of h are 'thick', not 'thick fog'",
        ),
    ],
)
def test_bad_token_spans(saved, row, message):
    pairs, faults = read_with_faults(saved(jsonl(row, TACRED)))
    assert (len(pairs), faults) == (1, [(1, message)])
