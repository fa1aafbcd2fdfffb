"""The linear fallback together with what the encoder's vectors add to its scores."""

import json
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from relrules.archives import archive_bytes, opened_archive
from relrules.arrays import Floats, pack_strings, unpack_strings
from relrules.encoder.kernel import KernelModel
from relrules.encoder.vectors import Encoder
from relrules.errors import RelrulesError
from relrules.fallback import Fallback
from relrules.match.matcher import Matcher
from relrules.progress import Progress, silent
from relrules.recipes.schema import Encoding

_AGAIN = "train the model again, or use --only rules"


@dataclass(frozen=True)
class DensePart:
    """What was learned from the vectors, and of which encoder. The encoder is not stored."""

    encoding: Encoding
    fingerprint: str
    kernel: KernelModel

    @cached_property
    def encoder(self) -> Encoder:
        encoder = Encoder(self.encoding, self.fingerprint)
        if encoder.files.fingerprint != self.fingerprint:
            message = f"the encoder '{self.encoding.model}' has changed since the model was trained"
            raise RelrulesError(message, hint=f"restore its files, {_AGAIN}")
        return encoder

    def calibrated(self, sharpness: float) -> Self:
        return replace(self, kernel=self.kernel.times(sharpness))

    def to_bytes(self) -> bytes:
        about = pack_strings([json.dumps(asdict(self.encoding)), self.fingerprint])
        return archive_bytes(about=about, **vars(self.kernel))

    @classmethod
    def read(cls, path: Path, label_count: int) -> Self:
        with opened_archive(path, "the encoder's part of the fallback", _AGAIN) as stored:
            settings, fingerprint = unpack_strings(stored["about"])
            kernel = KernelModel(*(stored[field.name] for field in fields(KernelModel)))
            count, *size = kernel.support.shape
            shapes = [own.shape for own in vars(kernel).values() if own is not kernel.support]
            if shapes != [(*size,)] * 2 + [(count, label_count)] * 2:
                raise ValueError("its weights do not fit the fallback")
            return cls(Encoding(**json.loads(settings)), fingerprint, kernel)


@dataclass(frozen=True)
class EncodedFallback(Fallback):
    dense: DensePart
    cached: bool = False
    progress: Progress = silent

    def for_run(self, *, cached: bool, progress: Progress = silent) -> Self:
        return replace(self, cached=cached, progress=progress)

    def scores(self, matcher: Matcher) -> Floats:
        return super().scores(matcher) + self.encoder_scores(matcher)

    def encoder_scores(self, matcher: Matcher) -> Floats:
        vectors = self.dense.encoder.vectors(matcher, cached=self.cached, progress=self.progress)
        return self.dense.kernel.scores(vectors)
