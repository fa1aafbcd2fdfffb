import pytest

import relrules
from relrules import Document, Pair, Relation, RelrulesError
from relrules.authoring.comparing import compare, edits
from relrules.authoring.coverage import entry_figures
from relrules.authoring.dataset import Dataset
from relrules.authoring.outcome import changes
from relrules.authoring.suggesting import suggest_cues
from relrules.fallback import Fallback
from relrules.scene import Scene
from tests.support import as_semeval, hunting_pairs, run

HUNTS = "id: hunts, match: 'arg1 hunt the arg2', relation: Preys-On"
STALKED = "id: stalked, match: 'arg2 ... stalked by ... arg1', relation: Preys-On"
ANY_THE = "id: the, match: 'e1 ... the e2', relation: 'Preys-On(e2,e1)', priority: -1"


def document(text, *relations, sure=True):
    def span(word):
        return text.index(word), text.index(word) + len(word)

    listed = [Relation("Preys-On", span(a), span(b), sure) for a, b in relations]
    return Document(text[:12], text, relations=listed)


DOCUMENTS = [
    document("The owl hunts the vole. The fox slept near the barn.", ("owl", "vole")),
    document("The trout was stalked by an otter.", ("otter", "trout")),
    document("A tourist hunted the bargain."),
    document("The cat hunts the toy.", ("cat", "toy"), sure=False),
    document("A hawk came. It took a sparrow.", ("hawk", "sparrow")),
]


@pytest.mark.filterwarnings("ignore:the model was trained on")
@pytest.mark.parametrize("examples", [hunting_pairs(12), DOCUMENTS], ids=["pairs", "documents"])
def test_scores_are_those_of_evaluate(examples, cues, trained):
    data = Dataset(examples)
    for model in (trained, cues(HUNTS), cues(HUNTS, ANY_THE), cues(STALKED)):
        assert data.run(model).scores == relrules.evaluate(examples, model).scores


def test_an_edit_is_scored_without_parsing_or_the_fallback(trained, monkeypatch):
    data = Dataset(hunting_pairs())
    before = data.run(trained)
    monkeypatch.delattr(Scene, "parse")
    monkeypatch.delattr(Fallback, "scores")
    draft = "patterns: [{id: naps, match: 'arg1 slept ... arg2', relation: Preys-On}]"
    fixed, broken, _ = changes(before, data.run(trained.edited({"new.yaml": draft})))
    assert (len(fixed), len(broken)) == (0, 10)
    assert broken[0].case.marked == "A <e1>owl</e1> slept near the <e2>vole</e2>."


def test_an_edited_class_reaches_the_cues_that_use_it(patterns):
    text = "classes: {verb: [hunt]}\npatterns: [{id: a, match: 'arg1 @verb ... arg2', relation: R}]"
    model, data = relrules.load(patterns=patterns(text)), Dataset(hunting_pairs(8))
    edited = model.edited({"cues.yaml": text.replace("[hunt]", "[hunt, slept]")})
    assert [entry_figures(data.run(own))[0].hits for own in (model, edited, model)] == [2, 4, 2]


def test_coverage_precision_overlap_and_conflicts(cues):
    model = cues(HUNTS, ANY_THE, "id: by, match: 'arg2 ... by ... arg1'")
    rows = {f.entry.id: f.to_dict() for f in entry_figures(Dataset(hunting_pairs(8)).run(model))}
    counts = ("label", "hits", "coverage", "precision", "decides", "overlaps", "conflicts", "rival")
    assert {id: [row[name] for name in counts] for id, row in rows.items()} == {
        "hunts": ["Preys-On", 2, 2 / 8, 1, 2, 2, 2, "the"],
        "the": ["Preys-On(e2,e1)", 6, 6 / 8, 0, 4, 2, 2, "hunts"],
        "by": ["Preys-On", 2, 2 / 8, 1, 0, 0, 0, None],
    }


def test_confusions_of_documents_include_what_was_never_a_candidate(cues):
    outcome = Dataset(DOCUMENTS).run(cues(HUNTS))
    cells = {key: [outcome.case(i).marked for i in own] for key, own in outcome.confusion().items()}
    assert cells == {
        ("Other", "Preys-On(e1,e2)"): ["A <e1>tourist</e1> hunted the <e2>bargain</e2>."],
        ("Preys-On(e1,e2)", "Other"): ["A <e1>hawk</e1> came. It took a <e2>sparrow</e2>."],
        ("Preys-On(e1,e2)", "Preys-On(e1,e2)"): ["The <e1>owl</e1> hunts the <e2>vole</e2>."],
        ("Preys-On(e2,e1)", "Other"): ["The <e1>trout</e1> was stalked by an <e2>otter</e2>."],
    }


def test_changes_in_documents_count_false_results_too(cues):
    found = compare(Dataset(DOCUMENTS), cues(HUNTS), cues(STALKED, folder="other"))
    fixed, broken, _ = ([change.case.text for change in own] for own in found.changes)
    assert fixed == ["The trout was stalked by an otter.", "A tourist hunted the bargain."]
    assert broken == ["The owl hunts the vole."]


@pytest.mark.parametrize("examples", [[], [*hunting_pairs(1), *DOCUMENTS], [Document("1", "Hi.")]])
def test_unusable_data_is_refused(examples):
    with pytest.raises(RelrulesError):
        Dataset(examples)


def test_the_interval_holds_the_gain_and_is_paired(cues):
    data, one, both = Dataset(hunting_pairs()), cues(HUNTS), cues(HUNTS, STALKED, folder="both")
    found = compare(data, one, both)
    assert found.gain == pytest.approx(1 - 2 / 3)
    assert 0.1 < found.interval[0] < found.gain < found.interval[1] < 0.65
    assert compare(data, one, one).interval == (0, 0)


def test_copies_of_a_sentence_do_not_narrow_the_interval(cues):
    models = cues(HUNTS), cues(HUNTS, STALKED, folder="both")
    once, often = (compare(Dataset(hunting_pairs(16) * k), *models).interval for k in (1, 5))
    assert once == often


def test_rules_are_compared_by_their_conditions(trained, folder):
    path = folder / "rules" / "learned.yaml"
    path.write_text(path.read_text().replace("preys-on-0", "rule-").replace("hunt", "chase"))
    found = edits(trained, relrules.load(folder))
    assert [(edit.change, "chase" in edit.text) for edit in found] == [
        ("added", True),
        ("gone", False),
    ]


def test_diff_reports_cues_pairs_and_the_score(cues, tmp_path):
    (data := tmp_path / "data.txt").write_text(as_semeval(hunting_pairs(8)))
    old, new = cues(HUNTS).library.path, cues(HUNTS, STALKED, folder="both").library.path
    rows = run("diff", old, new, data).rows
    assert [row["change"] for row in rows] == ["added", "fixed", "fixed", "total"]
    assert rows[-1]["gain"] == 33.33
    assert "2 pairs fixed" in run("diff", old, new, data, "-f", "table").out


def test_suggestions_paste_pass_check_and_do_what_they_say(cues, tmp_path):
    (data := tmp_path / "data.txt").write_text(as_semeval(hunting_pairs()))
    folder = cues(HUNTS, ANY_THE).library.path
    done = run("suggest", data, "-p", folder, "-o", folder / "suggested.yaml")
    assert "to 100.0" in done.err
    assert relrules.evaluate(data, relrules.load(patterns=folder)).scores.macro.f1 == 1
    assert run("check", folder, "--strict").code == 0
    assert run("suggest", data, "-p", folder, "-o", folder / "cues.yaml").code == 2


def test_a_suggestion_outranks_the_cue_that_errs(cues):
    wrong = "id: a, match: 'arg2 hunt ... arg1', relation: Preys-On"
    [found] = suggest_cues(Dataset(hunting_pairs()), cues(wrong, STALKED))
    assert (len(found.fixed), found.broken) == (10, [])
    assert "priority: 1" in found.yaml


def test_nothing_is_suggested_for_a_lone_error(cues):
    odd = Pair.marked("The <e1>pike</e1> gulped the <e2>roach</e2>.", "Preys-On(e1,e2)")
    assert suggest_cues(Dataset([*hunting_pairs(), odd]), cues(HUNTS, STALKED)) == []


def test_patterns_without_any_cue_get_no_suggestion(patterns):
    folder = patterns("types: {noun: '[pos=NOUN]'}")
    (folder / "builtin").mkdir()
    assert suggest_cues(Dataset(hunting_pairs()), relrules.load(patterns=folder)) == []


def test_a_cue_with_no_direction_is_judged_in_documents_as_it_is_scored(cues):
    data = Dataset([document("The owl hunts the vole.", ("owl", "vole"))])
    outcome = data.run(cues("id: hunts, match: 'e1 hunt the e2', relation: Preys-On"))
    [figures] = entry_figures(outcome, [c for c in outcome.model.library.cues if c.id == "hunts"])
    assert figures.precision == outcome.scores.macro.precision == 1


def test_an_edit_of_patterns_keeps_the_drafts_of_rules(trained):
    without_rules = trained.edited(rule_drafts={"learned.yaml": "rules: []"})
    assert trained.rule_list.rules
    assert not without_rules.edited({"new.yaml": "classes: {bird: [owl]}"}).rule_list.rules
