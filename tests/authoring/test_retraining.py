import re
import shutil

import pytest

import relrules
from relrules import RelrulesError, RelrulesWarning
from relrules.syntax.printer import to_text
from tests.support import hunting_pairs

pytestmark = pytest.mark.filterwarnings("error::relrules.RelrulesWarning")

OWN = "{id: own, if: ['arg1 hunts the arg2'], then: Preys-On}"


def retrain(folder, **settings):
    return relrules.train(hunting_pairs(), folder, for_extraction=False, **settings)


def verbs(model):
    texts = (to_text(rule.written) for rule in model.rule_list.rules)
    return [re.search("hunts?|stalk|$", text)[0] for text in texts]


@pytest.fixture
def path(folder):
    return folder / "rules" / "learned.yaml"


def block(path, verb):
    return next(own for own in path.read_text().split("\n\n") if verb in own).rstrip("\n")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_untouched_model_trains_to_the_same_files(folder, path, trained):
    before = path.read_bytes()
    assert retrain(folder).hash == trained.hash
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda rule: f"{rule}\n    pinned: true", id="pinned"),
        pytest.param(lambda rule: f"  # The textbook case.\n{rule}", id="comment-above"),
        pytest.param(lambda rule: rule.replace("if:", "if:  # checked"), id="comment-within"),
        pytest.param(lambda rule: f"{rule}\n    # checked", id="comment-below"),
        pytest.param(
            lambda rule: rule.replace("    then", "      - arg1[isa=bird.n.01]\n    then"),
            id="narrowed",
        ),
        pytest.param(
            lambda rule: re.sub("preempt: (true)?(false)?", lambda m: f"preempt: {not m[1]}", rule),
            id="preempt",
        ),
    ],
)
def test_a_rule_that_was_worked_on_stays_and_gets_no_twin(change, folder, path):
    edit(path, rule := block(path, "hunt"), changed := change(rule))
    for _ in range(2):
        model = retrain(folder)
        assert changed in path.read_text()
        assert verbs(model) == ["hunt", "stalk"]


def test_the_learner_works_around_an_added_rule(folder, path):
    path.write_text(f"# Mine.\n{path.read_text()}\n  - {OWN}\n\n# The end.")
    model = retrain(folder)
    assert verbs(model) == ["hunts", "stalk"]
    assert re.fullmatch(
        f"# Mine.*{re.escape(OWN)}.*stalk.*# The end.\n", path.read_text(), re.DOTALL
    )
    assert model.classify(hunting_pairs(1))[0].confidence == round(10.75 / 11, 3)


def test_a_file_of_ones_own_comes_first_and_is_left_alone(folder):
    (own := folder / "rules" / "zoo.yaml").write_text(text := f"rules: [{OWN}]")
    assert verbs(retrain(folder)) == ["hunts", "stalk"]
    assert own.read_text() == text


def test_a_deleted_rule_stays_away_while_it_is_listed(folder, path):
    rule = block(path, "hunt")
    edit(path, rule, commented := re.sub("^", "# ", rule, flags=re.MULTILINE))
    for _ in range(2):
        assert verbs(retrain(folder)) == ["stalk"]
        assert commented in path.read_text()
    assert path.read_text().count("  - if:") == 1
    path.write_text(path.read_text().partition("rejected:")[0])
    assert sorted(verbs(retrain(folder))) == ["hunt", "stalk"]


@pytest.mark.parametrize("rules", [f"rules: [{OWN}]  # short\n", f"rules:\r\n- {OWN}  # short\r\n"])
def test_other_layouts_keep_their_comments(rules, folder, path):
    stalking = block(path, "stalk")
    path.write_bytes(rules.encode())
    assert verbs(retrain(folder)) == ["hunts"]
    assert "# short" in path.read_text()
    assert stalking.splitlines()[2].strip() in path.read_text().partition("rejected:")[2]


def test_what_cannot_be_kept_is_copied(folder, path):
    first, second = block(path, "hunt"), block(path, "stalk")
    path.write_text(
        text := path.read_text().replace(first, "\0").replace(second, first).replace("\0", second)
    )
    with pytest.warns(RelrulesWarning, match="replaced-1"):
        retrain(folder)
    assert (folder / "replaced-1" / "rules" / "learned.yaml").read_text() == text


def test_a_slip_in_the_rule_file_stops_training_before_anything_is_written(folder, path):
    edit(path, "then:", "than:")
    text = path.read_text()
    with pytest.raises(RelrulesError, match="did you mean 'then'"):
        retrain(folder)
    assert path.read_text() == text


def test_edited_patterns_are_used_and_kept_unless_others_are_named(folder, path, trained, tmp_path):
    text = "# Mine.\npatterns: [{id: hunts, match: 'arg1 hunts the arg2', relation: Preys-On}]\n"
    (mine := folder / "patterns" / "mine.yaml").write_text(text)
    for _ in range(2):
        assert verbs(retrain(folder)) == ["stalk"]
        assert mine.read_text() == text

    edit(path, "format: 1", "format: 1\nmuted:\n  - hunts  # too narrow")
    assert len(retrain(folder).rule_list.rules) == 2
    assert "  - hunts  # too narrow" in path.read_text()

    with pytest.warns(RelrulesWarning, match="replaced-1"):
        retrain(folder, patterns=shutil.copytree(trained.library.path, tmp_path / "other"))
    assert not mine.exists()
    assert (folder / "replaced-1" / "patterns" / "mine.yaml").read_text() == text
