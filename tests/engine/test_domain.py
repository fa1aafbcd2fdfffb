"""Term lists, typed arguments and annotated documents."""

from dataclasses import replace
from itertools import product

import pytest

import relrules
from relrules import Document, Entity, Relation, RelrulesError
from tests.support import ROOT, triples

EXAMPLE = ROOT / "examples" / "drugs"
DRUGS = ["zorvatin", "melprazole", "kestamol", "ondrivex", "lumarine"]
EFFECTS = ["liver failure", "rash", "dry cough", "tremor"]
FRAMES = [
    ("She developed {effect} after taking {drug}.", True),
    ("We report a case of {drug}-induced {effect}.", True),
    ("His {effect} was treated with {drug}.", False),
]


def report(frame, related, drug, effect):
    text = frame.format(drug=drug, effect=effect)
    spans = [(text.index(term), text.index(term) + len(term)) for term in (drug, effect)]
    entities = [Entity("DRUG", *spans[0], drug[:3]), Entity("Effect", *spans[1])]
    relations = [Relation("Drug-Effect", *spans)] * related
    return Document(text, text, group=drug, entities=entities, relations=relations)


REPORTS = [report(*frame, *terms) for frame in FRAMES for terms in product(DRUGS, EFFECTS)]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return relrules.train(REPORTS, tmp_path_factory.mktemp("drugs"))


@pytest.fixture(scope="module")
def cues():
    return relrules.load(patterns=EXAMPLE / "patterns")


def test_training_infers_the_signature(trained):
    assert [*map(str, trained.library.signatures)] == ["Drug-Effect(drug, effect)"]


def test_a_relations_name_may_hold_brackets(tmp_path):
    def renamed(document):
        relations = [own._replace(relation="has effect(s)") for own in document.relations]
        return replace(document, relations=relations)

    model = relrules.train(map(renamed, REPORTS[::3]), tmp_path)
    assert [*map(str, model.library.signatures)] == ["has effect(s)(drug, effect)"]
    assert triples(model.extract(REPORTS[0])) == {("has effect(s)", "zorvatin", "liver failure")}


@pytest.mark.parametrize("only", [None, "rules"])
@pytest.mark.parametrize(("frame", "related"), FRAMES)
def test_supplied_entities_with_unseen_terms(trained, frame, related, only):
    document = replace(report(frame, related, "quovaril", "hair loss"), relations=None)
    expected = {("Drug-Effect", "quovaril", "hair loss")} if related else set()
    assert triples(trained.extract(document, only=only)) == expected


def test_plain_text_uses_the_terms_seen_and_any_that_are_added(trained, tmp_path):
    text = "He developed Dry  Cough after taking kestamol. She developed a rash after taking novex."
    assert triples(trained.extract(text)) == {("Drug-Effect", "kestamol", "Dry  Cough")}
    (tmp_path / "more.txt").write_text("Novex\tN1\n")
    results = relrules.load(trained.folder, terms={"drug": tmp_path / "more.txt"}).extract(text)
    assert [result.arguments[0].id for result in results] == ["kes", "N1"]


def test_evaluation_counts_what_missing_terms_lose(trained):
    known, unknown = (report(*FRAMES[0], drug, "rash") for drug in ("kestamol", "quovaril"))
    with pytest.warns(relrules.RelrulesWarning):
        text = relrules.evaluate(
            [replace(d, entities=None) for d in (known, unknown)], trained
        ).text
    assert (text.missing_argument, text.not_paired) == (1, 0)
    assert text.at(0.5).micro[:2] == (1, 1 / 2)


@pytest.mark.parametrize(
    "text",
    [
        "We saw zorvatin-induced tremor.",
        "We saw zorvatin\u2010induced tremor.",
        "We saw zorvatin\u2013induced tremor.",
        "We saw ZORVATIN induced tremor.",
        "We saw a new statin (zorvatin)-induced tremor.",
    ],
)
def test_a_hyphenated_cue_in_each_spelling(cues, text):
    assert [[a.text.lower() for a in r.arguments] for r in cues.extract(text)] == [
        ["zorvatin", "tremor"]
    ]


def test_a_result_carries_its_audit_trail(cues):
    text = "Liver failure due to zorvatin is rare."
    (result,) = cues.extract(Document("7", text, extra={"journal": "X", "label": "mine"}))
    row = result.to_dict()
    assert row["e2"] == {
        "text": "zorvatin",
        "start": 21,
        "end": 29,
        "role": "drug",
        "type": "drug",
        "id": "D001",
    }
    assert [text[start:end] for start, end in row["evidence"]] == ["due", "to"]
    assert (row["journal"], row["document_label"], row["model"]) == ("X", "mine", cues.hash)


def test_a_signature_refuses_arguments_of_other_types(cues):
    assert (
        cues.extract("Zorvatin-induced kestamol and tremor-induced rash. Storms cause tremor.")
        == []
    )


def test_a_term_inside_a_longer_one_is_still_an_argument(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "types: {drug: [zorvatin], effect: [zorvatin toxicity], dose: '[pos=NUM] mg'}\n"
        "signatures: ['Harms(agent: drug, harm: effect)', 'Dose-Of(dose, drug)']\n"
        "patterns:\n"
        "- {id: inside, match: 'arg1 arg2[toxicity]', relation: Harms}\n"
        "- {id: dose, match: 'arg1[type=dose] of arg2', relation: Dose-Of}\n"
    )
    results = relrules.load(patterns=tmp_path).extract(
        "Zorvatin toxicity is rare. Take 5 mg of zorvatin."
    )
    assert triples(results) == {
        ("Harms", "Zorvatin", "Zorvatin toxicity"),
        ("Dose-Of", "5 mg", "zorvatin"),
    }
    assert [argument.role for argument in results[0].arguments] == ["agent", "harm"]


def test_a_type_from_named_entities(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "types: {person: {entities: PERSON}, place: {entities: [GPE]}}\n"
        "signatures: ['Born-In(person, place)']\n"
        "patterns: [{id: born, match: 'arg1 be born in arg2', relation: Born-In}]\n"
    )
    text = "Charles Darwin was born in England. The idea was born in England."
    assert triples(relrules.load(patterns=tmp_path).extract(text)) == {
        ("Born-In", "Charles Darwin", "England")
    }


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        (
            "types: {drug: []}\nsignatures: ['A(drug, drugs)']",
            r"a\.yaml:2:14: unknown type 'drugs'",
        ),
        ("signatures: ['A(drug)']", "cannot read this signature"),
        ("signatures: ['A(noun, noun), B(noun, noun)']", "cannot read this signature"),
        ("types: {drug: {file: ../secret.txt}}", "the pattern folder has no file"),
        ("types: {drug: 'e1 of e2'}", "cannot speak of a pair"),
    ],
)
def test_faults_in_types_and_signatures(tmp_path, yaml, message):
    (tmp_path / "secret.txt").write_text("x")
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "a.yaml").write_text(yaml)
    with pytest.raises(RelrulesError, match=message):
        relrules.load(patterns=tmp_path / "p")
