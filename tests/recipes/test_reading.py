import pytest

from relrules import RelrulesError
from relrules.recipes import schema as s
from relrules.recipes.features import cues_of
from relrules.recipes.reading import load_recipe, shipped_recipes
from relrules.rulebook.library import Library

STEP = "steps:\n  - {id: a, learner: tree, features: [x]}\n"


@pytest.mark.parametrize(
    ("text", "line", "message", "hint"),
    [
        ("pipeline: {cots: 1}", 1, "unknown key 'cots'", "'cost'"),
        ("pipeline:\n  precision: 90", 2, "out of range", "between 0 and 1"),
        ("pipeline:\n  cost: nan", 2, "out of range", "between"),
        ("pipeline:\nfolds: 3", 2, "goes with 'steps'", "remove"),
        ("description: x", 0, "either 'pipeline' or 'steps'", "built-in"),
        ("patterns: nowhere\npipeline:", 1, "no patterns at", "recipe's own folder"),
        ("steps: []", 1, "from 1 to 100 steps", "id"),
        ("steps:\n  - {id: a, features: [x]}", 2, "no 'learner'", "ripper"),
        ("steps:\n  - {id: a, learner: riper, features: [x]}", 2, "unknown learner", "'ripper'"),
        ("steps:\n  - {id: a, learner: tree, features: []}", 2, "no features", "list"),
        (
            STEP + "  - {id: b, learner: tree, degree: 2, features: x}",
            3,
            "key 'degree'",
            "min_leaf",
        ),
        (STEP + "  - {id: A, learner: tree, features: x}", 3, "already defined", "rename"),
        (STEP + "  - {id: ../b, learner: tree, features: x}", 3, "cannot be a name", "letters"),
        (STEP + "  - {id: b, learner: vote, of: [a, later]}", 3, "no step 'later'", "before"),
        (STEP + "  - {id: b, learner: vote, of: [a]}", 3, "two steps or more", "of:"),
        (
            STEP + "  - {id: b, learner: tree, predicts: direction, features: x}",
            3,
            "cannot answer",
            "label",
        ),
        (STEP + "heads: last", 3, "unknown value", "last-noun"),
    ],
)
def test_a_fault_is_placed_and_has_a_way_out(tmp_path, text, line, message, hint):
    (path := tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(RelrulesError, match=message) as raised:
        load_recipe(path)
    assert (raised.value.where.file, raised.value.where.line) == (str(path), line)
    assert hint in raised.value.hint


@pytest.mark.parametrize(
    ("name", "hint"), [("unitm", "'unitn'"), ("ecnu:sr5", "'sr-5'"), ("default:x", "leave out")]
)
def test_a_misspelt_name_gets_a_suggestion(name, hint):
    with pytest.raises(RelrulesError) as raised:
        load_recipe(name)
    assert hint in raised.value.hint


@pytest.mark.parametrize(
    ("name", "trained"),
    [
        ("ecnu", "sr-5"),
        ("ecnu:sr-7", "sr-1 sr-2 sr-4 sr-5 sr-7"),
        ("unitn", "direction relation ripper"),
        ("unitn:swapped", "relation-first direction-second swapped"),
        ("srd:model-3", "model-3"),
    ],
)
def test_only_the_steps_that_the_answer_needs_are_trained(name, trained):
    assert [step.id for step in load_recipe(name).needed_steps()] == trained.split()


@pytest.mark.parametrize("name", ["unitn", "ecnu", "srd"])
def test_a_shipped_recipe_uses_each_of_its_cues(name):
    recipe = load_recipe(name)
    library = Library(recipe.patterns)
    sets = [own for step in recipe.steps for own in step.features if not own.is_estimate]
    written = {cue.id for cue in library.cues if cue.where.file == str(recipe.patterns)}
    assert {cue.id for own in sets for cue in cues_of(own, library)} == written


def test_unitn_has_twenty_features():
    assert len(load_recipe("unitn").needed_steps()[-1].features) == 20


def test_the_default_recipe_states_the_schema_defaults():
    assert load_recipe(shipped_recipes()["default"]).pipeline == s.Pipeline()
