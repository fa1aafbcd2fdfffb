import warnings
from dataclasses import replace

import pytest
import yaml

import relrules
from relrules import Corpus, Document, RelrulesError, RelrulesWarning
from relrules.authoring.checking import check
from relrules.mining.api import as_yaml
from relrules.mining.cues import MinedCue
from relrules.mining.gathering import Survey, sampled
from relrules.mining.sightings import Sightings
from relrules.mining.source import PatternSource
from relrules.mining.templates import template_shapes
from tests.mining.texts import ERRANDS, HUNTS, filled
from tests.support import HUNTERS, PREY, hunting_pairs, triples

pytestmark = pytest.mark.filterwarnings("ignore:the evidence is thin")


def having(cues, word):
    return [cue for cue in cues if word in cue.pattern]


def documents(sentences):
    return [Document(str(number), text) for number, text in enumerate(sentences)]


def extracted(cues, text, folder):
    (folder / "mined.yaml").write_text(as_yaml(cues), encoding="utf-8")
    return triples(relrules.load(patterns=folder / "mined.yaml").extract(text, min_confidence=0))


def test_seed_cues_find_other_wordings_in_the_right_direction(wildlife, seeds, tmp_path):
    cues = relrules.mine(wildlife, patterns=seeds)
    text = "The lynx devoured a mole. The moth was the prey of the bat. The toad inhabits the pond."
    assert extracted(cues, text, tmp_path) == {
        ("Preys-On", "lynx", "mole"),
        ("Preys-On", "bat", "moth"),
        ("Lives-In", "toad", "pond"),
    }
    assert [cue.precision for cue in cues] == sorted((cue.precision for cue in cues), reverse=True)


def test_frequency_counts_for_nothing_and_the_users_cues_are_left_out(wildlife, seeds):
    cues = relrules.mine(wildlife, patterns=seeds)
    assert [w for w in ("startle", "borrow", "sell", "hunt", "live") if having(cues, w)] == []


def test_near_duplicates_become_one_cue_with_its_counts(wildlife, seeds):
    (cue,) = having(relrules.mine(wildlife, patterns=seeds), "devour")
    assert (cue.support, cue.new_pairs, cue.known_pairs, cue.thin) == (6, 6, 6, False)
    assert any('"devoured"' in other for other in cue.merged)
    assert wildlife.count(cue.pattern) == 6


def test_the_file_passes_check_alone_and_beside_the_seeds(wildlife, seeds):
    cues = relrules.mine(wildlife, patterns=seeds)
    assert all(cue.examples for cue in cues)
    (mined := seeds.parent / "mined.yaml").write_text(as_yaml(cues), encoding="utf-8")
    assert check(mined).findings == []
    mined.rename(seeds / "mined.yaml")
    assert check(seeds).findings == []
    again = relrules.mine(wildlife, patterns=seeds)
    assert {cue.pattern for cue in again}.isdisjoint(cue.pattern for cue in cues)


def test_an_id_that_is_taken_is_not_used(wildlife, seeds):
    (seeds / "more.yaml").write_text("classes: {mined-preys-on-devour: [gulp]}")
    (cue,) = having(relrules.mine(wildlife, patterns=seeds), "devour")
    assert cue.id == "mined-preys-on-devour-2"


def test_one_relation_can_be_chosen(wildlife, seeds):
    cues = relrules.mine(wildlife, patterns=seeds, relation="Preys-On", top=1)
    assert [cue.relation for cue in cues] == ["Preys-On"]


def test_a_relation_without_direction_stays_so(wildlife, tmp_path):
    cues = relrules.mine(wildlife, cues="e1 hunt the e2", relation="meets")
    (tmp_path / "mined.yaml").write_text(as_yaml(cues), encoding="utf-8")
    pairs = ["A <e1>lynx</e1> devoured a <e2>mole</e2>."]
    assert relrules.load(patterns=tmp_path).classify(pairs)[0].label == "meets"


def test_seed_pairs_are_found_in_any_inflection_and_case(wildlife):
    pairs = [(hunter.upper(), prey) for hunter, prey in HUNTS[:6]]
    cues = relrules.mine(wildlife, pairs=pairs, relation="eats", rounds=1)
    assert [(cue.relation, cue.known_pairs) for cue in having(cues, "hunt")] == [("eats", 6)]
    plural = documents(["Owls eat voles.", "Red foxes eat rabbits.", *ERRANDS[:9]])
    assert (
        relrules.mine(plural, pairs=[("owl", "vole"), ("red fox", "rabbits")])[0].known_pairs == 2
    )


def test_a_later_round_reaches_a_cue_that_shares_no_pair_with_the_seeds():
    text = documents(
        [
            *filled("The {} hunted the {}.", HUNTERS, PREY),
            *filled("The {} devoured the {}.", HUNTERS[4:], PREY[4:]),
            *ERRANDS,
        ]
    )
    assert not having(relrules.mine(text, pairs=HUNTS[:3], rounds=1), "devour")
    cues = relrules.mine(text, pairs=HUNTS[:3], rounds=8)
    assert [cue.round for cue in having(cues, "devour")] == [2]
    assert len(cues) == 2  # and six more rounds do not drift to the errands


def test_labels_measure_precision(wildlife):
    cues = relrules.mine(wildlife, labelled=hunting_pairs(40))
    assert [cue.labelled for cue in having(cues, "stalk")] == [(10, 10)]
    assert having(cues, "devour")  # which only the corpus has
    assert not having(cues, "near") + having(cues, "than")


def test_labelled_pairs_of_one_relation_are_seed_pairs(wildlife):
    positive = [pair for pair in hunting_pairs(40) if pair.label != "Other"]
    (cue,) = having(relrules.mine(wildlife, labelled=positive), "devour")
    assert (cue.relation, cue.labelled) == ("Preys-On", None)


def test_the_labels_of_a_marked_corpus_are_not_read(seeds):
    pairs = hunting_pairs(40)
    cues = relrules.mine(pairs, patterns=seeds)
    assert having(cues, "stalk")
    assert relrules.mine([replace(p, label="Other") for p in pairs], patterns=seeds) == cues


def test_wordnet_finds_phrases_that_no_template_names(tmp_path):
    kinds = ["birds", "fruit", "tools", "vehicles", "insects", "trees"]
    members = ["sparrows", "apples", "hammers", "trucks", "beetles", "pines"]
    text = [
        *filled("We saw {} such as {}.", kinds, members),
        *filled("We saw {} and other {}.", members, kinds),
        *filled("We saw {} and {}.", members, members, shift=1),
        *filled("We saw {} and {}.", kinds, kinds, shift=1),
        *filled("We saw {} near {}.", members, kinds, shift=1),
        *ERRANDS,
    ]
    cues = relrules.mine(documents(text), wordnet="hypernym")
    assert {cue.pattern for cue in cues} == {
        'arg2 @lead-up* "such as" @premodifier* arg1',
        'arg1 @lead-up* "and other" @premodifier* arg2',
    }
    assert "such" not in repr(template_shapes())
    found = extracted(cues, "They sell zinc and other metals.", tmp_path)
    assert found == {("kind-of", "zinc", "metals")}


def test_a_cue_for_compounds_extracts_from_them(tmp_path):
    wholes, parts = ["car", "table", "bottle", "shirt"], ["door", "leg", "cap", "collar"]
    text = documents([*filled("She cleaned the {} {}.", wholes, parts), *ERRANDS])
    cues = relrules.mine(text, pairs=zip(parts, wholes, strict=True), relation="part", rounds=1)
    assert extracted(cues, "He fixed the bicycle chain.", tmp_path) == {
        ("part", "chain", "bicycle")
    }


def test_a_signature_keeps_other_types_out(wildlife, seeds):
    types = {"types": {"hunter": HUNTERS, "prey": PREY}, "signatures": ["Preys-On(hunter, prey)"]}
    (seeds / "types.yaml").write_text(yaml.safe_dump(types))
    cues = relrules.mine(wildlife, patterns=seeds, relation="Preys-On", min_precision=0)
    assert [cue.support for cue in cues] == [6, 6]


def test_thin_evidence_is_warned_of(wildlife):
    with pytest.warns(RelrulesWarning, match=r"thin.*eats \(2\)"):
        cues = relrules.mine(wildlife, pairs=HUNTS[1:3], relation="eats", rounds=1)
    assert cues
    assert all(cue.thin and "# thin evidence" in cue.yaml for cue in cues)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "no evidence to mine with"),
        ({"pairs": []}, "no seed pairs"),
        ({"pairs": ["owl"]}, "as a pair of nouns"),
        ({"pairs": [("comet", "teapot")]}, "fits no pair"),
        ({"pairs": HUNTS, "wordnet": "part"}, "only one of"),
        ({"pairs": HUNTS, "top": 0}, "1 or more"),
        ({"pairs": HUNTS, "relation": "eats(e1"}, "cannot read the label"),
        ({"wordnet": "parts"}, "did you mean 'part'"),
        ({"cues": "arg1 [lema=x] arg2"}, "pattern:1:7"),
        ({"labelled": hunting_pairs(8), "relation": "PreysOn"}, "did you mean 'Preys-On'"),
    ],
)
def test_a_bad_request_is_explained(wildlife, settings, message):
    with pytest.raises(RelrulesError, match=message):
        relrules.mine(wildlife, **settings)


@pytest.mark.parametrize("text", [[], [""], ["Go away!"]])
def test_a_corpus_without_pairs_is_explained(text):
    with pytest.raises(RelrulesError, match="no pair of nouns"):
        relrules.mine(documents(text), wordnet="part")


@pytest.mark.parametrize("evidence", [{"pairs": HUNTS}, {"cues": "arg1 hunt the arg2"}])
def test_one_sentence_gives_an_empty_file_that_loads(evidence, tmp_path):
    cues = relrules.mine(documents(["The owl hunted the vole."]), **evidence)
    assert extracted(cues, "The owl hunted the vole.", tmp_path) == set()


@pytest.mark.parametrize("text", ["it's: # no", "a\x1b[31m\x85b\u2028c\uffff", '"\\\n- id: x'])
def test_corpus_text_stays_text_in_yaml(text):
    counts = {"precision": 0.5, "support": 2, "new_pairs": 2, "known_pairs": 1}
    cue = MinedCue(id="a", relation="no", pattern=text, examples=[text], merged=[text], **counts)
    (entry,) = yaml.safe_load(as_yaml([replace(cue, seen_in=text)]))["patterns"]
    assert (entry["match"], entry["examples"], entry["relation"]) == (text, [text], "no")


def test_a_sentence_that_holds_a_tag_is_no_example():
    text = [*(f"The {a} devoured the {b} (see <e1>)." for a, b in HUNTS), *ERRANDS]
    cues = relrules.mine(documents(text), pairs=HUNTS[:4], rounds=1)
    assert [cue.example for cue in having(cues, "devour")] == [None]


def test_a_large_corpus_is_sampled_by_pair_and_keeps_the_evidence(wildlife, seeds):
    (whole,) = wildlife.map(
        Survey(PatternSource.of(seeds, None), ("Lives-In", "Preys-On")).of_shard
    )
    is_claimed = whole.answered
    with warnings.catch_warnings(action="error"):
        assert sampled([whole]) == [whole]
    with pytest.warns(RelrulesWarning, match="the corpus is large"):
        parts = sampled([whole, whole[~is_claimed]], limit=80)
    kept = Sightings.joined(parts)
    assert kept.answered.sum() == is_claimed.sum() > 0
    assert 0 < (~kept.answered).sum() == 2 * len(parts[1]) <= 80


def test_the_answer_is_the_same_from_files_and_on_dask(wildlife, seeds, tmp_path):
    distributed = pytest.importorskip("distributed")
    local = relrules.mine(wildlife, patterns=seeds)
    assert relrules.mine(wildlife.path.with_name("notes.txt"), patterns=seeds) == local
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster:
        remote = Corpus.open(wildlife.path, scheduler=cluster.scheduler_address)
        assert relrules.mine(remote, patterns=seeds) == local
