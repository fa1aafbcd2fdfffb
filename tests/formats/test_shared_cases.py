"""The case files and real samples that are kept beside the repository."""

from pathlib import Path

import pytest

from relrules.boundaries import passages
from relrules.errors import RelrulesWarning
from relrules.formats.reading import read_documents, read_examples, read_pairs
from tests.formats.reading_helpers import facts, read_with_faults

SHARED = Path(__file__).parents[3] / "shared"
CASES, DATA = SHARED / "cases/files", SHARED / "data"
pytestmark = pytest.mark.skipif(not (CASES.is_dir() and DATA.is_dir()), reason="needs ../shared")

FOUR_PAIRS = [
    ("outage", "branch", "Cause-Effect(e2,e1)"),
    ("toffees", "piñata", "Content-Container(e1,e2)"),
    ("brake lever", "scooter", "Component-Whole(e1,e2)"),
    ("plumber", "café", "Other"),
]


@pytest.mark.parametrize(
    "name",
    [
        *("clean.txt", "bom-crlf.txt", "windows-1252.txt", "utf-16.txt", "padded-tags.txt"),
        *("semicolon.csv", "tacred.json", "opennre.jsonl"),
    ],
)
def test_each_form_gives_the_four_pairs_whatever_its_name(name, saved):
    pairs = read_pairs(CASES / name)
    assert facts(pairs) == FOUR_PAIRS
    assert [pair.id for pair in pairs] == ["1", "2", "3", "4"]
    assert read_pairs(saved((CASES / name).read_bytes())) == pairs


def test_quotes_and_semicolons_survive_the_table():
    assert read_pairs(CASES / "semicolon.csv") == read_pairs(CASES / "clean.txt")


@pytest.mark.parametrize("name", ["brat-crlf.ann", "brat-crlf.txt"])
def test_brat_offsets_count_crlf_as_two(name):
    pairs = read_pairs(CASES / name)
    assert facts(pairs) == FOUR_PAIRS
    assert [pair.offset + pair.e1[0] for pair in pairs] == [4, 47, 88, 140]
    assert [pair.text for pair in pairs] == [pair.text for pair in read_pairs(CASES / "clean.txt")]


def test_bad_rows_are_reported_and_the_rest_read():
    pairs, faults = read_with_faults(CASES / "bad-rows.txt")
    assert facts(pairs) == FOUR_PAIRS
    assert [pair.id for pair in pairs] == ["1", "3", "4", "6"]
    assert faults == [(5, "<e1> is not closed"), (17, "e1 is empty")]


def test_wrapped_lines_join_and_the_heading_does_not():
    (document,) = read_documents(CASES / "hard-wrapped.txt")
    assert document.words(195, 200) == "frost"
    firsts = [document.words(*span).split()[0] for span in passages(document.text)]
    assert firsts == ["Late", "Notes", "The"]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("formats/labelstudio.json", 1),
        ("formats/opennre.jsonl", 60),
        ("formats/prodigy.jsonl", 72),
        ("semeval2010/TRAIN_FILE.TXT", 8000),
    ],
)
def test_real_files_are_read_whole(name, count):
    assert len(read_pairs(DATA / name, labelled=True)) == count


def test_real_brat_events_with_two_arguments_are_relations():
    with pytest.warns(RelrulesWarning, match="no pairs: 2"):
        assert len(read_pairs(DATA / "formats/brat.ann")) == 9


def test_semeval_2007_has_its_senses_and_answers():
    pairs = read_pairs(DATA / "semeval2007/train", labelled=True)
    assert len(pairs) == 980
    assert {pair.label for pair in pairs} == {"true", "false"}
    assert len({pair.query.partition("(")[0] for pair in pairs}) == 7
    assert sum(sense is None for pair in pairs for sense in pair.senses) == 46


def test_annotated_documents_keep_their_groups():
    documents = read_examples(DATA / "drug-effects/train.jsonl")
    assert len(documents) == 3059
    assert all(d.group and d.entities and d.relations is not None for d in documents)
