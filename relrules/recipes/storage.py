"""A fitted step in one file with no pickle: a JSON outline, and the arrays that it points to."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from relrules.archives import archive_bytes, opened_archive
from relrules.learn.machines import Machine, SvmBank
from relrules.learn.tree import DecisionTree
from relrules.recipes.schema import Vote


@dataclass(frozen=True)
class StoredStep:
    classes: Sequence[str]
    predictor: SvmBank | DecisionTree | Vote
    sharpness: float  # makes the predictor's scores log-probabilities
    shapes: Sequence[str] = ()  # the columns, as printed patterns
    fillers: Sequence[Sequence[Sequence[str]]] = ()

    def __post_init__(self) -> None:
        if len(self.shapes) != len(self.fillers):
            raise ValueError("its fillers do not fit its patterns")
        if not isinstance(self.predictor, Vote):
            columns = sum(map(len, self.fillers))
            scores = self.predictor.scores(csr_matrix(np.ones((1, columns), bool)))
            if {scores.shape[1], self.predictor.leanings(columns).shape[1]} != {len(self.classes)}:
                raise ValueError("its weights do not fit its labels")


_KINDS = {kind.__name__: kind for kind in (StoredStep, SvmBank, Machine, DecisionTree, Vote)}


def step_bytes(step: StoredStep) -> bytes:
    arrays: dict[str, Any] = {}

    def outline(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            arrays[name := f"a{len(arrays)}"] = value
            return {"array": name}
        if isinstance(value, csr_matrix):
            return {"sparse": outline([value.data, value.indices, value.indptr, value.shape])}
        if is_dataclass(value):
            own = {field.name: outline(getattr(value, field.name)) for field in fields(value)}
            return {"kind": type(value).__name__, "fields": own}
        return [*map(outline, value)] if isinstance(value, list | tuple) else value

    text = json.dumps(outline(step))
    return archive_bytes(outline=np.frombuffer(text.encode(), "u1"), **arrays)


def read_step(path: Path) -> StoredStep:
    with opened_archive(path, "this step of the model", "train the model again") as arrays:
        step = _built(json.loads(arrays["outline"].tobytes()), arrays)
        if not isinstance(step, StoredStep):
            raise ValueError("it holds no step")
        return step


def _built(outline: Any, arrays: Mapping[str, Any]) -> Any:
    match outline:
        case {"array": name}:
            return arrays[name]
        case {"sparse": parts}:
            *cells, shape = _built(parts, arrays)
            matrix = csr_matrix(tuple(cells), shape)
            matrix.check_format(full_check=True)  # SciPy's loops trust the indices
            return matrix
        case {"kind": kind, "fields": own}:
            return _KINDS[kind](**{name: _built(value, arrays) for name, value in own.items()})
        case list():
            return tuple(_built(item, arrays) for item in outline)
    return outline
