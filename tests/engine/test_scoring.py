"""What `evaluate` counts as right, and what it refuses."""

import pytest

import relrules
from relrules import Document, Pair, Relation, RelrulesError
from relrules.authoring.dataset import Dataset
from relrules.decision import Answer
from relrules.gold import Claim, Listed
from relrules.labels import Label
from relrules.scoring import credited
from tests.support import as_semeval, hunting_pairs, run


def test_a_relation_learned_without_a_direction_is_scored_without_one(tmp_path):
    model = relrules.train(hunting_pairs(directed=False), tmp_path, for_extraction=False)
    # With columns for the arguments, the reader takes e1 for the first role.
    (table := tmp_path / "test.csv").write_text(
        "sentence,e1,e2,label\n"
        "The lynx hunts the grouse.,lynx,grouse,preys_on\n"
        "The gazelle was stalked by a lion.,lion,gazelle,preys_on\n"
    )
    assert relrules.evaluate(table, model).scores.macro.f1 == 1
    assert Dataset(table).run(model).scores.macro.f1 == 1


def test_of_two_results_for_one_relation_the_surer_is_credited():
    label, relation = Label.parse("Harms(e1,e2)"), Relation("Harms", (0, 5), (12, 16))
    document = Document("1", "Frost harms buds.", relations=[relation])
    listed = Listed(document, relation, [Claim(0, label), Claim(1, label)], True)
    answers = [Answer(label, confidence, "fallback") for confidence in (0.0, 0.9)]
    assert credited([listed], answers, "Other") == ([(listed, 1)], set())


def test_a_question_is_read_as_a_label_is(hunting_model):
    def asking(query):
        return Pair("The lynx hunts the grouse.", (4, 8), (19, 25), query=query)

    assert hunting_model.classify(asking("Preys-On (e1, e2)"))[0].label == "true"
    with pytest.raises(RelrulesError, match="cannot read the label"):
        asking("Preys-On(e1,e1)")


@pytest.mark.parametrize("option", ["--answers", "--patterns"])
def test_an_input_is_never_overwritten(tmp_path, option):
    (key := tmp_path / "key.txt").write_text(as_semeval(hunting_pairs(4)))
    (answers := tmp_path / "answers.txt").write_text("3\tOther\n")
    assert run("evaluate", key, option, answers, "-o", answers).code == 2
    assert answers.read_text() == "3\tOther\n"


def test_a_plot_of_marked_pairs_is_refused_before_any_training(tmp_path, monkeypatch):
    (data := tmp_path / "pairs.txt").write_text(as_semeval(hunting_pairs()))
    monkeypatch.delattr("relrules.scoring.cross_validate")
    done = run("evaluate", data, "--cv", 2, "--plot", tmp_path / "curve.svg")
    assert (done.code, done.out) == (2, "")


@pytest.mark.parametrize(
    "options", ["--precision 0.9", "--answers a.txt --model m", "--answers a.txt --plot p.png"]
)
def test_an_option_that_would_have_no_effect_is_a_wrong_call(options):
    assert run("evaluate", "pairs.txt", *options.split()).code == 2
