import errno
import gzip
import io
import json
import os
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from relrules import Corpus, Document, RelrulesError, RelrulesWarning, scene
from relrules.index import building
from relrules.index.folder import LOCK, MANIFEST
from tests.index.treebank import long_treebank, treebank


def shard_files(folder):
    return {path.name: path.stat().st_mtime_ns for path in (folder / "shards").glob("*.shard")}


def build_on_a_full_disk(monkeypatch, source, folder, shards=2):
    """The disk fills up in the middle of a shard."""
    stop = len(shard_files(folder)) + shards

    def fsync(_):
        if len(shard_files(folder)) == stop:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(RelrulesError, match="nothing that was finished is lost"):
            Corpus.build(source, folder, jobs=1)


def test_text_jsonl_gzip_and_stdin(tmp_path, monkeypatch):
    (texts := tmp_path / "texts").mkdir()
    (texts / "a.txt.gz").write_bytes(gzip.compress(b"Frost cracks pipes.\n\nHeat cracks glass."))
    (texts / "b.jsonl").write_text('{"id": "b", "text": "Age cracks paint.", "year": 1}\n{"id"\n')
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Ice cracks rocks.")))
    bad = []
    for inputs in ([texts, "-"], [texts]):  # the second run must not read the index as text
        corpus = Corpus.build(inputs, texts / "x.index", on_bad_row=bad.append)
    found = [(hit.id, hit.match.start) for hit in corpus.search('"cracks"')]
    name = str(texts / "a.txt.gz")
    assert found == [(name, 6), (name, 26), ("b", 4), ("stdin", 4)]
    assert (corpus.documents, [error.where.line for error in bad]) == (3, [2, 2])


def test_a_long_document_lies_in_several_shards(tmp_path, small_shards):
    text = "".join(f"Valve {number} leaks.\n\n" for number in range(30))
    corpus = Corpus.build(Document("log", text), tmp_path / "x", jobs=1)
    assert corpus.documents == 1 < len(corpus.manifest.shards)
    numbers = [text[hit.match.start : hit.match.end] for hit in corpus.search(r"[word=/\d+/]")]
    assert numbers == [str(number) for number in range(30)]


def test_a_shard_parsed_in_parts_is_the_same(tmp_path, monkeypatch):
    texts = ["Old valves leak.", " ", "Old pumps leak oil.", "Valves rust. Pumps hum."]
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    whole = Corpus.build(documents, tmp_path / "whole")
    monkeypatch.setattr(scene, "BATCH_CHARACTERS", 1)
    parts = Corpus.build(documents, tmp_path / "parts")
    assert list(parts.search("[] > []")) == list(whole.search("[] > []")) != []
    assert len({next(c.map(lambda shard, _: shard.lexeme_count)) for c in (whole, parts)}) == 1


def test_offsets_may_pass_two_thousand_million(tmp_path):
    corpus = Corpus.build(Document("log", "Valves leak.", offset=2**32), tmp_path / "x")
    assert next(corpus.search("leak")).match.start == 2**32 + 7


def test_only_new_documents_are_added(corpus, source):
    before = shard_files(corpus.path)
    source.write_text(treebank(2, "early") + treebank(12), encoding="utf-8")
    grown = Corpus.build(source, corpus.path, jobs=1)
    assert (corpus.count("rain"), grown.count("rain"), grown.documents) == (10, 14, 14)
    assert before.items() <= shard_files(corpus.path).items()


def test_changed_text_is_added_with_a_warning(corpus, source):
    source.write_text(treebank(1).replace("rain", "snow"), encoding="utf-8")
    with pytest.warns(RelrulesWarning, match="other text under the id 'doc0'"):
        assert Corpus.build(source, corpus.path).count("snow") == 1


def test_a_full_disk_loses_no_finished_shard(source, tmp_path, small_shards, monkeypatch):
    build_on_a_full_disk(monkeypatch, source, folder := tmp_path / "x")
    with pytest.raises(RelrulesError, match="not finished"):
        Corpus.of(folder)
    finished = shard_files(folder)
    assert len(finished) == len([*(folder / "shards").iterdir()]) == 2
    assert Corpus.build(source, folder, jobs=1).count("rain") == 10
    assert finished.items() < shard_files(folder).items()


def test_a_stopped_addition_leaves_the_index_as_it_was(corpus, tmp_path, monkeypatch):
    (more := tmp_path / "more.conllu").write_text(treebank(8, "more"), encoding="utf-8")
    (other := tmp_path / "other.conllu").write_text(treebank(1, "other"), encoding="utf-8")
    build_on_a_full_disk(monkeypatch, more, corpus.path)
    finished = shard_files(corpus.path)
    with pytest.warns(RelrulesWarning, match=r"unfinished run over .*more\.conllu"):
        assert Corpus.open(corpus.path).count("rain") == 10
    with pytest.warns(RelrulesWarning, match="unfinished run"):
        assert Corpus.build(other, corpus.path).count("rain") == 11
    assert Corpus.build(more, corpus.path, jobs=1).count("rain") == 19
    assert finished.items() < shard_files(corpus.path).items()


def test_a_killed_run_is_taken_up_again(tmp_path):
    (source := tmp_path / "long.conllu").write_text(long_treebank(20_000), encoding="utf-8")
    folder = tmp_path / "x"
    script = "import sys, relrules; relrules.Corpus.build(*sys.argv[1:], jobs=2)"
    command = [sys.executable, "-c", script, source, folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as run:
        while run.poll() is None and not shard_files(folder):
            time.sleep(0.002)
        run.kill()
        run.communicate(timeout=30)  # the pipe closes only when the workers have ended too
    finished = shard_files(folder)
    with pytest.raises(RelrulesError, match="not finished"):
        Corpus.open(folder)
    corpus = Corpus.build(source, folder, jobs=1)
    assert (corpus.documents, corpus.sentences, corpus.count("rain")) == (1, 20_000, 5_000)
    assert finished.items() <= shard_files(folder).items()


def test_a_second_writer_is_refused_and_a_reader_is_not(corpus, source):
    with FileLock(corpus.path / LOCK):
        with pytest.raises(RelrulesError, match="another run is writing"):
            Corpus.build(source, corpus.path)
        assert Corpus.open(corpus.path).count("rain") == 10


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [flip_a_byte, lambda path: path.write_bytes(b""), lambda path: path.unlink()],
    ids=["one-bit", "empty", "missing"],
)
def test_a_damaged_shard_is_named_and_can_be_made_again(corpus, source, damage, monkeypatch):
    name = corpus.manifest.shards[2].name
    damage(corpus.path / "shards" / f"{name}.shard")
    with pytest.raises(RelrulesError, match=f"damaged: shards/{name}"):
        Corpus.open(corpus.path)
    (corpus.path / MANIFEST).unlink()
    written, write = [], building.write_shard
    monkeypatch.setattr(building, "write_shard", lambda *given: written.append(write(*given)))
    assert (Corpus.build(source, corpus.path, jobs=1).count("rain"), len(written)) == (10, 1)


def test_a_shard_lost_after_opening_is_named(corpus):
    next((corpus.path / "shards").iterdir()).unlink()
    with pytest.raises(RelrulesError, match="is missing"):
        corpus.count("rain")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda fields: fields | {"format": 2, "novelty": 1}, "has format 2"),
        (lambda fields: fields | {"shards": [{"name": "../x"}]}, "damaged"),
        (lambda fields: [], "damaged"),
    ],
)
def test_a_newer_or_damaged_manifest_is_refused(corpus, source, change, message):
    path = corpus.path / MANIFEST
    path.write_text(json.dumps(change(json.loads(path.read_text()))))
    for use in (lambda: Corpus.open(corpus.path), lambda: Corpus.build(source, corpus.path)):
        with pytest.raises(RelrulesError, match=message):
            use()


def test_wrong_folders_and_settings_are_refused(corpus, source, tmp_path):
    (blank := tmp_path / "blank.txt").write_text("\n")
    for use, message in [
        (lambda: Corpus.open(tmp_path), "no index here"),
        (lambda: Corpus.build(source, tmp_path), "in use for something else"),
        (lambda: Corpus.build(corpus.path, tmp_path / "a"), "this is an index"),
        (lambda: Corpus.build(blank, tmp_path / "b"), "no text"),
        (lambda: Corpus.build(tmp_path / "absent.txt", tmp_path / "c"), "cannot read"),
        (lambda: Corpus.build(source, corpus.path, entities=True), "built without entities"),
        (lambda: Corpus.build(source, tmp_path / "d", entities=True), "no named entities"),
    ]:
        with pytest.raises(RelrulesError, match=message):
            use()
    assert not any((tmp_path / name).exists() for name in "abcd")
