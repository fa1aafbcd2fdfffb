import json

import pytest

from relrules import RelrulesError
from tests.support import run

CAUSED = "id: caused, match: 'arg2 be? caused by arg1', relation: Cause"
MARKED = "The <e1>delay</e1> was caused by <e2>fog</e2>."
PLAIN = "The delay was caused by fog."


def forms(explanation, reason):
    return [explanation.tokens[token].form for token in reason.tokens]


@pytest.mark.parametrize("sentence", [MARKED, PLAIN])
def test_each_condition_has_its_tokens(sentence, cues):
    model = cues(
        "id: a, if: ['arg2 ... by arg1', 'arg2 <nsubjpass cause', not: never], relation: R"
    )
    explanation = model.explain(sentence)
    [decision] = explanation.decisions
    assert decision.result == (model.classify if explanation.marked else model.extract)(sentence)[0]
    assert decision.legend == {"X": "fog", "Y": "delay"}
    assert [forms(explanation, own) for own in decision.reasons] == [["by"], ["caused"], []]
    assert explanation.parse_rows()[1] == (
        {"word": "delay", "lemma": "delay", "pos": "NOUN", "tag": "NN", "dep": "nsubjpass"}
        | {"head": "caused", "isa": "delay.n.01"}
    )


def test_the_fallback_names_its_weightiest_patterns(trained):
    explanation = trained.explain("The <e1>lynx</e1> hunts <e2>grouse</e2>.", only="fallback")
    [reason] = explanation.decisions[0].reasons
    assert reason.pattern == "e1 ... [lemma=hunt & (hunt | stalk)] ... e2"
    assert reason.weight > 0
    assert forms(explanation, reason) == ["hunts"]


@pytest.mark.parametrize(
    ("entries", "sentence", "message"),
    [
        ([CAUSED], MARKED, "it matches, and it gave the answer"),
        (
            [CAUSED],
            MARKED.replace("was", "was mostly"),
            "stopped at 'mostly', where it needs `caused`",
        ),
        ([CAUSED], PLAIN.replace(" by", " mostly by"), "stopped at 'mostly', where it needs `by`"),
        (
            ["id: caused, match: 'arg2 (of | be caused (in | near) | for) arg1'"],
            PLAIN,
            "stopped at 'by', where it needs `in | near`",
        ),
        (
            ["id: caused, if: ['@inner(arg2, arg1)']", "id: inner, match: 'arg1 be ended by arg2'"],
            MARKED,
            "stopped at 'caused', where it needs `ended` in @inner",
        ),
        (
            ["id: caused, if: ['e1 ... e2', not: 'e1 be']"],
            MARKED,
            "ruled out by `not(e1 be)`, which met 'was'",
        ),
        (["id: caused, match: 'distance < 2'"], MARKED, "nothing fits `distance < 2`"),
        (["id: caused, match: 'e1 be'"], MARKED, "it matches, but it names no relation"),
        (
            [CAUSED, "id: a, match: 'e1 be', relation: Other"],
            MARKED,
            "it matches, but a comes first and answers Other",
        ),
        (
            [CAUSED],
            "The delay was caused by them.",
            "it matches, but the pair was never a candidate: 'them' heads no noun phrase",
        ),
    ],
)
def test_why_not(entries, sentence, message, cues):
    assert cues(*entries).explain(sentence, why_not="caused").why_not[0].message.startswith(message)


def test_why_not_a_rule_that_leaves_it_to_the_fallback(trained):
    draft = "rules: [{id: late, if: 'e1 be', then: Other, preempt: false}]"
    model = trained.edited(rule_drafts={"learned.yaml": draft})
    assert "'preempt: false'" in model.explain(MARKED, why_not="late").why_not[0].message


@pytest.mark.parametrize(
    ("sentence", "between", "reason"),
    [
        ("We bought pears and plums.", ("pears", "plums"), "none that marks candidates"),
        ("The owl slept. The vole ran.", ("owl", "vole"), "in different sentences"),
        ("She thanked the baker.", ("she", "baker"), "takes it for a pronoun"),
        ("The red door creaked.", ("red", "door"), "lie in one noun phrase"),
    ],
)
def test_why_a_pair_is_no_candidate(sentence, between, reason, cues):
    explanation = cues(CAUSED).explain(sentence, between=between)
    assert not explanation.decisions
    assert reason in explanation.notes[0]


def test_a_typed_argument_needs_a_term(patterns):
    folder = patterns("types: {drug: [aspirin], effect: [rash]}\nsignatures: ['R(drug, effect)']")
    done = run("explain", "Aspirin causes nausea.", "-p", folder, "--between", "aspirin", "nausea")
    assert "'nausea' is in no term list or pattern of the types drug, effect" in done.out


@pytest.mark.parametrize(
    ("sentence", "options", "hint"),
    [
        (PLAIN, {"why_not": "cased"}, "did you mean 'caused'"),
        (PLAIN, {"between": ("fogg", "delay")}, "did you mean 'fog'"),
        (MARKED, {"between": ("fog", "delay")}, "leave out"),
        ("The <e1>delay</e1> alone.", {}, "mark both"),
        (" ", {}, "write, say"),
        ("fog " * 2000, {}, "give only the sentence"),
    ],
    ids=range(6),
)
def test_bad_input(sentence, options, hint, cues):
    with pytest.raises(RelrulesError, match=hint):
        cues(CAUSED).explain(sentence, **options)


def test_every_format_keeps_text_as_text(cues):
    arguments = "explain", f"{PLAIN} \x1b[31m[bold]", "-p", cues(CAUSED).library.path
    table = run(*arguments).out
    assert "Cause(fog, delay) by caused" in table
    assert "\x1b" not in table
    assert json.loads(run(*arguments, "-f", "jsonl").out)["decisions"][0]["reported"]
    assert run(*arguments, "-f", "csv").out.startswith("e1,e2,label,pattern")
