import subprocess
import sys

import pytest
from hypothesis import given

from relrules.syntax import nodes as n
from relrules.syntax import remembered
from relrules.syntax.parser import parse, standing_alone
from relrules.syntax.printer import to_text
from relrules.syntax.remembered import Trees
from tests.match import strategies as some

TEXT = "e1 be? [lemma=cause & pos=VERB] by e2"


def read(trees, text=TEXT):
    return trees.parse(text, standing_alone(text))


@pytest.fixture
def saved(tmp_path):
    read(trees := Trees(tmp_path / "trees"))
    trees.save()
    return tmp_path / "trees"


@pytest.fixture
def parsed(monkeypatch):
    texts = []
    monkeypatch.setattr(remembered, "parse", lambda text, _: texts.append(text) or parse(text))
    return texts


@some.seeded(60)
@given(some.conditions)
def test_a_stored_tree_is_the_parsed_one_with_every_place(tmp_path_factory, condition):
    path, text = tmp_path_factory.getbasetemp() / "trees", to_text(condition)
    first = read(trees := Trees(path), text)
    trees.save()
    again = read(Trees(path), text)
    assert again == first == parse(text)
    places = ([part.error("").where for part in n.walk(tree)] for tree in (again, parse(text)))
    assert next(places) == next(places)


def test_a_stored_pattern_is_not_parsed_again(saved, parsed):
    assert (read(Trees(saved)), parsed) == (parse(TEXT), [])


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b.replace(b"VERB", b"NOUN", 2)])
def test_a_damaged_file_changes_no_tree(saved, parsed, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert (read(Trees(saved)), parsed) == (parse(TEXT), [TEXT])


def test_the_file_keeps_the_latest_patterns_that_fit(saved, parsed, monkeypatch):
    monkeypatch.setattr(remembered, "_KEPT_CHARACTERS", len(TEXT) + 1)
    read(trees := Trees(saved), "e1 of e2")
    trees.save()
    for text in ("e1 of e2", TEXT):
        read(Trees(saved), text)
    assert parsed == ["e1 of e2", TEXT]


def test_a_cache_that_cannot_be_written_is_no_fault(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path / "file" / "cache"))
    done = subprocess.run([sys.executable, "-m", "relrules", "rules"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"caused-by" in done.stdout
