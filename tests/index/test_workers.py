import os
import socket
import time
import warnings
from functools import partial

import pytest

from relrules import Corpus, Document, RelrulesError, workers
from relrules.errors import SkippedWarning
from relrules.index.batches import Piece, batches, tapered
from relrules.workers import Workers
from tests.index.treebank import treebank
from tests.support import run


def test_quick_work_stays_here_and_slow_work_moves(monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 0.1)

    def slow(item):
        time.sleep(0.06)
        return item, os.getpid()

    assert set(Workers(2).map_quick(lambda _: os.getpid(), range(50))) == {os.getpid()}
    items, processes = zip(*Workers(2).map_quick(slow, range(8)), strict=True)
    assert items == tuple(range(8))
    assert processes[0] == os.getpid() != processes[-1]


def test_items_are_taken_only_as_needed():
    items = iter(range(1000))
    answers = Workers(2).map(abs, items)
    assert next(answers) == 0
    answers.close()
    assert next(items) < 10


def test_a_dead_worker_is_reported():
    with pytest.raises(RelrulesError, match="worker process was stopped"):
        list(Workers(2).map(os._exit, [1, 1, 1]))


def test_an_address_with_no_scheduler_is_reported(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(RelrulesError, match="no Dask scheduler answers"):
            list(Workers(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}").map(abs, [1]))


def test_a_cluster_agrees_with_a_local_run_though_workers_die(tmp_path, small_shards):
    distributed = pytest.importorskip("distributed")
    (source := tmp_path / "news.conllu").write_text(treebank(60), encoding="utf-8")
    local = Corpus.build(source, tmp_path / "local", jobs=1)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        killed = []

        def kill_a_worker(stage, done, total):
            if done and not killed:
                killed.append(process := cluster.workers[0].process.process)
                cluster.sync(process.kill)

        address = cluster.scheduler_address
        remote = Corpus.build(
            source, tmp_path / "remote", scheduler=address, progress=kill_a_worker
        )
        assert killed[0].exitcode not in (None, 0)
        for entry in local.manifest.shards:
            here, there = (c.path / "shards" / f"{entry.name}.shard" for c in (local, remote))
            assert here.read_bytes() == there.read_bytes()
        assert remote.manifest == local.manifest
        assert list(remote.search("e1 of the e2")) == list(local.search("e1 of the e2"))

        def dying_once(shard, documents):
            if documents[0].id == "doc20" and not (tmp_path / "died").exists():
                (tmp_path / "died").touch()
                os._exit(1)
            return documents[0].id

        assert list(remote.map(dying_once)) == [f"doc{number}" for number in range(0, 60, 2)]
        assert (tmp_path / "died").exists()

        (cues := tmp_path / "cues.yaml").write_text(
            "patterns: [{id: of, match: 'arg1 of the arg2', relation: Of}]"
        )
        here = run("extract", local.path, "-p", cues, "--jobs", 1).rows
        assert here
        for given in (remote.path, source):
            assert run("extract", given, "-p", cues, "--scheduler", address).rows == here


def test_a_workers_warning_is_given_here():
    with pytest.warns(SkippedWarning) as given:
        list(Workers(2).map(partial(warnings.warn, category=SkippedWarning), "abc"))
    assert [str(own.message) for own in given] == ["a", "b", "c"]


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_the_last_batches_are_cut_smaller_for_several_workers(jobs):
    pieces = [Piece(Document(str(number), "word " * 400)) for number in range(1000)]
    whole = list(batches(pieces, 2.5))
    cut = list(tapered(whole, Workers(jobs)))
    assert [piece for batch in cut for piece in batch.pieces] == pieces
    assert (cut == whole) == (jobs == 1)
    assert cut[: len(whole) - jobs] == whole[:-jobs]
    assert jobs == 1 or max(len(batch.pieces) for batch in cut[-2:]) < 25
