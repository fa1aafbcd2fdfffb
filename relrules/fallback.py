"""The fallback: linear weights over printed patterns, in one file with no pickle."""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from relrules.arrays import Floats, pack_strings, unpack_strings
from relrules.errors import Location, RelrulesError
from relrules.learn.linear import LinearModel, probabilities
from relrules.match.features import Columns
from relrules.match.matcher import Matcher
from relrules.syntax.expand import expand
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text


@dataclass(frozen=True)
class Fallback:
    labels: Sequence[str]
    columns: Columns
    model: LinearModel

    def probabilities(self, matcher: Matcher) -> Floats:
        """(pairs, labels)."""
        scores = self.model.scores(*self.columns.hits(matcher), len(matcher.pairs))
        return probabilities(scores, self.model.sharpness)

    def to_bytes(self) -> bytes:
        fillers = self.columns.fillers
        np.savez_compressed(
            buffer := BytesIO(),
            labels=pack_strings(self.labels),
            shapes=pack_strings(to_text(shape).replace("\n", " ") for shape in self.columns.shapes),
            filler_counts=np.array([len(rows) for rows in fillers], np.int32),
            fillers=pack_strings("\t".join(row) for rows in fillers for row in rows),
            weights=np.asfortranarray(self.model.weights),
            intercepts=self.model.intercepts.round(6),
            sharpness=self.model.sharpness,
        )
        return buffer.getvalue()

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with np.load(path, allow_pickle=False) as stored:
                labels = unpack_strings(stored["labels"])
                shapes = [expand(parse(text)) for text in unpack_strings(stored["shapes"])]
                rows = (
                    tuple(r.split("\t")) if r else () for r in unpack_strings(stored["fillers"])
                )
                fillers = [list(islice(rows, count)) for count in stored["filler_counts"]]
                model = LinearModel(
                    stored["weights"], stored["intercepts"], float(stored["sharpness"])
                )
            columns = Columns(shapes, fillers)
            if len(shapes) != len(fillers) or model.weights.shape != (len(columns), len(labels)):
                raise ValueError("its weights do not fit its patterns")
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            message = f"the fallback is missing or damaged ({error})"
            hint = "train the model again, or use --only rules"
            raise RelrulesError(message, Location(str(path)), hint) from None
        return cls(labels, columns, model)
