import pytest

from relrules.authoring.checking import check, check_model
from relrules.authoring.lints import lint
from tests.support import SHARED, needs_shared, run

FOG = "The <e1>fog</e1> caused the <e2>delay</e2>."
REVERSED = "The <e2>fog</e2> caused the <e1>delay</e1>."
CAUSES = "id: a, match: 'arg1 cause the arg2', relation: Cause"


@pytest.mark.parametrize(
    ("entries", "code", "words"),
    [
        ([f"{CAUSES}, examples: '{FOG}'"], None, ""),
        ([f"{CAUSES}, examples: '{REVERSED}'"], "direction", "only in the other direction"),
        ([f"{CAUSES}, counterexamples: '{FOG}'"], "counterexample", "matches 'a'"),
        ([f"{CAUSES}, counterexamples: '{REVERSED}'"], "counterexample", "with <e2> as arg1"),
        (
            [f"{CAUSES}, examples: 'The <e1>fog</e1> mostly caused the <e2>delay</e2>.'"],
            "example",
            "stopped at 'mostly', where it needs `cause`",
        ),
        (
            [f"id: a, if: [arg1, arg2, cause], relation: Cause, examples: '{FOG}'"],
            "direction",
            "both directions",
        ),
        (
            [f"{CAUSES}, examples: 'I know <e1>it</e1> caused the <e2>delay</e2>.'"],
            "unmarked",
            "'it' heads no noun phrase: the parser takes it for a pronoun",
        ),
        (
            [
                "id: a, match: 'arg1 cause the thick arg2', relation: Cause, "
                "examples: 'The <e1>fire</e1> caused the thick <e2>smoke</e2>.'"
            ],
            "unmarked",
            "without its tags, this example does not match",
        ),
        (
            [
                f"{CAUSES}, examples: '{FOG}'",
                "id: b, match: 'e1 caused ... e2', relation: Other, priority: 1",
            ],
            "overruled",
            "'b' comes before 'a' and answers Other",
        ),
        ([f"id: a, match: 'e1 $verb the e2', examples: '{FOG}'"], None, ""),
        ([f"id: a, match: 'e1 $verb e2', examples: '{FOG}'"], "example", "does not match"),
    ],
)
def test_examples(entries, code, words, cues):
    findings = check_model(cues(*entries)).findings
    assert [(own.code, own.where.line) for own in findings] == [(code, 2)] * bool(code)
    assert all(words in own.message for own in findings)


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("e1 [pos=NOUN & pos=VERB] e2", "cannot-match"),
        ("e1 [pos=NOUN & pos=VERB]? e2", None),
        ("e1 ([pos=NOUN & pos=VERB] | of) e2", None),
        ("e1 [pos=NOUN & pos=noun] e2", None),
        ("e1 [of & !of] e2", "cannot-match"),
        ('e1 [lemma="due to"] e2', "cannot-match"),
        ("e2 of e1", "cannot-match"),
        ("e2 >prep >pobj e1", None),
        ("arg2 of arg1", None),
        ("arg1 of arg1", "cannot-match"),
        ("e1 >dobj e2[dep=nsubj]", "cannot-match"),
        ("e1[dep=dobj] <nsubj [] > e2", "cannot-match"),
        ("e1 <nsubj e2[dep=dobj]", None),
        ("all(distance < 2, distance >= 2)", "cannot-match"),
        ("all(distance <= 2, distance >= 2)", None),
        ("all(e1 of e2, not(e1 of e2))", "cannot-match"),
        ("all(e1[isa=jar.n.01], not(e1[isa=container.n.01]))", "cannot-match"),
        ("all(e1[isa=container.n.01], not(e1[isa=jar.n.01]))", None),
        ("e1 ... e2", "matches-everything"),
        ("arg1 of? []* arg2", "matches-everything"),
        ("e1 of? e2", None),
        ("any(e1 of e2, distance >= 0)", "matches-everything"),
        ("e1 ... [] ... e2", None),
    ],
)
def test_cues_that_cannot_match_or_match_everything(pattern, code, cues):
    findings = lint(cues(f"id: a, match: '{pattern}', relation: R"))
    assert [(own.code, own.is_error) for own in findings] == [(code, True)] * bool(code)


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [
        ("[e1 of e2], then: A", "[e1 of e2], then: A", "duplicate"),
        ("[e1 of e2, the], then: A", "[the, e1 of e2], then: B", "contradiction"),
        ("[arg1 of arg2], then: A", "[arg2 of arg1], then: A", "contradiction"),
        ("[e1 of e2], then: A", "[e1 of e2, the], then: B", "shadowed"),
        ("[e1 of e2, the], then: A", "[e1 of e2], then: B", None),
        ("['e1[isa=animal.n.01]'], then: A", "['e1[isa=owl.n.01 & tag=NN]'], then: B", "shadowed"),
        ("[e1 of e2], then: A, preempt: false", "[e1 of e2, the], then: B", None),
        ("[e1 of e2], then: A", "[arg1 of arg2], then: B", None),
    ],
)
def test_rules_that_never_answer(first, second, code, trained):
    draft = f"rules:\n  - {{id: a, if: {first}}}\n  - {{id: b, if: {second}}}\n"
    findings = lint(trained.edited(rule_drafts={"learned.yaml": draft}))
    assert [(own.code, own.where.line) for own in findings] == [(code, 3)] * bool(code)


def test_a_feature_written_twice(cues):
    [finding] = lint(cues("id: a, match: 'e1 of e2'", "id: b, if: ['e1 of e2']"))
    assert finding.message == "'b' is the same as 'a' (cues.yaml:2)"


def test_unused_classes_and_misspelt_names(folder):
    (folder / "patterns" / "more.yaml").write_text("classes:\n  idle: [a]\n  busy: [b]\n")
    (folder / "rules" / "own.yaml").write_text(
        "muted: [nobody]\nrules: [{id: own, if: 'arg1 @busy arg2', then: Prey-On}]"
    )
    done = run("check", folder, "-f", "jsonl")
    assert [(row["code"], row["line"], row["hint"]) for row in done.rows] == [
        ("unused-class", 2, "use it as @idle, or remove it"),
        ("unknown-cue", 1, "remove it"),
        ("unknown-relation", 2, "did you mean 'Preys-On'?"),
    ]
    assert (done.code, run("check", folder, "--strict").code) == (0, 1)


def test_one_file_of_a_project_is_read_with_the_rest(patterns):
    patterns("classes: {verb: [cause], idle: [a]}", "classes.yaml", "patterns")
    text = f"patterns: [{{id: a, match: 'e1 @verb the e2', examples: '{FOG}'}}]"
    report = check(patterns(text, folder="patterns") / "cues.yaml")
    assert (report.findings, report.cues, report.examples) == ([], 1, 1)


def test_an_id_used_twice_names_both_places(patterns):
    patterns("patterns: [{id: a, match: of}]", "one.yaml")
    [finding] = check(patterns("\npatterns: [{id: a, match: in}]", "two.yaml")).errors
    assert "one.yaml:1" in finding.message
    assert "two.yaml:2:17" in str(finding)


def test_a_missing_path_is_an_error(tmp_path):
    assert run("check", tmp_path / "nowhere").code == 1


@needs_shared
@pytest.mark.parametrize(
    ("name", "code", "parts"),
    [
        ("yaml-words", 0, ["6 examples: 0 errors"]),
        ("misspelt-field", 1, [":3:16:", "'lemmma'", "did you mean 'lemma'"]),
        ("duplicate-key", 1, [":5:5:", "'match' is already on line 3"]),
        ("recursive-class", 1, [":2:19:", "'mod' refers to itself"]),
    ],
)
def test_the_shared_cases(name, code, parts):
    done = run("check", SHARED / "cases" / "files" / f"{name}.yaml")
    assert done.code == code
    assert [part for part in parts if part not in done.err] == []
