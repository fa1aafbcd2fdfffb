"""Files, folders and standard input, whatever their format."""

import gzip
import io
import sys
import tracemalloc

import pytest

from relrules.errors import RelrulesError
from relrules.formats import documents, text
from relrules.formats.reading import ReadOptions, read_documents, read_examples, read_pairs
from tests.formats.reading_helpers import jsonl, read_with_faults

MARKED = "<e1>Fog</e1> caused <e2>delays</e2>."


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(monkeypatch, pack):
    piped = io.BytesIO(pack(f"text;label\n{MARKED};Other\n".encode("utf-16")))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    assert [(pair.text, pair.label) for pair in read_pairs("-")] == [
        ("Fog caused delays.", "Other")
    ]


def test_a_folder_gives_its_files_in_order_and_reports_those_it_cannot(saved, tmp_path):
    saved("Rain.", "b/c.txt")
    saved(gzip.compress(jsonl({"text": "Fog."}).encode()), "a.jsonl.gz")
    saved(b"%PDF-1.7 and so on", "a.pdf")
    saved("Hidden.", ".git/notes")
    found, faults = read_with_faults(tmp_path, read_documents)
    assert [d.text for d in found] == ["Fog.", "Rain."]
    assert found[0].id.endswith("a.jsonl.gz:1")
    assert faults == [(0, "this is a PDF file, not text")]


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights there")
def test_a_link_that_leads_back_up_is_not_followed(saved, tmp_path):
    saved("Rain.", "b/c.txt")
    (tmp_path / "b/up").symlink_to(tmp_path)
    assert len(list(read_documents(tmp_path))) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"\xef\xbb\xbf", "the file is empty"),
        (b"text,label\n", "the file has no rows"),
        (b"[]", "the file has no rows"),
        (bytes(range(256)), "not a text file"),
        (MARKED.encode("utf-16-le"), "not a text file"),
        (gzip.compress(MARKED.encode())[:-9], "cannot read the file"),
        (b"PK\x03\x04 and no more", "cannot read the workbook"),
        (b"Fog caused delays.", "no sentence with <e1> and <e2> marks"),
    ],
)
def test_a_file_that_is_no_use_is_an_error_of_its_own(saved, content, message):
    with pytest.raises(RelrulesError, match=message):
        read_examples(saved(content), on_bad_row=lambda error: None)


def test_missing_file(tmp_path):
    with pytest.raises(RelrulesError, match="cannot read the file"):
        list(read_documents(tmp_path / "nothing"))


def test_the_format_can_be_forced(saved):
    path = saved(row := jsonl({"text": "Fog."}))
    assert [d.text for d in read_documents(path, options=ReadOptions("text"))] == [row]
    with pytest.raises(RelrulesError, match="did you mean 'tacred'"):
        ReadOptions("tacrd")


def test_a_huge_line_is_refused(saved, monkeypatch):
    monkeypatch.setattr(text, "ROW_LIMIT", 300_000)
    with pytest.raises(RelrulesError, match=":2: the line has over 300,000 characters"):
        read_pairs(saved(f"{MARKED}\n{'a' * 2_000_000}"))


@pytest.mark.parametrize("unit", ["Fog caused long delays. ", "Fog caused delays.\n\n", "x"])
def test_a_long_text_streams_in_pieces_that_end_with_a_sentence(saved, monkeypatch, unit):
    monkeypatch.setattr(text, "_BLOCK", 1 << 14)
    monkeypatch.setattr(documents, "PIECE_SIZE", 30_000)
    whole = unit * (2_000_000 // len(unit))
    pieces = read_documents(saved(gzip.compress(whole.encode())))
    done = len(next(pieces).text)  # also imports what is needed
    tracemalloc.start()
    for piece in pieces:
        assert piece.offset == done
        assert whole.startswith(piece.text, done)
        assert piece.text.endswith(unit)
        done += len(piece.text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert done == len(whole)
    assert peak < 1_000_000
