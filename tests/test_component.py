import json
import pickle
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import relrules
from relrules import RelrulesError
from relrules.corpus.parser import Parser
from relrules.results import FLAT_COLUMNS, Results

CUES = """
patterns:
  - {id: caused-by, match: 'arg2 be caused by [pos=DET]? arg1', relation: Cause-Effect}
  - {id: kept-in, match: 'arg1 <nsubjpass keep >prep in >pobj arg2', relation: Content-Container}
"""
TEXTS = ["The delay was caused by the fog.", "", "It rains.", " \n", "Tea is kept in tins."]
EXPECTED = [[("fog", "Cause-Effect", "delay")], [], [], [], [("Tea", "Content-Container", "tins")]]


@pytest.fixture(scope="module")
def parser():
    return spacy.load(Parser().locate()[0])


@pytest.fixture
def host(parser):
    before = set(parser.pipe_names)
    yield parser
    for name in set(parser.pipe_names) - before:
        parser.remove_pipe(name)


@pytest.fixture
def cues(tmp_path):
    (tmp_path / "cues").mkdir()
    (tmp_path / "cues/mine.yaml").write_text(CUES)
    return tmp_path / "cues"


def with_cues(nlp, cues):
    nlp.add_pipe("relrules", config={"patterns": str(cues)})
    return nlp


def stated(doc):
    return [(r.arguments[0].text, r.relation, r.arguments[1].text) for r in doc._.relations]


def test_the_entry_point_is_light_and_claims_nothing():
    script = (
        "import json, sys, spacy; nlp = spacy.blank('en');"
        "print(json.dumps([nlp.has_factory('relrules'),"
        " spacy.tokens.Doc.has_extension('relations'),"
        " sorted(name for name in sys.modules if name.startswith('relrules'))]))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert json.loads(printed) == [True, False, ["relrules", "relrules.component"]]


@pytest.mark.filterwarnings("ignore::relrules.RelrulesWarning")
def test_the_shipped_model_answers_as_extract_does(host):
    text = "The power cut was caused by a fallen tree. They poured the oil into a steel drum."
    host.add_pipe("relrules")
    expected = [result.to_dict() | {"id": ""} for result in relrules.load().extract(text)]
    assert expected
    assert [result.to_dict() for result in host(text)._.relations] == expected


def test_a_batch_equals_single_calls(host, cues):
    nlp = with_cues(host, cues)
    assert [stated(nlp(text)) for text in TEXTS] == EXPECTED
    assert [*map(stated, nlp.pipe(TEXTS, batch_size=3))] == EXPECTED


def test_whitespace_tokens_part_no_words(host, cues):
    doc = with_cues(host, cues)("  The delay was caused by\nthe  fog.")
    (result,) = doc._.relations
    assert doc.char_span(result.e2.start, result.e2.end).text == "fog"


def parsed(nlp, deps, heads):
    return Doc(
        nlp.vocab,
        words=["Tea", "is", "kept", "in", "tins"],
        lemmas=["tea", "be", "keep", "in", "tin"],
        pos=["NOUN", "AUX", "VERB", "ADP", "NOUN"],
        deps=deps.split(),
        heads=heads,
    )


@pytest.mark.parametrize(
    ("deps", "heads", "count"),
    [
        pytest.param("nsubjpass auxpass ROOT prep pobj", [2, 2, 2, 2, 3], 1, id="ours"),
        pytest.param("nsubj:pass aux:pass ROOT case obl", [2, 2, 2, 4, 2], 1, id="universal"),
        pytest.param("nsubjpass auxpass ROOT prt dobj", [2, 2, 2, 2, 2], 0, id="another-tree"),
    ],
)
def test_the_hosts_parse_decides(cues, deps, heads, count):
    nlp = with_cues(spacy.blank("en"), cues)
    assert len(nlp(parsed(nlp, deps, heads))._.relations) == count


def test_what_cannot_work_is_refused_by_name(cues):
    nlp = with_cues(spacy.blank("en"), cues)
    with pytest.raises(RelrulesError, match="'nk', 'oc', 'sb'"):
        nlp(parsed(nlp, "sb ROOT oc nk nk", [1, 1, 1, 2, 3]))
    with pytest.raises(RelrulesError, match="without dependencies"):
        nlp("Tea is kept in tins.")
    with pytest.raises(RelrulesError, match="'de'"):
        spacy.blank("de").add_pipe("relrules")


def test_another_relations_attribute_is_left_alone(monkeypatch):
    monkeypatch.setitem(spacy.tokens.underscore.Underscore.doc_extensions, "relations", [None] * 4)
    with pytest.raises(RelrulesError, match="already defined"):
        spacy.blank("en").add_pipe("relrules")


def test_the_hosts_entities_are_typed_arguments(host, cues):
    (cues / "mine.yaml").write_text(
        "types: {drug: [], effect: [dry mouth]}\n"
        "signatures: ['Drug-Effect(drug, effect)']\n"
        "patterns: [{id: gives, match: 'arg1 give arg2', relation: Drug-Effect}]"
    )
    ruler = host.add_pipe("entity_ruler", before="ner")
    ruler.add_patterns([{"label": "DRUG", "pattern": "zorbamine", "id": "D7"}])
    (result,) = with_cues(host, cues)(
        "Salt gives dry mouth and zorbamine gives dry mouth."
    )._.relations
    assert (result.e1.text, result.e1.type, result.e1.id) == ("zorbamine", "drug", "D7")


def test_the_model_travels_with_the_pipeline(host, cues, tmp_path):
    nlp = with_cues(host, cues)
    stale = tmp_path / "saved/relrules/patterns/old.yaml"
    stale.parent.mkdir(parents=True)
    stale.write_text("patterns: [{id: old, match: 'e1 ... e2', relation: Old, priority: 9}]")
    nlp.to_disk(tmp_path / "saved")
    as_bytes, pickled = nlp.get_pipe("relrules").to_bytes(), pickle.dumps(nlp.get_pipe("relrules"))
    shutil.rmtree(cues)
    assert [*map(stated, spacy.load(tmp_path / "saved").pipe(TEXTS))] == EXPECTED
    empty = with_cues(spacy.blank("en"), cues).get_pipe("relrules")
    for component in (empty.from_bytes(as_bytes), pickle.loads(pickled)):
        assert stated(component(nlp(TEXTS[0], disable=["relrules"]))) == EXPECTED[0]


@pytest.mark.filterwarnings("ignore::relrules.RelrulesWarning")
def test_rules_and_fallback_travel_too(tmp_path):
    nlp = spacy.blank("en")
    model = nlp.add_pipe("relrules").loaded
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path).get_pipe("relrules").loaded
    assert (loaded.folder, loaded.hash) == (tmp_path / "relrules", model.hash)


def test_relations_survive_a_docbin(host, cues):
    doc = host.make_doc(TEXTS[0])
    doc.user_data["id"] = "memo"
    doc = with_cues(host, cues)(doc)
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (back,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert back._.relations == doc._.relations
    assert back._.relations[0].id == "memo"


def test_several_processes(host, cues):
    docs = with_cues(host, cues).pipe(TEXTS, n_process=2, batch_size=2)
    assert [*map(stated, docs)] == EXPECTED


def test_results_make_a_frame(cues):
    frame = relrules.load(patterns=cues).extract(TEXTS).to_frame()
    assert frame[["id", "first", "second", "e1_start"]].to_numpy().tolist() == [
        ["1", "fog", "delay", 4],
        ["5", "Tea", "tins", 0],
    ]
    assert tuple(Results().to_frame().columns) == tuple(frame.columns) == FLAT_COLUMNS


def test_results_draw_themselves_with_markup_as_text(cues):
    text = "The delay was caused by the fog, <script>alert(1)</script> & all."
    results = relrules.load(patterns=cues).extract(relrules.Document("<img src=x>", text))
    tags, words = [], []
    reader = HTMLParser()
    reader.handle_starttag, reader.handle_data = lambda tag, _: tags.append(tag), words.append
    reader.feed(results._repr_html_())
    assert text in "".join(words).replace("Cause-Effect", "")
    assert not {"script", "img"} & set(tags)
    assert results[0]._repr_html_() == results._repr_html_()
