import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import relrules
from relrules import Document, Pair, Relation, RelrulesError, RelrulesWarning
from relrules.corpus import parser
from relrules.fallback import Fallback, hit_matrix
from relrules.scene import Scene
from relrules.training import fallbacks, pipeline
from relrules.training.rows import group_numbers
from tests.support import as_semeval, hunting_pairs, triples

UNSEEN = [
    "The <e1>lynx</e1> hunts the <e2>grouse</e2>.",
    "The <e1>gazelle</e1> was stalked by a <e2>lion</e2>.",
    "A <e1>lynx</e1> slept near the <e2>grouse</e2>.",
]


def labels(model, only=None):
    return [result.label for result in model.classify(UNSEEN, only=only)]


@pytest.mark.parametrize("only", [None, "rules", "fallback"])
def test_each_part_learns_a_new_relation_with_its_direction(hunting_model, only):
    assert labels(hunting_model, only) == ["Preys-On(e1,e2)", "Preys-On(e2,e1)", "Other"]


@pytest.mark.parametrize(("nothing", "option"), [("no_relation", None), ("NA", None), ("x", "x")])
def test_undirected_labels_and_any_name_for_no_relation(tmp_path, nothing, option):
    pairs = hunting_pairs(30, nothing, directed=False)
    model = relrules.train(pairs, tmp_path, no_relation=option)
    assert labels(model) == labels(model, "rules") == ["preys_on", "preys_on", nothing]


def test_a_trained_model_extracts_its_own_relation_and_no_shipped_one(hunting_model):
    text = "The lion hunts the zebra. A storm caused the flood. A lion slept near the zebra."
    assert triples(hunting_model.extract(text)) == {("Preys-On", "lion", "zebra")}


def test_tags_in_reverse_order_keep_their_meaning(hunting_model):
    (result,) = hunting_model.classify("The <e2>lynx</e2> hunts the <e1>grouse</e1>.")
    assert (result.label, result.e1.text) == ("Preys-On(e2,e1)", "grouse")


def test_saving_and_loading_changes_no_answer(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(
        pipeline, "as_fallback", lambda *a: made.append(fallbacks.as_fallback(*a)) or made[0]
    )
    model = relrules.train(hunting_pairs(), tmp_path, for_extraction=False)
    matcher = Scene.parse(hunting_pairs(100), model.parser(), {}).marked().matcher
    np.testing.assert_array_equal(model.fallback().scores(matcher), made[0].scores(matcher))


def test_every_column_is_the_pattern_that_it_prints(hunting_model):
    fallback = Fallback.read(hunting_model.folder / "rules" / "fallback.npz")
    matcher = Scene.parse(hunting_pairs(), hunting_model.parser(), {}).marked().matcher
    hits = hit_matrix(fallback.columns, matcher).toarray()
    for column in range(0, hits.shape[1], 7):
        assert matcher.holds(fallback.pattern(column)).tolist() == hits[:, column].tolist()


def test_same_bytes_whatever_the_hash_seed_and_the_order_of_files(tmp_path):
    (data := tmp_path / "pairs.txt").write_text(as_semeval(hunting_pairs()))
    cues = ["{id: hunts, match: 'arg1 hunt the arg2'}", "{id: near, match: 'e1 ... near ... e2'}"]
    written = []
    for seed, order in (("1", cues), ("2", cues[::-1])):
        (patterns := tmp_path / f"patterns{seed}").mkdir()
        for name, cue in zip("ab", order, strict=True):
            (patterns / f"{name}.yaml").write_text(f"patterns: [{cue}]")
        command = ["train", data, "-o", tmp_path / seed, "--patterns", patterns]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-m", "relrules", *command], env=environment, check=True)
        files = (tmp_path / seed / "rules").iterdir()
        written.append({f.name: f.read_bytes() for f in files if f.name != "model.json"})
    assert "fallback.npz" in written[0]
    assert written[0] == written[1]


def test_a_second_training_does_not_parse(hunting_model, tmp_path, monkeypatch):
    monkeypatch.setattr(parser, "load_pipeline", lambda *_: pytest.fail("parsed again"))
    relrules.train(hunting_pairs(), tmp_path)


def test_deleting_or_editing_a_rule_changes_the_next_answer(folder):
    path = folder / "rules" / "learned.yaml"
    text = path.read_text()
    path.write_text(text.replace("then: Preys-On", "then: Befriends"))
    with pytest.warns(RelrulesWarning, match="stale"):
        edited = relrules.load(folder).classify(UNSEEN[0], only="rules")[0]
    assert (edited.label, edited.confidence) == ("Befriends(e1,e2)", None)
    path.write_text(re.sub(r"(?s)\nrules:.*", "\nrules:\n", text))
    assert labels(relrules.load(folder), "rules") == ["Other"] * 3


def test_a_new_cue_answers_with_no_retraining(folder, hunting_model):
    cue = "patterns: [{id: naps, match: 'arg1 sleep near the arg2', relation: Neighbour}]"
    (folder / "patterns" / "mine.yaml").write_text(cue)
    model = relrules.load(folder)
    (marked,), (found,) = model.classify(UNSEEN[2]), model.extract("A lynx slept near the grouse.")
    for result in (marked, found):
        assert (result.label, result.decided_by) == ("Neighbour(e1,e2)", "naps")
        assert result.confidence is None
        assert result.model != hunting_model.hash


def test_a_veto_cue_silences_rules_and_fallback(folder):
    cue = "patterns: [{id: no-lynx, match: 'e1[lynx | lion]', relation: Other}]"
    (folder / "patterns" / "mine.yaml").write_text(cue)
    model = relrules.load(folder)
    assert labels(model)[0] == "Other"
    assert model.extract("The lion hunts the zebra.") == []


def test_a_failed_training_leaves_the_earlier_model(folder, monkeypatch):
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    write_bytes = type(folder).write_bytes

    def until_full(path, content):
        if content.startswith(b"PK"):
            raise OSError(28, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(type(folder), "write_bytes", until_full)
    with pytest.raises(OSError, match="No space"):
        relrules.train(hunting_pairs(32, "NA"), folder)
    assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before


def test_a_damaged_fallback_is_named_and_the_rules_still_work(folder):
    path = folder / "rules" / "fallback.npz"
    path.write_bytes(path.read_bytes()[:200])
    model = relrules.load(folder)
    assert labels(model, "rules")[0] == "Preys-On(e1,e2)"
    with pytest.raises(RelrulesError, match=r"fallback\.npz: the fallback is missing or damaged"):
        labels(model)


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([], "nothing to tell apart"),
        (hunting_pairs()[2::4], "nothing to tell apart"),
        ([*hunting_pairs(), Pair.marked(UNSEEN[0])], "has no label"),
        ([*hunting_pairs(), Pair.marked(UNSEEN[0], "Preys-On")], "no direction here"),
    ],
)
def test_unusable_data_is_refused(tmp_path, pairs, message):
    with pytest.raises(RelrulesError, match=message):
        relrules.train(pairs, tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("running_text", "message"),
    [
        (hunting_pairs(4), "must be annotated documents"),
        ([Document("1", "The lion hunts the zebra.")], "lists no relations"),
    ],
)
def test_running_text_must_be_annotated_documents(tmp_path, running_text, message):
    with pytest.raises(RelrulesError, match=message):
        relrules.train(hunting_pairs(), tmp_path, running_text=running_text)


def test_running_text_teaches_a_relation_that_has_no_direction(tmp_path):
    def annotated(pair):
        relations = [Relation(pair.label, pair.e1, pair.e2)] * (pair.label != "Other")
        return Document(pair.id, pair.text.replace("hunts", "grabs"), relations=relations)

    pairs = hunting_pairs(directed=False)
    model = relrules.train(pairs, tmp_path, running_text=[*map(annotated, pairs)])
    assert [r.label for r in model.extract("The lion grabs the zebra.")] == ["preys_on"]


def test_a_file_in_the_folders_place_is_refused_before_any_training(tmp_path):
    (path := tmp_path / "pairs.txt").touch()
    with pytest.raises(RelrulesError, match="a model is a folder"):
        relrules.train(hunting_pairs(), path)


def test_conflicting_duplicates_are_warned_of(tmp_path):
    pairs = hunting_pairs()
    with pytest.warns(RelrulesWarning, match="different labels"):
        relrules.train([*pairs, replace(pairs[0], label="Other")], tmp_path, for_extraction=False)


def test_groups_join_through_shared_names_and_texts():
    a, b, c, d = hunting_pairs(4)
    numbers = group_numbers([replace(a, group="x"), replace(b, group="x"), b, c, d]).tolist()
    assert numbers == [0, 0, 0, 1, 2]


def test_evaluating_on_training_text_is_warned_of(hunting_model):
    with pytest.warns(RelrulesWarning, match="40 of these 44"):
        relrules.evaluate(hunting_pairs(44), hunting_model)


def test_cross_validation_scores_each_pair_with_a_model_that_never_saw_it():
    pairs = hunting_pairs()
    # Labels that follow nothing in the sentence can only be learned by heart.
    chance = np.random.default_rng(0).permutation([pair.label for pair in pairs])
    shuffled = [replace(pair, label=str(label)) for pair, label in zip(pairs, chance, strict=True)]
    sound, unsound = (relrules.cross_validate(own, 2) for own in (pairs, shuffled))
    assert sorted(int(result.id) for result in sound.results) == [*range(1, 41)]
    assert sound.scores.macro.f1 == 1
    assert unsound.scores.macro.f1 < 0.6


def test_parsing_in_parts_changes_nothing(hunting_model, tmp_path, monkeypatch):
    monkeypatch.setattr("relrules.corpus.annotate._SOURCES_AT_ONCE", 150)
    assert relrules.train(hunting_pairs(), tmp_path).hash == hunting_model.hash
