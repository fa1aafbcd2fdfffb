import pickle
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from relrules import RelrulesError
from relrules.corpus import download, parser, pipeline
from relrules.corpus.parser import Parser
from relrules.corpus.parses import ParseCache, Passage
from relrules.corpus.pipeline import load_pipeline, parse_of

# Between them these meet rules of one token and of two, and words whose norm varies.
TEXTS = [
    "There are geese in the barn, and they ain't gonna leave. Let's see who's gotta feed 'em.",
    "C'm on, y'all: I can't, she won't, and we'd had nothin' better than those.",
    "He's been to Ann's farm in Ohio, but that is what the 3 oldest leaves did.",
    "Two  spaces\nand a line break.",
    "",
    "Word",
    "The pump that we bought in May was leaking because its seals had hardened. " * 40,
]
PASSAGES = [*map(Passage, TEXTS)]


@pytest.fixture(scope="module")
def stock():
    import spacy

    return [parse_of(doc) for doc in spacy.load(Parser().locate()[0]).pipe(TEXTS)]


def test_parses_are_those_of_stock_spacy(stock):
    ours = load_pipeline(Parser().locate()[0], True)
    assert ours._rules
    assert ours._encoder
    for _ in range(2):  # the second time from memory
        assert Parser(entities=True).parse(PASSAGES) == stock


def test_parses_do_not_depend_on_their_batch_or_thread(stock, monkeypatch):
    plain = [parse._replace(ents=[""] * len(parse.ents)) for parse in stock]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda one: Parser().parse([one])[0], PASSAGES)) == plain
    before = load_pipeline(Parser().locate()[0], False).nlp
    monkeypatch.setattr(pipeline, "WORD_LIMIT", 0)
    assert Parser().parse(PASSAGES) == plain
    assert load_pipeline(Parser().locate()[0], False).nlp is not before


def test_several_processes_give_the_same_parses(monkeypatch):
    monkeypatch.setattr(parser, "_WORTH_SHARING", 0)
    monkeypatch.setattr(parser, "_BATCH_CHARACTERS", 50)
    assert Parser(jobs=2).parse(PASSAGES) == Parser().parse(PASSAGES)


def test_a_failed_download_says_how_to_install_by_hand(tmp_path, monkeypatch):
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path))
    offline = subprocess.CompletedProcess([], 1, "", "Traceback\nOSError: no network")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: offline)
    with pytest.raises(RelrulesError, match=r"no network\nhint: .*spacy download .*config\.cfg"):
        download.downloaded_pipeline(lambda *_: None)
    assert not any(path.is_dir() for path in tmp_path.iterdir())


def test_a_damaged_download_is_fetched_again(tmp_path, monkeypatch):
    if not (sound := Path(Parser().locate()[0])).is_dir():
        pytest.skip("the parser is installed as a package")

    def fetch(command, **_):
        shutil.copytree(sound, Path(command[-1], "site-packages", "en_core_web_sm", sound.name))
        return subprocess.CompletedProcess(command, 0, "", "")

    (damaged := tmp_path / sound.name).mkdir()
    (damaged / "config.cfg").write_text("[nl")
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", fetch)
    assert Parser().parse([Passage("The dogs barked")])[0].lemmas == ["the", "dog", "bark"]


def test_a_pipeline_that_is_missing_or_broken_is_named(tmp_path):
    with pytest.raises(RelrulesError, match="no spaCy pipeline 'os'"):
        Parser("os").parse(PASSAGES)
    (tmp_path / "config.cfg").touch()
    with pytest.raises(RelrulesError, match="cannot load") as raised:
        Parser(str(tmp_path)).parse(PASSAGES)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def garble_rows(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE parses SET value = 'x'")


@pytest.mark.parametrize("damage", [garble_rows, lambda path: path.write_bytes(b"junk" * 999)])
def test_a_damaged_parse_cache_is_rebuilt(tmp_path, stock, damage):
    cache, parses = ParseCache(tmp_path / "parses", "parser"), {PASSAGES[0]: stock[0]}
    cache.write(parses)
    damage(tmp_path / "parses")
    assert cache.read(PASSAGES) == {}
    cache.write(parses)
    assert cache.read(PASSAGES) == parses
