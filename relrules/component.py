"""`nlp.add_pipe("relrules")`: relations from the host pipeline's own parse and entities.

spaCy imports this file for every pipeline on the machine, so at import it loads nothing else of
relrules and claims no attribute of `Doc`.
"""

import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from relrules.model import Model
    from relrules.results import Result, Results

ATTRIBUTE = "relations"
_STORED = "relrules"  # a key of `Doc.user_data`, whose values must be plain data to be saved


def add_extension() -> None:
    """Define `doc._.relations`. Call it to read saved Docs where no pipeline has the component."""
    from relrules.errors import RelrulesError

    if not Doc.has_extension(ATTRIBUTE):
        Doc.set_extension(ATTRIBUTE, getter=_relations, setter=_store)
    elif Doc.get_extension(ATTRIBUTE)[2] is not _relations:
        hint = f"rename the other one, or call Doc.remove_extension('{ATTRIBUTE}') first"
        raise RelrulesError(f"other code has already defined doc._.{ATTRIBUTE}", hint=hint)


def _relations(doc: Doc) -> "Results":
    from relrules.results import Result, Results

    return Results(map(Result.from_dict, doc.user_data.get(_STORED, ())))


def _store(doc: Doc, results: "Iterable[Result]") -> None:
    doc.user_data[_STORED] = [result.to_dict() for result in results]


@Language.factory(
    "relrules",
    default_config=dict.fromkeys(["model", "patterns", "terms", "only", "min_confidence"]),
    requires=["token.dep", "token.head", "token.pos", "token.tag", "token.lemma"],
    assigns=[f"doc._.{ATTRIBUTE}"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    patterns: str | None,
    terms: dict[str, str] | None,
    only: Literal["rules", "fallback"] | None,
    min_confidence: float | None,
) -> "RelationExtractor":
    if nlp.lang not in ("en", "xx"):
        from relrules.errors import RelrulesError

        raise RelrulesError(f"relrules reads English, and this pipeline is for '{nlp.lang}'")
    source = {"model": model, "patterns": patterns, "terms": terms}
    return RelationExtractor(source, only=only, min_confidence=min_confidence)


class RelationExtractor:
    """Sets `doc._.relations`. `source` holds the arguments of `relrules.load`."""

    def __init__(
        self,
        source: dict[str, Any],
        *,
        only: Literal["rules", "fallback"] | None = None,
        min_confidence: float | None = None,
    ):
        add_extension()
        self.source, self.only, self.min_confidence = source, only, min_confidence
        self._model: Model | None = None

    @property
    def loaded(self) -> "Model":
        """The model, opened on first use: a saved pipeline's config names folders that may be gone.

        It cannot be called `model`, which spaCy reads of every component while it builds them.
        """
        if self._model is None:
            from relrules.model import load

            self._model = load(**self.source)
        return self._model

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):  # type: ignore[no-untyped-call]
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: Sequence[Doc]) -> None:
        from relrules.host_docs import relations_in

        found = relations_in(docs, self.loaded, self.only, self.min_confidence)
        for doc, results in zip(docs, found, strict=True):
            _store(doc, results)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        from relrules.packing import packed, write_files

        files, path = packed(self.loaded), Path(path)
        path.mkdir(parents=True, exist_ok=True)
        # A pattern file left from an earlier save would become part of this model.
        with tempfile.TemporaryDirectory(dir=path) as scratch:
            write_files(files, Path(scratch))
            for part in ("patterns", "rules"):
                if (path / part).exists():
                    shutil.move(path / part, Path(scratch) / f"earlier-{part}")
                if (Path(scratch) / part).exists():
                    shutil.move(Path(scratch) / part, path / part)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        from relrules.packing import open_folder

        self._model = open_folder(Path(path).absolute())
        self._model.fallback(self.only, in_text=True)  # read now, in case the folder goes
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        import srsly

        from relrules.packing import packed

        return srsly.msgpack_dumps(packed(self.loaded))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        import srsly

        from relrules.packing import unpacked

        self._model = unpacked(srsly.msgpack_loads(data))
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_model": self.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        add_extension()
        vars(self).update(state)
        self.from_bytes(state["_model"])
