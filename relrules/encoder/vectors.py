"""Pairs as vectors, from the cache or else from the encoder."""

import json
from dataclasses import astuple, replace
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np

from relrules.arrays import Floats
from relrules.caching import ContentCache
from relrules.encoder.files import EncoderFiles
from relrules.encoder.wording import Wording, wordings_of
from relrules.match.matcher import Matcher
from relrules.progress import Progress, silent
from relrules.recipes.schema import Encoding
from relrules.storage import cache_folder

if TYPE_CHECKING:
    from relrules.encoder.network import Network


class _VectorCache(ContentCache[Wording, Floats]):
    table = "vectors"

    def packed(self, answer: Floats) -> bytes:
        np.save(buffer := BytesIO(), answer)
        return buffer.getvalue()

    def unpacked(self, stored: bytes) -> Floats:
        return np.lib.format.read_array(BytesIO(stored), allow_pickle=False)


class Encoder:
    """The network is loaded only if it has work."""

    def __init__(self, encoding: Encoding, fingerprint: str | None = None):
        self.files = EncoderFiles.find(encoding.model, fingerprint)
        self.encoding = replace(encoding, model=self.files.name)

    @cached_property
    def _network(self) -> "Network":
        from relrules.encoder.network import Network

        return Network(self.files, self.encoding)

    def vectors(
        self, matcher: Matcher, *, cached: bool = False, progress: Progress = silent
    ) -> Floats:
        """(pairs, spans, width), in half precision. The first two spans are e1 and e2."""
        wordings, store = wordings_of(matcher.shard, matcher.pairs), None
        if cached:
            identity = astuple(replace(self.encoding, model=self.files.fingerprint))
            store = _VectorCache(cache_folder() / "vectors-1.sqlite", json.dumps(identity))
        known = store.read(wordings) if store else {}
        if missing := [wording for wording in dict.fromkeys(wordings) if wording not in known]:
            progress("Encoding", 0, len(missing))
            at_start = len(known)
            for batch in self._network.vectors(missing):
                known |= batch
                if store:
                    store.write(batch)
                progress("Encoding", len(known) - at_start, len(missing))
        return np.array([known[wording] for wording in wordings])
