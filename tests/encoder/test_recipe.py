import shutil
import subprocess
import sys

import pytest

import relrules
from relrules.errors import RelrulesError
from relrules.recipes.reading import load_recipe
from relrules.recipes.schema import Encoding
from tests.support import as_semeval, hunting_pairs, run

UNSEEN = hunting_pairs(60)[40:]
SENTENCE = "The <e1>owl</e1> hunts the <e2>frog</e2>."


@pytest.fixture
def data(tmp_path):
    (tmp_path / "pairs.txt").write_text(as_semeval(hunting_pairs()))
    return tmp_path / "pairs.txt"


def test_rules_and_the_fallback_both_answer(trained):
    for only in ("rules", "fallback"):
        results = trained.classify(UNSEEN, only=only)
        assert [result.label for result in results] == [pair.label for pair in UNSEEN]


def test_an_explanation_gives_the_encoder_its_share(trained):
    reasons = trained.explain(SENTENCE, only="fallback").decisions[0].reasons
    assert [own.weight > 0 for own in reasons if own.reading == "the encoder's vectors"] == [True]


def test_without_the_extra_rules_and_extraction_still_run(trained, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    model = relrules.load(trained.folder)
    assert model.classify(SENTENCE, only="rules")[0].label == "Preys-On(e1,e2)"
    assert [result.relation for result in model.extract("The owl hunts the frog.")] == ["Preys-On"]
    with pytest.raises(RelrulesError, match=r"pip install 'relrules\[encoder\]'"):
        model.classify(SENTENCE, only="fallback")


def test_training_without_the_extra_says_how_to_get_it(data, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    done = run("train", data, "--recipe", "encoder", "-o", tmp_path / "model")
    assert (done.code, "relrules[encoder]" in done.err) == (1, True)
    assert not (tmp_path / "model").exists()


def test_the_default_recipe_does_not_import_pytorch():
    code = "import sys, relrules.training.api; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_model_whose_encoder_has_changed_says_so(data, copy, tmp_path):
    model = tmp_path / "model"
    assert run("train", data, "--recipe", "encoder", "--encoder", copy, "-o", model).code == 0
    assert run("evaluate", data, "--model", model, "--only", "fallback").code == 0
    weights = (copy / "model.safetensors").read_bytes()
    (copy / "model.safetensors").write_bytes(weights[:-4] + bytes([1] * 4))
    done = run("classify", data, "--model", model, "--only", "fallback")
    assert (done.code, "has changed since the model was trained" in done.err) == (1, True)


def test_damaged_weights_are_reported(trained, tmp_path):
    folder = shutil.copytree(trained.folder, tmp_path / "model")
    (folder / "rules" / "vectors.npz").write_bytes(b"PK")
    with pytest.raises(RelrulesError, match="missing or damaged"):
        relrules.load(folder).classify(SENTENCE)


def test_data_with_no_direction_and_no_unrelated_pair(tiny, tmp_path):
    pairs = hunting_pairs(no_relation="compared_with", directed=False)
    model = relrules.train(pairs, tmp_path, recipe="encoder", encoder=tiny, for_extraction=False)
    assert model.classify(SENTENCE, only="fallback")[0].label == "preys_on"


def test_an_encoder_needs_a_recipe_that_uses_one(data, tmp_path):
    done = run("train", data, "--encoder", tmp_path, "-o", tmp_path / "model")
    assert (done.code, "--recipe encoder" in done.err) == (1, True)


def test_the_shipped_recipe_states_the_defaults():
    assert load_recipe("encoder").encoder == Encoding()


def test_a_folder_is_looked_for_beside_the_recipe(tmp_path):
    (tmp_path / "bert").mkdir()
    (tmp_path / "own.yaml").write_text("pipeline: {}\nencoder: {model: bert}")
    assert load_recipe(tmp_path / "own.yaml").encoder.model == str(tmp_path / "bert")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pipeline: {}\nencoder: {from_depth: 1, to_depth: 0.5}", "lies above"),
        ("pipeline: {}\nencoder: {to_depth: 11}", "out of range"),
        ("pipeline: {}\nencoder: {marking: '[]'}", "holds {} once"),
        ("pipeline: {}\nencoder: {prompt: '{e1} {msk}'}", "did you mean '{mask}'"),
        ("steps: []\nencoder: {model: bert}", "goes with 'pipeline'"),
    ],
)
def test_slips_in_a_recipe_are_placed(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(RelrulesError, match=message) as caught:
        load_recipe(tmp_path / "own.yaml")
    assert caught.value.where.line == 2
