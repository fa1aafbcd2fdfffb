import pytest

import relrules
from tests.mining.texts import HUNTS
from tests.support import as_semeval, hunting_pairs, run


def test_the_output_file_is_a_pattern_file(wildlife, seeds):
    done = run("mine", wildlife.path, "-p", seeds, "-o", seeds / "mined.yaml")
    assert (done.code, done.out) == (0, "")
    assert "warning: the evidence is thin" in done.err
    (result,) = relrules.load(patterns=seeds).extract("The lynx devoured a mole.")
    assert result.decided_by == "mined-preys-on-devour"


def test_a_file_of_the_users_is_not_written_over(wildlife, seeds):
    before = (seeds / "own.yaml").read_text()
    assert run("mine", wildlife.path, "-p", seeds, "-o", seeds / "own.yaml").code == 2
    assert (seeds / "own.yaml").read_text() == before


@pytest.mark.parametrize("shape", ["table", "csv", "jsonl", "yaml"])
def test_each_format_shows_the_cue(wildlife, shape):
    done = run("mine", wildlife.path, "--cue", "arg1 hunt the arg2", "-f", shape)
    assert (done.code, "[lemma=devour" in done.out) == (0, True)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_bad_row_of_pairs_is_reported_and_the_rest_used(wildlife, tmp_path, separator):
    rows = [
        ("first", "second"),
        ("# hunters",),
        ("heron",),
        *((b, a, "eats(e2,e1)") for a, b in HUNTS),
    ]
    (file := tmp_path / "pairs.txt").write_text("\n".join(map(separator.join, rows)))
    done = run("mine", wildlife.path, "--pairs", file, "-n", 1)
    assert (done.code, "pairs.txt:3" in done.err) == (1, True)
    assert [(row["relation"], row["pattern"][:4]) for row in done.rows] == [("eats", "arg1")]


def test_marked_and_labelled_files(wildlife, seeds, tmp_path):
    (file := tmp_path / "pairs.txt").write_text(as_semeval(hunting_pairs()))
    assert "stalk" in run("mine", file, "--marked", "-p", seeds).out
    assert [10, 10] in [r["labelled"] for r in run("mine", wildlife.path, "--labelled", file).rows]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([], 2),
        (["--wordnet", "part", "--pair", "owl,vole"], 2),
        (["--new-terms", "prey", "--marked"], 2),
        (["--pair", "owl"], 1),
        (["--pairs", "missing.csv"], 1),
        (["--pair", "comet,teapot"], 1),
    ],
)
def test_a_failed_run_writes_nothing(wildlife, tmp_path, arguments, code):
    assert run("mine", wildlife.path, *arguments, "-o", tmp_path / "mined.yaml").code == code
    assert list(tmp_path.iterdir()) == []
