"""Recipes trained on small data, and used as any other model is."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import relrules
from relrules import Pair, RelrulesError
from relrules.evaluation.baselines import question_baselines
from relrules.recipes.storage import read_step
from tests.support import HUNTERS, PREY, as_semeval, hunting_pairs, run, triples

UNSEEN = [
    "The <e1>lynx</e1> hunts the <e2>grouse</e2>.",
    "The <e1>grouse</e1> was stalked by a hungry <e2>lynx</e2>.",
    "A <e1>lynx</e1> slept near the <e2>grouse</e2>.",
]
WANTED = ["Preys-On(e1,e2)", "Preys-On(e2,e1)", "Other"]


def labels(model, pairs=UNSEEN, **options):
    return [result.label for result in model.classify(pairs, **options)]


def questions():
    """Does the first noun prey on the second? Only the nouns tell."""
    return [
        replace(Pair.marked(f"The <e1>{a}</e1> met the <e2>{b}</e2>.", truth), query="Eats(e1,e2)")
        for hunter, prey in zip(HUNTERS, PREY, strict=True)
        for a, b, truth in ((hunter, prey, "true"), (prey, hunter, "false"))
    ]


@pytest.fixture(scope="module")
def unitn(tmp_path_factory):
    return relrules.train(hunting_pairs(), tmp_path_factory.mktemp("unitn"), recipe="unitn")


@pytest.fixture(scope="module")
def ecnu(tmp_path_factory):
    return relrules.train(hunting_pairs(), tmp_path_factory.mktemp("ecnu"), recipe="ecnu:sr-7")


@pytest.fixture
def own_recipe(tmp_path):
    def write(*steps, head=""):
        (path := tmp_path / "mine.yaml").write_text(
            f"{head}\nfolds: 3\nsteps:\n" + "".join(f"  - {{{step}}}\n" for step in steps)
        )
        return path

    return write


@pytest.mark.parametrize("name", ["unitn", "ecnu"])
def test_a_paper_classifies_and_extracts(request, name):
    model = request.getfixturevalue(name)
    assert labels(model) == WANTED
    assert triples(model.extract("The owl hunts the hare.")) == {("Preys-On", "owl", "hare")}


def test_trees_pass_their_estimates_on(tmp_path):
    assert labels(relrules.train(hunting_pairs(), tmp_path, recipe="unitn:tree")) == WANTED


def test_unitn_answers_by_named_rules_and_has_no_fallback(unitn):
    assert {r.decided_by for r in unitn.classify(UNSEEN[:2])} <= {
        r.id for r in unitn.rule_list.rules
    }
    with pytest.raises(RelrulesError, match="all rules"):
        unitn.classify(UNSEEN, only="fallback")


def test_an_edit_of_an_earlier_steps_rules_takes_effect(tmp_path, own_recipe):
    recipe = own_recipe(
        "id: way, predicts: direction, learner: ripper, features: word-between",
        "id: last, learner: tree, features: way",
    )
    before = relrules.train(hunting_pairs(), tmp_path / "model", recipe=recipe)
    assert labels(before) == WANTED
    path = before.folder / "rules/steps/way.yaml"
    path.write_text("rules:\n  - {id: all, if: 'e1 ... e2', then: e2-e1}\n")
    after = relrules.load(before.folder)
    assert labels(after) == ["Preys-On(e2,e1)"] * 3
    assert after.hash != before.hash
    path.write_text("rules:\n  - {id: loop, if: 'estimate(way, none)', then: e2-e1}\n")
    with pytest.raises(RelrulesError, match="not an earlier step"):
        labels(relrules.load(before.folder))


def test_estimates_are_passed_on_out_of_fold(tmp_path, own_recipe):
    """The first step can only memorise, so its estimates must be worth nothing to the second."""
    random, pairs = np.random.default_rng(0), []
    for number in range(40):
        label = random.choice(["Near", "Other"])
        for verb in ("saw", "met"):
            pair = Pair.marked(f"The <e1>w{number}x</e1> {verb} the <e2>cat</e2>.", label)
            pairs.append(replace(pair, group=str(number)))
    recipe = own_recipe(
        "id: memory, learner: multi-way-svm, features: argument-lemma",
        "id: last, learner: tree, features: memory",
    )
    model = relrules.train(pairs, tmp_path / "model", recipe=recipe)
    assert model.manifest.steps[-1]["accuracy"] < 75


def test_the_head_can_be_the_last_noun(tmp_path, own_recipe):
    frame = "We saw <e1>{} of {}</e1> near the <e2>barn</e2>."
    kinds = {"geese": "Near", "stones": "Other"}
    pairs = [Pair.marked(frame.format(a, b), kinds[b]) for a in ("rows", "lines") for b in kinds]
    recipe = own_recipe("id: a, learner: tree, features: argument-lemma", head="heads: last-noun")
    model = relrules.train(pairs, tmp_path / "model", recipe=recipe)
    assert labels(model, [frame.format("groups", b) for b in kinds]) == ["Near", "Other"]


@pytest.mark.parametrize("learner", ["ripper", "tree", "multi-way-svm", "binary-svms"])
def test_each_learner_takes_data_with_no_direction_or_no_negatives(tmp_path, own_recipe, learner):
    names = ["hunts", "is-hunted", "rests", "rests"]
    pairs = [replace(pair, label=names[i % 4]) for i, pair in enumerate(hunting_pairs())]
    recipe = own_recipe(f"id: a, learner: {learner}, features: word-between")
    assert labels(relrules.train(pairs, tmp_path / "model", recipe=recipe)) == names[:3]


def test_srd_answers_questions_from_its_corpus(tmp_path, wildlife):
    model = relrules.train(questions(), tmp_path, recipe="srd", corpus=wildlife)
    turned = [replace(pair, query="Eats(e2,e1)") for pair in questions()[2:4]]
    assert labels(model, turned) == ["false", "true"]
    step = read_step(tmp_path / "rules/steps/model-1.npz")
    fillers = {row[0] for own in step.fillers for row in own}
    assert {"chase", "animal.n.01", "chordate.n.01"} <= fillers  # the last is in layer 8
    assert "vertebrate.n.01" not in fillers
    with pytest.raises(RelrulesError, match="no index here"):
        labels(relrules.load(tmp_path, corpus=tmp_path / "moved"), turned)


def test_srd_without_an_index_writes_nothing(tmp_path):
    with pytest.raises(RelrulesError, match="--corpus"):
        relrules.train(questions(), tmp_path / "model", recipe="srd")
    assert not (tmp_path / "model").exists()


def test_a_misspelt_cue_is_placed_in_the_recipe(tmp_path, own_recipe):
    recipe = own_recipe("id: a, learner: tree, features: word-betwen")
    with pytest.raises(RelrulesError, match=r"(?s)mine.yaml:4.*did you mean 'word-between'"):
        relrules.train(hunting_pairs(), tmp_path / "model", recipe=recipe)


@pytest.mark.parametrize("content", [None, b"", b"PK\3\4 cut short"])
def test_a_damaged_step_is_reported(ecnu, tmp_path, content):
    path = shutil.copytree(ecnu.folder, tmp_path / "model") / "rules/steps/sr-4.npz"
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(RelrulesError, match="missing or damaged"):
        labels(relrules.load(tmp_path / "model"))


def test_a_background_teaches_words_that_the_training_pairs_lack(tmp_path):
    def frames(verbs, label):
        text = "The <e1>{}</e1> {} the <e2>{}</e2>."
        return [Pair.marked(text.format(a, v, b), label) for v in verbs for a, b in animals]

    animals = [*zip(HUNTERS, PREY, strict=True)]
    related, unrelated = WANTED[0], "Other"
    own = frames(["hunts"], related) + frames(["likes"], unrelated)
    background = own + frames(["stalks"], related) + frames(["resembles"], "Like(e1,e2)")
    model = relrules.train(own, tmp_path, background=background, for_extraction=False)
    new = [UNSEEN[0].replace("hunts", verb) for verb in ("stalks", "resembles")]
    assert labels(model, new, only="fallback") == [related, unrelated]
    assert model.manifest.training_pairs == len(own)


def test_a_learning_curve_is_a_table_and_a_plot(tmp_path, own_recipe):
    (data := tmp_path / "pairs.txt").write_text(as_semeval(hunting_pairs()))
    recipe = own_recipe("id: a, learner: tree, features: word-between")
    options = "--recipe", recipe, "--cv", 2, "--curve", "500,8", "--plot", tmp_path / "curve.svg"
    done = run("evaluate", data, *options)
    assert [row["examples"] for row in done.rows] == [8, 20]
    assert done.rows[0]["f1"] < done.rows[1]["f1"] == 100
    assert "training examples" in (tmp_path / "curve.svg").read_text()


@pytest.mark.parametrize(
    "options", ["--curve 10", "--cv 2 --curve ten", "--train x", "--recipe ecnu"]
)
def test_options_that_do_not_go_together_are_a_wrong_call(options):
    assert run("evaluate", "pairs.txt", *options.split()).code == 2


def test_the_majority_baseline_follows_each_relations_own_majority():
    scores = question_baselines([*"AAAABBBB"], [True, True, True, False, True, False, False, False])
    assert scores["majority"] == {"precision": 87.5, "recall": 50, "f1": 42.86, "accuracy": 75}
