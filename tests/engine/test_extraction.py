"""The shipped model on running text."""

import warnings

import pytest
import yaml

import relrules
from relrules import Document, Relation
from relrules.corpus.parser import Parser
from tests.support import SHARED, needs_shared, run, triples

CE = "Cause-Effect"


def facts(results):
    return {
        (r.relation, *(argument.text.split()[-1] for argument in r.arguments), *r.qualifiers)
        for r in results
    }


def test_the_shipped_model_was_built_from_the_shipped_patterns():
    with warnings.catch_warnings(action="error", category=relrules.RelrulesWarning):
        model = relrules.load()
    assert len(model.rule_list.rules) > 30


@pytest.mark.parametrize(
    "text",
    [
        "The leak caused the corrosion.",
        "The corrosion was caused by a leak.",
        "The corrosion, which the leak caused, is getting worse.",
        "The corrosion caused by the leak is getting worse.",
        "The leak, which caused the corrosion, is still there.",
        "A leak tends to cause corrosion.",
        "A leak not only causes corrosion, it also smells.",
        "A leak very quickly leads to corrosion.",
        "The corrosion resulted from a leak.",
        "The corrosion was due to a leak.",
        "The corrosion was\r\ncaused  by a\u00a0leak.",
        "The pump stopped. A leak caused the corrosion.",
    ],
)
def test_one_relation_in_one_direction_through_each_construction(shipped, text):
    assert facts(shipped.extract(text)) == {(CE, "leak", "corrosion")}


@pytest.mark.parametrize(
    ("text", "qualifier"),
    [
        ("The leak did not cause the corrosion.", "negated"),
        ("The corrosion was never caused by a leak.", "negated"),
        ("No leak caused the corrosion.", "negated"),
        ("A leak might cause corrosion.", "hedged"),
        ("Did the leak cause the corrosion?", "hedged"),
        ("A leak is thought to cause corrosion.", "hedged"),
    ],
)
def test_denials_and_doubts_are_marked(shipped, text, qualifier):
    assert facts(shipped.extract(text)) == {(CE, "leak", "corrosion", qualifier)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Droughts and storms cause famines and epidemics.",
            {(CE, a, b) for a in ("Droughts", "storms") for b in ("famines", "epidemics")},
        ),
        (
            "Heat and damp cause mould and rot.",
            {(CE, a, b) for a in ("Heat", "damp") for b in ("mould", "rot")},
        ),
        ("The slump was a consequence of the embargo.", {(CE, "embargo", "slump")}),
        (
            "Frost caused the cracks, but rain caused the stains.",
            {(CE, "Frost", "cracks"), (CE, "rain", "stains")},
        ),
        ("Letters from the front", set()),
        ("The outage caused a number of delays.", {(CE, "outage", "delays")}),
        ("He was treated for exercise-induced asthma.", {(CE, "exercise", "asthma")}),
        ("THE FROST CAUSED THE DAMAGE.", {(CE, "FROST", "DAMAGE")}),
        ("The lid of the teapot is chipped.", {("Component-Whole", "lid", "teapot")}),
        ("The seminar was about glaciers.", {("Message-Topic", "seminar", "glaciers")}),
        ("The fare was cut by nine percent.", set()),
        ("The students defend a worthy cause.", set()),
        ("They blamed the leak. Caused by rain, they said.", set()),
        ("", set()),
        ("?!", set()),
    ],
)
def test_other_kinds(shipped, text, expected):
    assert facts(shipped.extract(text)) == expected


@needs_shared
def test_the_listed_cases(shipped):
    cases = yaml.safe_load((SHARED / "cases" / "sentences.yaml").read_text(encoding="utf-8"))
    for case in cases:
        expected = {
            (r["relation"], r["first"], r["second"], *(m for m in ("negated", "hedged") if r[m]))
            for r in case["relations"]
        }
        assert facts(shipped.extract(case["text"])) == expected, case["kind"]


@needs_shared
def test_hard_wrapped_text(shipped):
    results = shipped.extract(relrules.read_documents(SHARED / "cases/files/hard-wrapped.txt"))
    ends = [(r.label, r.e1.end, r.e2.end) for r in results]
    assert ends == [("Cause-Effect(e2,e1)", *own) for own in ((47, 77), (117, 147), (180, 200))]


def test_a_higher_threshold_keeps_a_subset(shipped):
    text = "The leak caused corrosion in the pipes of the boiler, said a report on the accident."
    loose, strict = (shipped.extract(text, min_confidence=least) for least in (0.001, 0.9))
    assert set() < triples(strict) < triples(loose)


def test_offsets_hold_in_a_document_longer_than_a_batch(shipped, monkeypatch):
    monkeypatch.setattr("relrules.scene.BATCH_CHARACTERS", 60)
    text = "Caf\u00e9s shut.\r\n\r\nThe leak caused corrosion.\n\n" * 4
    results = shipped.extract(text)
    assert [text[r.e1.start : r.e1.end] for r in results] == ["leak"] * 4
    assert len({r.e1.start for r in results}) == 4


def test_scoring_running_text(shipped):
    def document(text, *relations):
        def span(word):
            return text.index(word), text.index(word) + len(word)

        listed = [Relation(CE, span(a), span(b), sure) for a, b, sure in relations]
        return Document(text, text, relations=listed)

    scores = relrules.evaluate(
        [
            document("The slow leak caused corrosion.", ("leak", "corrosion", True)),
            document("The frost caused damage.", ("frost", "damage", False)),
            document("The storm caused delays."),
            document("The fog caused a crash.", ("crash", "fog", True)),
            document("It made her faint.", ("It", "faint", True)),
        ],
        shipped,
    ).text
    assert scores.at(0.5).micro[:2] == (1 / 3, 1 / 3)
    assert (scores.missing_argument, scores.not_paired) == (1, 0)


TEXTS = [f"Report {n}.\n\nThe leak caused corrosion. Nothing else happened." for n in range(9)]


def test_an_index_gives_the_same_results_without_parsing(shipped, tmp_path, monkeypatch):
    documents = [Document(str(n), text, extra={"n": n}) for n, text in enumerate(TEXTS)]
    index, expected = relrules.Corpus.build(documents, tmp_path), shipped.extract(documents)
    monkeypatch.setattr(
        "relrules.corpus.parser.Parser.parse", lambda *_, **__: pytest.fail("parsed")
    )
    assert len(expected) == 9
    assert shipped.extract(index) == expected
    assert run("extract", tmp_path).rows == [result.to_dict() for result in expected]


def test_two_processes_give_the_same_results(shipped, monkeypatch):
    monkeypatch.setattr("relrules.index.batches.SMALLEST_BATCH", 100)
    assert shipped.extract(TEXTS, jobs=2) == shipped.extract(TEXTS)


def test_cues_alone_parse_only_passages_with_their_words(tmp_path, monkeypatch):
    (tmp_path / "a.yaml").write_text("patterns: [{id: a, match: 'arg1 cause arg2', relation: R}]")
    model, parsed, parse = relrules.load(patterns=tmp_path), [], Parser.parse
    monkeypatch.setattr(
        Parser, "parse", lambda self, own, **k: parsed.extend(own) or parse(self, own, **k)
    )
    assert [(r.id, r.e1.start) for r in model.extract(TEXTS[:1])] == [("1", 15)]
    assert [passage.text[:8] for passage in parsed] == ["The leak"]


def test_an_overlong_sentence_is_named_and_the_rest_is_done(shipped):
    text = "We saw " + "rust and " * 400 + "rot.\n\nThe leak caused corrosion."
    with pytest.warns(relrules.RelrulesWarning, match="sentence at offset 0, since it has 804"):
        results = shipped.extract(Document("1", text, entities=[relrules.Entity("x", 7, 11)]))
    assert facts(results) == {(CE, "leak", "corrosion")}
