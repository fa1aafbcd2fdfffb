"""spaCy's token encoder, with the same arithmetic and none of the work that only training needs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from relrules.arrays import Floats

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WORD_KEY: list[int | str] = ["ORTH", "NORM", "SPACY"]
_DECIDED_BY_KEY = {*_WORD_KEY, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}
_ROWS_AT_ONCE = 384  # their intermediate results stay in the processor's cache


class _Layer(NamedTuple):
    weights: Floats  # (pieces * width, 3 * width), piece by piece
    bias: Floats
    scale: Floats
    shift: Floats


class Encoder:
    """A word's embedding ignores its neighbours, so it is computed once and remembered."""

    @staticmethod
    def fits(nlp: "Language") -> bool:
        model = nlp.config["components"].get("tok2vec", {}).get("model", {})
        embed, encode = model.get("embed", {}), model.get("encode", {})
        return bool(
            embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
            and _DECIDED_BY_KEY.issuperset(embed["attrs"])
            and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
            and encode["window_size"] == 1
            and nlp.get_pipe("tok2vec").model.ops.xp is np  # type: ignore[attr-defined]
        )

    def __init__(self, nlp: "Language"):
        model: Any = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        self._vocab, self._embed, self._gemm = nlp.vocab, model.get_ref("embed"), model.ops.gemm
        parts = [*model.get_ref("encode").walk(order="dfs_pre")]
        maxouts, norms = ([p for p in parts if p.name == name] for name in ("maxout", "layernorm"))
        self._layers = [
            _Layer(
                np.concatenate(maxout.get_param("W").transpose(1, 0, 2)),
                maxout.get_param("b").T.ravel(),
                norm.get_param("G"),
                norm.get_param("b"),
            )
            for maxout, norm in zip(maxouts, norms, strict=True)
        ]
        self._width: int = len(self._layers[0].scale)
        self._rows: dict[bytes, int] = {}
        self._table: Floats = np.zeros((1, self._width), np.float32)  # row 0 is the padding

    def __call__(self, docs: Sequence["Doc"]) -> None:
        """Set each Doc's tensor."""
        # As in spaCy, one padding row for each layer keeps neighbouring Docs apart.
        depth, sizes = len(self._layers), np.array([len(doc) for doc in docs])
        ends = (sizes + depth).cumsum()
        rows = np.zeros(ends[-1] + depth, np.intp)
        shifts = np.arange(1, len(docs) + 1).repeat(sizes) * depth
        rows[np.arange(len(shifts)) + shifts] = self._rows_of(docs)
        vectors: Any = np.empty((len(rows), self._width), np.float32)
        for start in range(depth, int(ends[-1]), _ROWS_AT_ONCE):
            block = self._table[rows[start - depth : start + _ROWS_AT_ONCE + depth]]
            for layer in self._layers:
                block = self._convolve(block, layer)
            vectors[start : start + len(block)] = block
        for doc, end in zip(docs, ends.tolist(), strict=True):
            doc.tensor = vectors[end - len(doc) : end]

    def _rows_of(self, docs: Sequence["Doc"]) -> list[int]:
        from spacy.tokens import Doc

        columns = np.concatenate([doc.to_array(_WORD_KEY) for doc in docs])
        keys = columns.view(f"V{columns.itemsize * len(_WORD_KEY)}").ravel().tolist()
        if new := [key for key in dict.fromkeys(keys) if key not in self._rows]:
            orths, norms, spaces = np.frombuffer(b"".join(new), np.uint64).reshape(len(new), -1).T
            forms = [self._vocab.strings[orth] for orth in orths.tolist()]
            words: Any = Doc(self._vocab, forms, spaces.astype(bool).tolist())
            first, stop = len(self._rows) + 1, len(self._rows) + 1 + len(new)
            if stop > len(self._table):
                self._table = np.pad(self._table, ((0, stop), (0, 0)))
            (self._table[first:stop],) = self._embed.predict([words.from_array(["NORM"], norms)])
            self._rows.update(zip(new, range(first, stop), strict=True))
        return list(map(self._rows.__getitem__, keys))

    def _convolve(self, block: Floats, layer: _Layer) -> Floats:
        """Maxout over each row and its neighbours, normalised and added on. Drops the end rows."""
        width = self._width
        windows = sliding_window_view(block.ravel(), 3 * width)[::width].copy()
        pieces = self._gemm(windows, layer.weights, trans2=True)
        pieces += layer.bias
        best = pieces[:, :width].copy()
        for start in range(width, pieces.shape[1], width):
            np.maximum(best, pieces[:, start : start + width], out=best)
        best -= best.sum(axis=1, keepdims=True) / width
        best *= ((best * best).sum(axis=1, keepdims=True) / width + 1e-08) ** -0.5
        best *= layer.scale
        best += layer.shift
        best += block[1:-1]
        return best
