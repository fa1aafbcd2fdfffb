"""Finding a spaCy pipeline and parsing passages with it."""

import importlib.metadata
import json
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from relrules.corpus.download import DEFAULT_PIPELINE, VERSION, downloaded_pipeline, repaired
from relrules.corpus.parses import Parse, ParseCache, Passage
from relrules.corpus.pipeline import Pipeline, UnusablePipelineError, in_batches, load_pipeline
from relrules.errors import RelrulesError
from relrules.progress import Progress, silent
from relrules.storage import cache_folder
from relrules.workers import Workers

__all__ = ["DEFAULT_PIPELINE", "Parser"]

_BATCH_CHARACTERS = 50_000
_WORTH_SHARING = 400_000  # characters; a new process first spends over a second on loading spaCy


class Parser:
    """A spaCy pipeline, named as a package or a folder, and loaded only if it has work.

    A call with much text is shared among `jobs` processes; None means one for each core.
    """

    def __init__(
        self,
        name: str = DEFAULT_PIPELINE,
        *,
        entities: bool = False,
        jobs: int | None = 1,
        last_noun_heads: bool = False,
    ):
        self.name, self.entities, self.jobs = name, entities, jobs
        self.last_noun_heads = last_noun_heads  # of marked spans, whatever the tree says

    def locate(self, progress: Progress = silent) -> tuple[str, str]:
        """What to hand to `spacy.load`, and the pipeline's name and version."""
        return _locate(self.name, progress)

    def parse(
        self, passages: Sequence[Passage], *, cached: bool = False, progress: Progress = silent
    ) -> list[Parse]:
        source, version = self.locate(progress)
        store = None
        if cached:
            identity = [source, version, importlib.metadata.version("spacy"), self.entities]
            store = ParseCache(cache_folder() / "parses-1.sqlite", json.dumps(identity))
        parses = store.read(passages) if store else {}
        missing = [passage for passage in dict.fromkeys(passages) if passage not in parses]
        sizes = [len(passage.text) for passage in missing]
        workers = Workers(self.jobs if sum(sizes) >= _WORTH_SHARING else 1)
        batches, done = [*in_batches(missing, sizes, _BATCH_CHARACTERS)], 0
        if missing:
            progress("Parsing", 0, len(missing))
        with closing(workers.map(partial(_parse, source, self.entities), batches)) as answers:
            for batch, answer in zip(batches, answers, strict=True):
                fresh = dict(zip(batch, answer, strict=True))
                if store:
                    store.write(fresh)
                parses |= fresh
                progress("Parsing", done := done + len(batch), len(missing))
        return [parses[passage] for passage in passages]

    def spellings(self, words: Iterable[str]) -> set[str] | None:
        """Text that has none of these, in any case, has none of `words` as a form or a lemma.

        None if there is no telling without parsing.
        """
        pipeline, found = _pipeline(self.locate()[0], self.entities), set()
        for word in words:
            if not (word.isascii() and word.isalnum() and (forms := pipeline.spellings(word))):
                return None
            found |= forms
        return found


def _parse(source: str, entities: bool, batch: Sequence[Passage]) -> list[Parse]:
    return _pipeline(source, entities).parse(batch)


def _pipeline(source: str, entities: bool) -> Pipeline:
    try:
        return load_pipeline(source, entities)
    except UnusablePipelineError:
        if not repaired(Path(source)):
            raise
        return load_pipeline(source, entities)


def _locate(name: str, progress: Progress) -> tuple[str, str]:
    if (Path(name) / "config.cfg").is_file():
        try:
            meta = json.loads((Path(name) / "meta.json").read_bytes())
            return str(Path(name).resolve()), f"{meta['lang']}_{meta['name']} {meta['version']}"
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UnusablePipelineError(name, error) from error
    if name.isidentifier() and (installed := _installed_version(name)):
        return name, f"{name} {installed}"
    if name != DEFAULT_PIPELINE:
        raise RelrulesError(
            f"no spaCy pipeline '{name}' is installed",
            hint=f"try 'python -m spacy download {name}', or name the pipeline's folder",
        )
    return str(downloaded_pipeline(progress)), f"{name} {VERSION}"


@cache
def _installed_version(name: str) -> str | None:
    """Only a package that declares itself a pipeline counts, since spaCy will import it."""
    try:
        package = importlib.metadata.distribution(name)
    except importlib.metadata.PackageNotFoundError:
        return None
    return package.version if package.entry_points.select(group="spacy_models") else None
