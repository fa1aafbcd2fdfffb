import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from relrules import Corpus, Document, RelrulesError
from relrules.cli.app import main
from relrules.corpus.pipeline import Pipeline
from relrules.records import Entity

FORMAT_1 = Path(__file__).with_name("format-1.index")


def first_document(hits):
    return [hit for hit in hits if hit.id == "doc0"]


@pytest.mark.parametrize(
    ("pattern", "matches", "sentences"),
    [
        pytest.param("cause", ["caused", "caused"], 2, id="lemma"),
        pytest.param("CAFÉ", ["café"], 1, id="beyond-ascii"),
        pytest.param("[pos=ADJ]+ [pos=NOUN]", ["long dull delays"], 1, id="longest-only"),
        pytest.param("the", ["The", "The", "the", "the"], 3, id="two-in-a-sentence"),
        pytest.param("cause >nsubj []", ["Fog caused"], 1, id="edge-to-the-left"),
        pytest.param("all(fog, not(by))", ["Fog caused long dull delays."], 1, id="logic"),
        pytest.param("[isa=container.n.01]", ["jar"], 1, id="wordnet"),
        pytest.param("rain fog", [], 0, id="not-across-sentences"),
        pytest.param("unicorn", [], 0, id="unknown-word"),
        pytest.param("e1 result from e2", ["flood resulted from rain"], 1, id="arguments"),
        pytest.param(
            "all(e1 of the e2, joined_by(e1, e2, of))", ["lid of the café jar"], 1, id="corpus-test"
        ),
        pytest.param("e1 unicorn e2", [], 0, id="arguments-and-no-sentence"),
    ],
)
def test_matches_and_counts(corpus, pattern, matches, sentences):
    assert [hit.match.text for hit in first_document(corpus.search(pattern))] == matches
    assert corpus.count(pattern) == 10 * sentences


def test_offsets_count_the_documents_characters(corpus, source):
    text = next(corpus.map(lambda _, documents: documents[0].text))
    (hit,) = first_document(corpus.search("e1 of the e2"))
    assert (hit.source, hit.sentence) == (str(source), "The lid of the café jar broke.")
    assert [text[side.start : side.end] for side in (hit.e1, hit.e2)] == ["lid", "café jar"]
    assert [text[start:end] for start, end in hit.evidence] == ["of", "the"]
    assert text[hit.sentence_start :].startswith(hit.sentence)


def test_roles_match_in_either_order(corpus):
    pattern = "arg1 (<nsubj cause >dobj | <pobj by <agent cause >nsubjpass) arg2"
    found = [(hit.e1.text, hit.e1.role) for hit in first_document(corpus.search(pattern))]
    assert found == [("Fog", "arg1"), ("Delays", "arg2")]


def test_fillers_are_counted_over_all_shards(corpus):
    assert len(corpus.manifest.shards) == 5
    verbs = corpus.fillers("[pos=VERB & lemma=$verb]")
    assert verbs.most_common() == [(("cause",), 20), (("break",), 10), (("result",), 10)]
    phrases = corpus.fillers("cause $next:([]{1,2}) [pos=NOUN & lemma=$noun]")
    assert phrases == {("long dull", "delay"): 10, ("by the", "fog"): 10}
    assert corpus.fillers("e1 <nsubj [lemma=$verb] >dobj e2") == {("cause",): 10}


def test_classes_come_from_a_pattern_file(corpus, tmp_path):
    (path := tmp_path / "weather.yaml").write_text("classes:\n  weather: [rain, fog]\n")
    assert corpus.count("@weather", patterns=path) == 30
    path.write_text("classes:\n  weather: [rain]\n")
    assert corpus.count("@weather", patterns=path) == 10


def test_raw_files_give_what_their_index_does(corpus, source):
    raw = Corpus.of(source, jobs=1)
    for pattern in ("cause []", "e1 of the e2"):
        assert list(raw.search(pattern)) == list(corpus.search(pattern))


def test_raw_search_parses_only_passages_that_can_match(tmp_path, monkeypatch):
    passages = ["The geese were fed.", "A goo\u00adse bit the flies.", "Nothing here, we say."]
    document = Document("farm", "\n\n".join(passages))
    raw, indexed = Corpus.of(document), Corpus.build(document, tmp_path / "x")
    for pattern in ("goose", "fly", "be feed", "[lemma=say] | bite", "[] the fly"):
        assert list(raw.search(pattern)) == list(indexed.search(pattern)) != [], pattern
    parsed, parse = [], Pipeline.parse
    monkeypatch.setattr(
        Pipeline, "parse", lambda own, batch: parse(own, parsed.extend(batch) or batch)
    )
    assert (raw.count("goose"), len(parsed)) == (2, 2)


def test_a_limit_stops_early_and_a_fault_is_raised_at_once(corpus):
    assert len(list(corpus.search("the", limit=9))) == 9
    with pytest.raises(RelrulesError, match="unknown token field"):
        corpus.search("[lema=x]")
    with pytest.raises(RelrulesError, match="--entities"):
        corpus.count("[ent=ORG]")


def test_documents_keep_their_fields(tmp_path):
    text = "Pump  wear\u00ad out caused\nleaks in Paris."
    given = Document("7", text, group="g", entities=[Entity("part", 0, 4)], extra={"year": 2020})
    corpus = Corpus.build([given, Document("empty", " ")], tmp_path / "x", entities=True)
    assert next(corpus.map(lambda _, documents: documents[0])) == given
    (hit,) = corpus.search("cause leak")
    assert (hit.match.text, hit.to_dict()["year"]) == ("caused\nleaks", 2020)
    assert [hit.match.text for hit in corpus.search("[ent=GPE | type=part]")] == ["Pump", "Paris"]


def test_phrases_are_cleaned(corpus):
    pairs = [("delay", "fog"), ("fog", "delay"), ("lid", "café jar"), ("rain", "flood")]
    found = corpus.phrases(["rain", "delay", "jar", "café", "unicorn"], pairs)
    assert found.before == {"rain": {"result from": 10}, "delay": {"cause": 10}, "jar": {"of": 10}}
    assert found.after == {"delay": {"be cause by": 10}, "jar": {"break": 10}}
    assert found.joining == {
        ("delay", "fog"): {"be cause by": 10},
        ("fog", "delay"): {"cause": 10},
        ("lid", "café jar"): {"of": 10},
    }


def test_an_index_of_format_1_stays_readable(tmp_path):
    corpus = Corpus.open(shutil.copytree(FORMAT_1, tmp_path / "copy"))
    assert (corpus.documents, corpus.sentences, corpus.tokens) == (2, 8, 56)
    hit = next(corpus.search("e1 <nsubj cause >dobj e2"))
    assert (hit.id, hit.source, hit.e1.text, hit.e1.start) == ("doc0", "news.conllu", "Fog", 30)


@pytest.fixture
def search(corpus, capsys):
    def run(*arguments, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["search", *arguments, str(corpus.path)])
        assert stopped.value.code == code
        return capsys.readouterr()

    return run


def test_the_command_writes_each_format(search):
    assert search("cause", "--count").out == "20\n"
    assert json.loads(search("rain", "-n", "1").out)["match"]["start"] == 24
    header, row = search("e1 result from e2", "-n", "1", "-f", "csv").out.splitlines()
    assert header.startswith("id,source,start,end,before,match,after,e1,")
    assert row.endswith("4,28,The ,flood resulted from rain,.,flood,4,9,rain,24,28")
    line = search("e1 result from e2", "-n", "1", "-f", "table").out
    assert " ".join(line.split()) == "doc0:4-28 The [flood] resulted from [rain] ."
    slots = search("[pos=VERB & lemma=$verb]", "-n", "1", "-f", "csv").out
    assert slots == "count,verb\n20,cause\n"
    assert "unknown token field" in search("[lema=x]", code=1).err
    assert "a pattern and then a corpus" in search(code=2).err


def test_an_example_gives_the_pattern(search):
    shown = search("--count", "--like", "The <e1>damage</e1> resulted from <e2>frost</e2>.")
    assert shown == ("10\n", "pattern: e1 <nsubj result >prep from >pobj e2\n")


def test_searching_an_index_needs_no_heavy_library(corpus):
    script = (
        "import sys; from relrules.cli.app import main\n"
        "try: main(['search', 'e1 of the e2', sys.argv[1]])\n"
        "finally: print({'spacy', 'sklearn', 'numba', 'scipy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, corpus.path], capture_output=True)
    assert (done.returncode, done.stdout.splitlines()[10:]) == (0, [b"set()"])
