import subprocess
import sys

import pytest
import yaml

import relrules
from relrules import RelrulesError
from relrules.authoring.listing import list_rules
from relrules.authoring.readings import Reader
from relrules.authoring.words import sample_words, senses_of_word
from relrules.rulebook.library import Library
from relrules.rulebook.writing import scalar
from relrules.syntax.parser import parse
from tests.support import as_semeval, hunting_pairs, run


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    path = tmp_path_factory.mktemp("readings") / "cues.yaml"
    path.write_text(
        "classes: {motion-verb: [go, run], animal: '[isa=animal.n.01]'}\n"
        "patterns: [{id: kept, match: 'arg1 in arg2', means: arg1 is kept in arg2}]"
    )
    return Reader(Library(path))


@pytest.mark.parametrize(
    ("pattern", "reading"),
    [
        ("arg1[isa=jar.n.01]", "X is a kind of jar (jar.n.01)"),
        ("not(e2[lexname=noun.person])", "N2 is not a noun for a person"),
        ("arg1[@animal & !>det]", "X is a kind of animal (animal.n.01) and has no determiner"),
        ("arg2[tag=NNS | dep=dobj]", "Y is a plural noun or a direct object"),
        ("arg2[pos=/NOUN|SPACE/]", "Y is a common noun or a word tagged SPACE"),
        ("arg2[lexname=/noun/]", "Y is a word in WordNet's field noun"),
        ("arg2 ... arg1", "Y comes before X"),
        ("arg1 ... [of & !pos=DET] ... arg2", "X comes before Y, with “of” between them"),
        ("e1 @motion-verb", "N1 is directly followed by a motion verb"),
        (
            "e1 be? caused (by | in) [pos=ADJ] e2",
            "the text reads “N1 (be) caused by/in <an adjective> N2”",
        ),
        (
            "arg1 @filler* [lemma=of & !@filler] arg2",
            "the text reads “X of Y”, ignoring filler words",
        ),
        ("arg1 <nsubj use >dobj arg2", "X is the subject of “use”, whose direct object is Y"),
        ("arg2 >prep >pobj arg1", "Y is modified by a preposition, whose object is X"),
        ("arg1 @object-of [lexname=verb.motion]", "X is the logical object of a verb of motion"),
        ("@kept(arg2, arg1)", "Y is kept in X"),
        ("not(@kept)", "X is not kept in Y"),
        ("not(arg1 of)", "X is not directly followed by “of”"),
        (
            "not(arg1[pos=NOUN & tag=NN])",
            "it is not so that X is a common noun and is a singular noun",
        ),
        (
            "any(@kept, distance < 3)",
            "either X is kept in Y, or there are fewer than 3 words between the two nouns",
        ),
        ("part_of(arg1, arg2)", "WordNet lists X as a part of Y"),
        ('joined_by(arg2, arg1, "be cause by")', "the corpus has “Y be cause by X”"),
        ("estimate(way, e1-e2)", "the step “way” estimates e1-e2"),
        ("e1[nominalises=bake]", "N1 is a noun made from the verb “bake”"),
        ("arg1 >conj+ arg2", "the sentence matches “X >conj+ Y”"),
    ],
)
def test_readings(pattern, reading, reader):
    assert reader.condition(parse(pattern)) == reading


@pytest.mark.filterwarnings("ignore:the figures of")
def test_every_shipped_rule_reads_as_english():
    listings = list_rules(relrules.load())
    assert [own.reading for own in listings if "the sentence matches" in own.reading] == []
    assert len(listings) > 100


def test_rules_with_data_show_what_each_gets_right_and_wrong(cues, tmp_path):
    (data := tmp_path / "data.txt").write_text(as_semeval(hunting_pairs(8)))
    model = cues("id: a, match: 'arg1[isa=bird.n.01] ... the arg2', relation: Preys-On")
    [row] = run("rules", "preys-on", "-p", model.library.path, "--data", data).rows
    assert (row["hits"], row["hits_right"]) == (2, 1)
    assert row["right"][0]["sentence"] == "The <e1>owl</e1> hunts the <e2>vole</e2>."
    assert row["wrong"][0]["key"] == "Other"
    assert "bird" in row["samples"]["bird.n.01"]


def test_the_remembered_list_follows_every_edit(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path / "cache"))
    assert run("rules", "-m", folder) == run("rules", "-m", folder)
    path = folder / "rules" / "learned.yaml"
    path.write_text(path.read_text().replace("hunt", "gulp"))
    for _ in range(2):
        done = run("rules", "-m", folder, "-f", "table")
        assert "“gulp”" in done.out
        assert "stale" in done.err
    next((tmp_path / "cache").rglob("*.json")).write_text("[")
    assert "did you mean 'Preys-On'" in run("rules", "prey-on", "-m", folder).err


def test_rules_needs_no_heavy_library(trained, tmp_path, monkeypatch):
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path))
    command = [sys.executable, "-X", "importtime", "-m", "relrules", "rules", "-m", trained.folder]
    for heavy in ({"spacy", "scipy", "sklearn"}, {"numpy", "lark"}):
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert heavy.isdisjoint(
            line.rpartition("|")[2].strip() for line in done.stderr.splitlines()
        )


def test_a_word_leads_to_its_synsets_and_their_hypernyms():
    first, second, *_ = senses_of_word("Jars")
    assert (first.synset, first.lexname, first.rank) == ("jar.n.01", "noun.artifact", 1)
    assert first.hypernyms[:2] == ["vessel.n.03", "container.n.01"]
    assert "jarful" in second.synonyms
    assert "bottle" in run("synsets", "container.n.01").rows[0]["kinds"]
    with pytest.raises(RelrulesError, match="did you mean 'container'"):
        senses_of_word("containr")


def test_sample_words_are_familiar():
    assert {"man", "child"} <= {*sample_words("lexname", "noun.person")}
    assert "boat" in sample_words("isa", "boat.n.01")


@pytest.mark.parametrize("text", ["Cause-Effect(e1,e2)", "no", "12", "1999-13-01", "0x_", "a: b"])
def test_a_name_is_written_so_that_any_yaml_reader_gets_it_back(text):
    assert yaml.safe_load(f"id: {scalar(text)}") == {"id": text}
