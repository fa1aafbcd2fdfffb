import csv
import json
import os
import subprocess
import sys
from io import StringIO

import pytest

from tests.support import ROOT, SHARED, as_semeval, hunting_pairs, needs_shared, run

KEYS = {"id", "sentence", "relation", "label", "e1", "e2", "confidence", "decided_by"}


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def cues(write):
    cue = "{id: harms, match: 'arg1 @subject-of [harm] @to-object arg2', relation: Harms}"
    return write("cues.yaml", f"patterns: [{cue}]")


def test_the_readme_example_prints_relations_with_true_offsets():
    path = ROOT / "examples" / "news.txt"
    text, rows = path.read_bytes().decode(), run("extract", path).rows
    assert {"Cause-Effect", "Component-Whole"} <= {row["relation"] for row in rows}
    for row in rows:
        assert row.keys() >= KEYS | {"negated", "hedged"}
        assert all(text[row[e]["start"] : row[e]["end"]] == row[e]["text"] for e in ("e1", "e2"))


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "html"])
@pytest.mark.parametrize("triples", [[], ["--triples"]])
def test_a_denial_never_reads_as_a_plain_fact(write, cues, format, triples):
    def shown(sentence):
        return run("extract", write("a.txt", sentence), "-p", cues, "-f", format, *triples)

    plain, denied = shown("Frost harms the buds."), shown("Frost does not harm the buds.")
    if format == "html" and triples:
        assert plain.code == 2
    elif format in ("table", "html"):
        assert ("NEGATED Harms" in plain.out, "NEGATED Harms" in denied.out) == (False, True)
    else:
        read = csv.DictReader if format == "csv" else lambda lines: map(json.loads, lines)
        flags = [str(next(read(StringIO(own.out)))["negated"]).lower() for own in (plain, denied)]
        assert flags == ["false", "true"]


def test_triples_count_statements_and_keep_denials_apart(write, cues):
    text = "Frost harms buds. We know that frost harms the buds. Frost does not harm buds."
    rows = run("extract", write("a.txt", text), "-p", cues, "--triples").rows
    assert [(r["first"], r["count"], r["negated"]) for r in rows] == [
        ("frost", 2, False),
        ("frost", 1, True),
    ]
    assert rows[0]["evidence"][1]["sentence"] == "We know that frost harms the buds."


def test_users_text_stays_text(write, cues):
    text = "Frost harms the [bold] \x1b[31m <script> buds."
    path = write("a.jsonl", json.dumps({"id": "=1+1", "text": text, "source": "wire"}))
    table, sheet, page, lines = (
        run("extract", path, "-p", cues, "-f", format)
        for format in ("table", "csv", "html", "jsonl")
    )
    assert "\x1b" not in table.out + sheet.out + lines.out
    assert "[bold]" in table.out
    assert next(csv.DictReader(StringIO(sheet.out)))["id"] == "'=1+1"
    assert "<script" not in page.out
    assert (lines.rows[0]["id"], lines.rows[0]["source"]) == ("=1+1", "wire")


def test_a_bad_row_is_reported_and_the_rest_is_done(write, hunting_model, tmp_path):
    path = write("a.txt", as_semeval(hunting_pairs(3)).replace("vole</e1>", "vole"))
    done = run(
        "classify", path, "-m", hunting_model.folder, "-f", "semeval", "-o", tmp_path / "out"
    )
    assert done.code == 1
    assert "a.txt:4:" in done.err
    assert "1 row skipped" in done.err
    assert (tmp_path / "out").read_text() == "1\tPreys-On(e1,e2)\n3\tOther\n"


def test_a_bad_pattern_gets_its_place_and_leaves_the_output_alone(write):
    bad, output = (
        write("bad.yaml", "patterns:\n- id: a\n  match: 'e1 [lema=in] e2'\n"),
        write("o", "old"),
    )
    done = run("extract", write("a.txt", "Text."), "-p", bad, "-o", output)
    assert done.code == 1
    assert "bad.yaml:3:15: unknown token field 'lema'" in done.err
    assert "hint: did you mean 'lemma'?" in done.err
    assert output.read_text() == "old"


def test_an_input_is_never_overwritten(write):
    path = write("a.txt", "Frost harms buds.")
    assert run("extract", path, "-o", path).code == 2
    assert path.read_text() == "Frost harms buds."


def test_train_then_evaluate(write, tmp_path):
    pairs = hunting_pairs(60)
    assert run("train", write("a.txt", as_semeval(pairs[:40])), "-o", tmp_path / "m").code == 0
    done = run("evaluate", write("b.txt", as_semeval(pairs[40:])), "-m", tmp_path / "m")
    assert done.rows[-1] == {
        "relation": "macro",
        "precision": 100,
        "recall": 100,
        "f1": 100,
        "pairs": 10,
    }


@needs_shared
@pytest.mark.parametrize("case", [1, 2, 3, 5])
def test_the_scorer_gives_the_official_figures(case):
    cases = SHARED / "data" / "semeval2010" / "scorer-cases"
    official = (cases / f"result_scores{case}.txt").read_text().rsplit("F1 =", 1)[1].split("%")[0]
    done = run(
        "evaluate",
        cases / f"answer_key{case}.txt",
        "--answers",
        cases / f"proposed_answer{case}.txt",
    )
    assert done.rows[-1]["f1"] == float(official)


@needs_shared
def test_the_scorer_refuses_what_the_official_one_refuses():
    cases = SHARED / "data" / "semeval2010" / "scorer-cases"
    done = run("evaluate", cases / "answer_key1.txt", "--answers", cases / "proposed_answer4.txt")
    assert done.code == 1


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "relrules", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "extract" in done.stdout
    assert not {"numpy", "spacy", "sklearn"} & {*done.stderr.split()}


def test_standard_input_and_a_reader_that_leaves(cues):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "relrules", "extract", "-", "-p", cues]
    done = subprocess.run(
        command, input=b"Frost harms the buds.", stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert done.stderr == b""


def test_classify_warns_of_a_question_that_the_model_cannot_answer(write, cues):
    record = '00{} "The <e1>hail</e1> harmed the <e2>crop</e2>."\n{}(e1,e2) = "?"\n\n'
    path = write("asked.txt", record.format(1, "Harms") + record.format(2, "Part-Whole"))
    done = run("classify", path, "--patterns", cues)
    assert [row["label"] for row in done.rows] == ["true", "false"]
    assert (done.code, done.err) == (
        0,
        "warning: the model does not know Part-Whole, so it answers false\n",
    )


def test_a_skipped_sentence_fails_the_command_and_the_rest_is_done(write, cues):
    text = f"Frost harms the buds.\n\nFrost harms {', '.join(['red apples'] * 300)}."
    done = run("extract", write("a.txt", text), "-p", cues)
    assert (done.code, len(done.rows)) == (1, 1)
    assert "the limit is 600" in done.err


@pytest.mark.parametrize("command", ["extract", "classify", "rules", "explain", "search", "check"])
@pytest.mark.parametrize("name", ["cues.yaml", "harms.txt"])
def test_no_command_writes_over_its_patterns(write, command, name):
    sentence = "The <e1>frost</e1> harms the <e2>buds</e2>."
    write("harms.txt", "harm\n")
    cues, text = write("cues.yaml", "classes: {harms: {file: harms.txt}}"), write("a.txt", sentence)
    given = {"rules": [], "check": [], "explain": [sentence], "search": ["@harms", text]}
    before = (output := cues.with_name(name)).read_bytes()
    for patterns in (cues, cues.parent):
        done = run(command, *given.get(command, [text]), "-p", patterns, "-o", output)
        assert (done.code, output.read_bytes()) == (2, before)
        assert "one of the inputs" in done.err


def test_earlier_output_beside_the_patterns_is_replaced(write, cues):
    output, text = write("out.jsonl", "old"), write("a.txt", "Frost harms the buds.")
    assert run("extract", text, "-p", cues.parent, "-o", output).code == 0
    assert json.loads(output.read_text())["relation"] == "Harms"


def test_a_sentence_is_evidence_for_a_triple_once(write, cues):
    text = write("a.txt", "The frost harms the buds, and the frost harms the buds.")
    (row,) = run("extract", text, "-p", cues, "--triples").rows
    assert (row["count"], len(row["evidence"])) == (2, 1)


def test_entities_are_missed_in_a_parsed_file_and_found_for_a_type(write):
    cue = "{id: a, match: 'arg1[ent=ORG] ... arg2', relation: A}"
    words = [
        "1 owls owl NOUN NNS _ 2 nsubj",
        "2 eat eat VERB VBP _ 0 root",
        "3 mice mouse NOUN NNS _ 2 obj",
    ]
    parsed = write("a.conllu", "".join(line.replace(" ", "\t") + "\t_\t_\n" for line in words))
    done = run("extract", parsed, "-p", write("a.yaml", f"patterns: [{cue}]"))
    assert (done.code, "without named entities" in done.err) == (1, True)
    types = write("b.yaml", "types: {place: '[ent=GPE]+'}")
    text = write("a.txt", "She moved to France last year.")
    assert run("search", "-c", "[type=place]", text, "-p", types).out == "1\n"


@pytest.mark.parametrize("step", [1, -1])
def test_the_depth_of_classes_is_limited_in_any_order(write, step):
    def code(depth):
        lines = ["  c0: [word]", *(f"  c{i}: '@c{i - 1}'" for i in range(1, depth))][::step]
        return run("rules", "-p", write("deep.yaml", "\n".join(["classes:", *lines]))).code

    assert (code(20), code(21)) == (0, 1)
