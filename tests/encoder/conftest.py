import shutil

import pytest

import relrules
from relrules.encoder import vectors
from tests.support import hunting_pairs


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folder of a random BERT that knows the words of the hunting pairs."""
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    from tokenizers import BertWordPieceTokenizer

    folder, tokenizer = tmp_path_factory.mktemp("tiny"), BertWordPieceTokenizer()
    texts = [pair.text for pair in hunting_pairs()]
    tokenizer.train_from_iterator(texts, min_frequency=1, show_progress=False)
    tokens = {token: number for number, token in enumerate(sorted(tokenizer.get_vocab()))}
    BertWordPieceTokenizer(tokens).save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=3,
        num_attention_heads=2,
        max_position_embeddings=64,
        initializer_range=0.1,
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def trained(tiny, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vectors, "cache_folder", lambda: tmp_path_factory.mktemp("cache"))
        folder = tmp_path_factory.mktemp("model")
        return relrules.train(hunting_pairs(), folder, recipe="encoder", encoder=tiny)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def copy(tiny, tmp_path):
    """A copy of the encoder, to edit."""
    return shutil.copytree(tiny, tmp_path / "encoder")
