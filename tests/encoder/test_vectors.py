import json

import numpy as np
import pytest

from relrules import Pair
from relrules.corpus.parser import Parser
from relrules.encoder.vectors import Encoder
from relrules.encoder.wording import wordings_of
from relrules.errors import RelrulesError
from relrules.recipes.schema import Encoding
from relrules.scene import Scene
from tests.support import hunting_pairs


def matcher_of(*pairs):
    pairs = [Pair.marked(pair) if isinstance(pair, str) else pair for pair in pairs]
    return Scene.parse(pairs, Parser(), {}).marked().matcher


def vectors_of(folder, matcher, cached=False, **encoding):
    vectors = Encoder(Encoding(str(folder), **encoding)).vectors(matcher, cached=cached)
    return vectors.astype(np.float32)


def configure(folder, **settings):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | settings))


@pytest.fixture(scope="module")
def matcher():
    return matcher_of(*hunting_pairs(12))


def test_the_encoder_reads_the_cleaned_sentence_in_text_order():
    own = matcher_of(
        "The <e2>barn owl</e2>'s\n  <e1>nest</e1>, again.", "<e1>Fox</e1> <e2>den</e2>"
    )
    assert wordings_of(own.shard, own.pairs) == [
        ("The ", "barn owl", "'s ", "nest", ", again."),
        ("", "Fox", " ", "den", ""),
    ]


def test_vectors_are_the_states_that_transformers_gives(tiny):
    import torch
    from tokenizers import Tokenizer
    from transformers import AutoModel

    tokens = Tokenizer.from_file(str(tiny / "tokenizer.json")).encode(
        "The owl hunts the vole. The owl [MASK] the vole."
    )
    with torch.no_grad():
        layers = AutoModel.from_pretrained(tiny)(
            torch.tensor([tokens.ids]), output_hidden_states=True
        ).hidden_states
    states = torch.stack(layers[1:3]).mean(0)[0].numpy()
    expected = [states[2], states[5], states[3:5].mean(0), states[tokens.tokens.index("[MASK]")]]
    own = matcher_of("The <e1>owl</e1> hunts the <e2>vole</e2>.")
    found = vectors_of(tiny, own, from_depth=0.3, to_depth=0.7)
    assert found[0] == pytest.approx(np.array(expected), abs=0.06)


def test_a_vector_does_not_depend_on_the_other_pairs(tiny, matcher):
    alone = vectors_of(tiny, matcher.on(matcher.pairs[np.array([4])]))
    assert alone[0] == pytest.approx(vectors_of(tiny, matcher)[4], abs=0.005)


def test_a_sentence_that_is_too_long_keeps_its_arguments_and_the_prompt(tiny):
    filler = "the fox slept near the hare " * 40
    own = matcher_of(f"{filler} <e1>owl</e1> {filler} <e2>vole</e2> {filler}")
    assert (np.linalg.norm(vectors_of(tiny, own)[0], axis=1) > 1).tolist() == [True] * 4


def test_the_cache_goes_by_content(tiny, copy, matcher, cache, monkeypatch):
    first = vectors_of(tiny, matcher)
    assert not cache.exists()
    assert (vectors_of(tiny, matcher, cached=True) == first).all()
    assert (vectors_of(tiny, matcher, cached=True, marking="a {}") != first).any()
    monkeypatch.setattr(Encoder, "_network", None)
    assert (vectors_of(copy, matcher, cached=True) == first).all()
    monkeypatch.undo()
    monkeypatch.setattr("relrules.encoder.vectors.cache_folder", lambda: cache)
    configure(copy, hidden_act="relu")
    assert (vectors_of(copy, matcher, cached=True) != first).any()


def test_settings_that_name_code_or_other_files_are_ignored(tiny, copy, matcher):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w')")
    (copy / "adapter_model.bin").write_bytes(b"not weights")
    configure(
        copy,
        auto_map={"AutoConfig": "own.Config", "AutoModel": "own.Model"},
        attn_implementation="unknown",
        transformers_weights="adapter_model.bin",
    )
    assert (vectors_of(copy, matcher) == vectors_of(tiny, matcher)).all()
    assert not (copy / "ran").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        pytest.param(
            lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"),
            "pickled weights",
            id="pickle",
        ),
        pytest.param(lambda f: (f / "tokenizer.json").unlink(), "no tokenizer", id="tokenizer"),
        pytest.param(lambda f: f.rename(f.with_name("gone")), "no encoder in", id="moved"),
        pytest.param(lambda f: (f / "model.safetensors").write_text("?"), "cannot load", id="cut"),
        pytest.param(lambda f: configure(f, model_type="own"), "model_type 'own'", id="type"),
        pytest.param(lambda f: configure(f, num_hidden_layers=6), "weights lack", id="layers"),
    ],
)
def test_an_unusable_encoder_is_refused(copy, matcher, damage, message):
    damage(copy)
    with pytest.raises(RelrulesError, match=message):
        vectors_of(copy, matcher)


def test_the_hub_is_asked_only_for_data_and_only_without_a_fitting_copy(tiny, monkeypatch):
    calls = []

    def download(name, allow_patterns, local_files_only):
        calls.append(local_files_only)
        assert all(own.endswith((".json", ".safetensors")) for own in allow_patterns)
        if not local_files_only:
            raise ConnectionError("no network")
        return tiny

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert Encoder(Encoding("some/name")).files.name == "some/name"
    assert calls == [True]
    with pytest.raises(RelrulesError, match=r"cannot get the encoder 'some/name' \(no network"):
        Encoder(Encoding("some/name"), "another fingerprint")
