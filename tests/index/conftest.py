import pytest

from relrules import Corpus
from relrules.index import batches
from tests.index.treebank import treebank


@pytest.fixture
def small_shards(monkeypatch):
    """Two of the treebank's documents fill a shard."""
    monkeypatch.setattr(batches, "SMALLEST_BATCH", 300)
    monkeypatch.setattr(batches, "LARGEST_BATCH", 300)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "news.conllu"
    path.write_text(treebank(10), encoding="utf-8")
    return path


@pytest.fixture
def corpus(source, tmp_path, small_shards):
    return Corpus.build(source, tmp_path / "news.index", jobs=1)
