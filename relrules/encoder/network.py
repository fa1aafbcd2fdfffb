"""Running the encoder: from texts to the mean state of some of their spans."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from tokenizers import Tokenizer

from relrules.arrays import Floats
from relrules.encoder import int8
from relrules.encoder.files import CONFIG, TOKENIZER, WEIGHTS, EncoderFiles
from relrules.encoder.wording import Wording
from relrules.errors import Location, RelrulesError
from relrules.recipes.schema import Encoding

_BATCH_TOKENS = {"cpu": 600, "cuda": 16_000, "mps": 4_000}
_LARGEST = torch.finfo(torch.half).max
_MASKS = ("<mask>", "[MASK]", "<extra_id_0>")
# With these, a configuration could have transformers fetch code, or read other files.
_UNSAFE_SETTINGS = ("auto_map", "_implementation", "quantization_config", "transformers_weights")
_SAMPLE = (
    "After the storm, two of the village's 14 fishermen (who had not slept) poured the oil "
    "from a rusty barrel into bottles, and wrote a report about its cause."
)


class Network:
    def __init__(self, files: EncoderFiles, encoding: Encoding):
        self._encoding = encoding
        gpu = torch.accelerator.current_accelerator(check_available=True)
        self._device = gpu.type if gpu and gpu.type in _BATCH_TOKENS else "cpu"
        try:
            self._tokenizer = Tokenizer.from_file(str(files.folder / TOKENIZER))
            self._tokenizer.no_padding()
            config = _configuration(files)
            self._lowest = round(encoding.from_depth * config.num_hidden_layers)
            # The layers above the last that is wanted are not even built.
            config.num_hidden_layers = max(1, round(encoding.to_depth * config.num_hidden_layers))
            self._model = _load(files, config).to(self._device)
            # RoBERTa's positions start at two.
            self._longest = getattr(config, "max_position_embeddings", 512) - 2
            self._tokenizer.no_truncation()
            sample = self._inputs([self._tokenizer.encode(_SAMPLE).ids[: self._longest]])
            if self._device == "cpu" and int8.is_supported():
                int8.quantise(self._model, sample)
        except Exception as error:  # three libraries, each with errors of its own
            cause = str(error).strip().partition("\n")[0]
            hint = "it must be a text encoder that transformers knows, such as BERT or RoBERTa"
            message = f"cannot load the encoder ({cause})"
            raise RelrulesError(message, Location(files.name), hint) from None
        known = (mask for mask in _MASKS if self._tokenizer.token_to_id(mask) is not None)
        self._mask = next(known, "...")

    def vectors(self, wordings: Sequence[Wording]) -> Iterator[dict[Wording, Floats]]:
        """A batch at a time, each wording's (spans, width) states, averaged over the layers."""
        by_length = defaultdict(list)  # so that nothing is padded
        for wording in wordings:
            tokens, shares = self._tokenised(wording)
            by_length[len(tokens)].append((wording, tokens, shares))
        for length, alike in by_length.items():
            size = max(1, _BATCH_TOKENS[self._device] // length)
            for start in range(0, len(alike), size):
                batch, ids, pooling = zip(*alike[start : start + size], strict=True)
                with torch.inference_mode():
                    layers = self._model(**self._inputs(ids), output_hidden_states=True)
                    mean = torch.stack(layers.hidden_states[self._lowest :]).mean(0).cpu()
                    pooled = torch.from_numpy(np.array(pooling)) @ mean
                # T5's states can pass the range of half precision.
                halves = pooled.clamp(-_LARGEST, _LARGEST).half().numpy()
                yield dict(zip(batch, halves, strict=True))

    def _inputs(self, ids: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
        return {"input_ids": torch.tensor(ids, device=self._device)}

    def _tokenised(self, wording: Wording) -> tuple[list[int], Floats]:
        """Also gives each token's share in each span's mean, as (spans, tokens)."""
        for shorter in wording.shortenings():
            text, spans = shorter.spelt(self._encoding.marking, self._encoding.prompt, self._mask)
            if len(tokens := self._tokenizer.encode(text)) <= self._longest:
                break
        tokens.truncate(self._longest)
        (starts, ends), (firsts, lasts) = np.array(tokens.offsets).T, np.array(spans).T
        inside = (starts < lasts[:, None]) & (ends > firsts[:, None])
        shares = inside / inside.sum(axis=1, keepdims=True).clip(min=1)
        return tokens.ids, shares.astype(np.float32)


def _configuration(files: EncoderFiles) -> Any:
    stated = json.loads((files.folder / CONFIG).read_bytes())
    safe = {key: value for key, value in stated.items() if not key.endswith(_UNSAFE_SETTINGS)}
    if (kind := safe.get("model_type")) not in transformers.CONFIG_MAPPING:
        raise ValueError(f"unknown model_type '{kind}'")
    return transformers.CONFIG_MAPPING[kind].from_dict(safe)


def _load(files: EncoderFiles, config: Any) -> Any:
    """The weights are handed over as tensors, so transformers itself opens no file."""
    if type(config) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
        kind = transformers.MODEL_FOR_TEXT_ENCODING_MAPPING[type(config)]
    else:
        kind = transformers.MODEL_MAPPING[type(config)]
    weights: dict[str, torch.Tensor] = {}
    for path in sorted(files.folder.glob(WEIGHTS)):
        weights |= load_file(path)
    logging = transformers.logging
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # it would list the unused weights of the pretraining head
    logging.disable_progress_bar()
    try:
        model, report = kind.from_pretrained(
            None, config=config, state_dict=weights, dtype=torch.float32, output_loading_info=True
        )
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ValueError(f"its weights lack {missing[0]}")
    return (model.get_encoder() if model.config.is_encoder_decoder else model).eval()
