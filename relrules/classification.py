"""Classifying marked pairs, in batches, with results in each pair's own terms."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from relrules.constraints import in_text_order
from relrules.decision import Only
from relrules.labels import Label
from relrules.progress import Progress
from relrules.records import Pair
from relrules.reporting import results_of
from relrules.results import Result, Results
from relrules.scene import Scene

if TYPE_CHECKING:
    from relrules.model import Model

_PAIRS_AT_ONCE = 4_000


def classified(
    model: "Model",
    pairs: str | Pair | Iterable[str | Pair],
    only: Only,
    cached: bool,
    progress: Progress,
) -> Results:
    given = [pairs] if isinstance(pairs, str | Pair) else list(pairs)
    waiting = (Pair.marked(pair) if isinstance(pair, str) else pair for pair in given)
    results = Results()

    def overall(stage: str, done: int, total: int | None) -> None:
        progress("Classifying", len(results) + done, len(given))

    while batch := list(islice(waiting, _PAIRS_AT_ONCE)):
        parser, types = model.parser(only, progress=progress), model.library.types
        found = Scene.parse(batch, parser, types, cached=cached, progress=overall).marked()
        if fallback := model.fallback(only):
            fallback = fallback.for_run(cached=cached, progress=progress)
        answers = model.decide(found, only, batch, fallback)
        own = results_of(found, answers, model.library, fallback, model.hash)
        numbered = enumerate(zip(own, batch, strict=True), len(results) + 1)
        results += [as_marked(result, pair, number) for number, (result, pair) in numbered]
        overall("", 0, None)
    return results


def as_marked(result: Result, pair: Pair, number: int) -> Result:
    """The result in the pair's own terms: its tags, its whole text, and its question."""
    label, relation = str(in_text_order(result.label, pair)), result.relation
    if pair.query:
        label, relation = str(label == pair.query).lower(), Label.parse(pair.query).relation
    e1, e2 = (result.e2, result.e1) if pair.is_reversed else (result.e1, result.e2)
    return replace(
        result,
        id=pair.id or str(number),
        sentence=pair.text,
        sentence_start=pair.offset,
        relation=relation,
        label=label,
        e1=e1,
        e2=e2,
    )
