"""One pattern run over one shard: its hits, its sentences and the fillers of its slots."""

import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints, distinct, marked, row_keys, run_starts
from relrules.corpus.shard import Shard
from relrules.index.narrowing import Part, narrowed
from relrules.match.lookups import Knowledge
from relrules.match.matcher import Matcher
from relrules.match.trace import fired_tokens
from relrules.records import Document, Span
from relrules.results import Argument, with_extra
from relrules.syntax import nodes as n
from relrules.syntax.expand import expand, orientations
from relrules.syntax.parser import parse
from relrules.syntax.templates import shapes

if TYPE_CHECKING:
    from relrules.rulebook.library import Library
    from relrules.scene import Found


@dataclass(frozen=True, slots=True)
class Hit:
    """One match. Offsets count characters of the document's text, end excluded."""

    id: str  # of the document
    source: str  # the file that it came from
    sentence: str
    sentence_start: int
    match: Argument  # from the first word matched to the last
    e1: Argument | None = None  # for a pattern with arg1 and arg2, `role` says which this is
    e2: Argument | None = None
    evidence: Sequence[Span] = ()  # with arguments: the other words that the pattern names
    extra: Mapping[str, Any] = field(default_factory=dict)  # the document's own fields

    @property
    def before(self) -> str:
        return self.sentence[: self.match.start - self.sentence_start]

    @property
    def after(self) -> str:
        return self.sentence[self.match.end - self.sentence_start :]

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {"id": self.id, "source": self.source, "sentence": self.sentence}
        row |= {"sentence_start": self.sentence_start, "match": self.match.to_dict()}
        if self.e1 and self.e2:
            row |= {"e1": self.e1.to_dict(), "e2": self.e2.to_dict()}
            row["evidence"] = [list(span) for span in self.evidence]
        return with_extra(row, self.extra)


class _Compiled(NamedTuple):
    pattern: n.Node  # with its classes written out
    library: "Library | None"  # None if the pattern needs none
    shapes: Sequence[tuple[n.Node, Sequence[str | None]]]  # each with the roles of e1 and e2
    knowledge: Knowledge


@dataclass(frozen=True)
class Query:
    """A pattern's text and its classes' folder, which is all that is sent to a worker.

    A pattern with arguments is matched against the candidate pairs of `extract`.
    """

    text: str
    patterns: Path | None = None  # None: the shipped ones
    index: Path | None = None  # what joined_by() and the other corpus tests consult
    # Workers keep what they compiled, and must not take it for a query after the files changed.
    _serial: uuid.UUID = field(default_factory=uuid.uuid4, repr=False)

    def __post_init__(self) -> None:
        _compile(self)

    @property
    def pattern(self) -> n.Node:
        return _compile(self).pattern

    @property
    def slots(self) -> list[str]:
        return _slot_names(self.pattern)

    @property
    def has_arguments(self) -> bool:
        return bool(n.arguments_of(self.pattern))

    @property
    def needs_index(self) -> bool:
        return any(isinstance(part, n.Lookup) for part in n.walk(self.pattern))

    @property
    def needs_entities(self) -> bool:
        if n.tests_field(self.pattern, "ent"):
            return True
        library = _compile(self).library if _needs_mentions(self.pattern) else None
        return bool(library and any(own.needs_entities for own in library.types.values()))

    @property
    def gains_by_narrowing(self) -> bool:
        """Finding pairs is slow. Types are not known until then, so they cannot narrow."""
        return self.has_arguments and not n.tests_field(self.pattern, "type")

    def narrow(self, shard: Shard, documents: Sequence[Document]) -> Part:
        return narrowed(shard, documents, [shape for shape, _ in _compile(self).shapes])

    def count(self, shard: Shard, documents: Sequence[Document]) -> int:
        """How many sentences hold a match."""
        matcher, found = self._bind(shard, documents)
        if found is None:
            parts = [_sentences(matcher, shape) for shape, _ in _compile(self).shapes]
            return len(parts[0] if len(parts) == 1 else distinct(np.concatenate(parts)))
        return len(distinct(found.shard.sentence[found.pairs.head[0]]))

    def fillers(self, shard: Shard, documents: Sequence[Document]) -> Counter[tuple[str, ...]]:
        """For each way of filling `slots`, how many sentences have it, or how many pairs."""
        matcher, _ = self._bind(shard, documents)
        numbers: dict[tuple[str, ...], int] = {}
        keys = []
        for shape, _ in _compile(self).shapes:
            found, own = matcher.fillings(shape), _owners(_slot_names(shape), self.slots)
            rows = (tuple(" ".join(f[i] for i in slot) for slot in own) for f in found.fillers())
            groups = np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.int64)
            keys.append(groups[found.which] << 32 | found.rows)
        counts = np.bincount(distinct(np.concatenate(keys)) >> 32, minlength=len(numbers))
        return Counter(dict(zip(numbers, counts.tolist(), strict=True)))

    def hits(
        self, shard: Shard, documents: Sequence[Document], limit: int | None = None
    ) -> list[Hit]:
        """In the order of the text."""
        matcher, found = self._bind(shard, documents)
        if found is not None:
            return list(islice(self._pair_hits(found), limit))
        parts = [_extents(matcher, shape) for shape, _ in _compile(self).shapes]
        first, last = _longest(*np.concatenate(parts, axis=1))
        return list(_located(shard, documents, first[:limit], last[:limit]))

    def _bind(self, shard: Shard, documents: Sequence[Document]) -> tuple[Matcher, "Found | None"]:
        """For a pattern with arguments, also the candidate pairs that it matches."""
        if not _needs_mentions(self.pattern):
            return Matcher(shard), None
        from relrules.candidates import Candidates
        from relrules.scene import Scene

        library = _compile(self).library
        assert library
        scene = Scene.of_shard(shard, documents, library.types)
        scene.matcher.tests.knowledge = _compile(self).knowledge
        if not self.has_arguments:
            return scene.matcher, None
        found = Candidates(library).pairs_in(
            scene, lambda matcher: self._holding(matcher).max(axis=0)
        )
        return found.matcher, found

    def _holding(self, matcher: Matcher) -> Bools:
        """(shapes, pairs)"""
        return np.array([_holds(matcher, shape) for shape, _ in _compile(self).shapes])

    def _pair_hits(self, found: "Found") -> Iterator[Hit]:
        placed = _compile(self).shapes
        which = self._holding(found.matcher).argmax(axis=0)
        fired: dict[int, list[int]] = {}
        for number in distinct(which).tolist():
            own = np.flatnonzero(which == number)
            traced = fired_tokens(found[own].matcher, _without_slots(placed[number][0]))
            fired |= zip(own.tolist(), traced, strict=True)
        shard, pairs, owners = found.shard, found.pairs, found.owners.tolist()
        first = np.array([min([t, *fired[row]]) for row, t in enumerate(pairs.first[0])], np.intp)
        last = np.array([max([t, *fired[row]]) for row, t in enumerate(pairs.last[1])], np.intp)
        for row, hit in enumerate(_located(shard, found.documents, first, last)):
            document, sides = found.documents[owners[row]], []
            for side, role in zip(found.sides, placed[which[row]][1], strict=True):
                span = int(side.start[row]), int(side.end[row])
                sides.append(Argument(document.words(*span), *span, role))
            evidence = [(int(shard.start[token]), int(shard.end[token])) for token in fired[row]]
            yield replace(hit, e1=sides[0], e2=sides[1], evidence=evidence)


@lru_cache(maxsize=8)
def _compile(query: Query) -> _Compiled:
    written, library = parse(query.text), None
    has_classes = any(isinstance(part, n.ClassRef) for part in n.walk(written))
    if query.patterns or has_classes or _needs_mentions(written):
        from relrules.rulebook.library import Library, shipped_patterns

        library = Library(query.patterns or shipped_patterns())
    pattern = library.expand(written) if library else expand(written)
    placed = orientations(pattern)
    roles = [n.ROLES, n.ROLES[::-1]] if len(placed) == 2 else [(None, None)]
    unrolled = [
        (shape, own)
        for part, own in zip(placed, roles, strict=True)
        for shape in (shapes(part) if n.has_slots(part) else [part])
    ]
    knowledge = Knowledge()
    if query.index:
        from relrules.index.usage import IndexUsage

        knowledge.usage = IndexUsage(query.index)
    return _Compiled(pattern, library, unrolled, knowledge)


def _needs_mentions(pattern: n.Node) -> bool:
    return bool(n.arguments_of(pattern)) or n.tests_field(pattern, "type")


def _slot_names(pattern: n.Node) -> list[str]:
    return [part.name for part in n.walk(pattern) if isinstance(part, n.Slot | n.PhraseSlot)]


def _owners(copies: Sequence[str], slots: Sequence[str]) -> list[list[int]]:
    """For each of a template's slots, the places of the numbered copies that a shape has of it."""
    origins = [max((slot for slot in slots if copy.startswith(slot)), key=len) for copy in copies]
    return [[place for place, origin in enumerate(origins) if origin == slot] for slot in slots]


def _without_slots(shape: n.Node) -> n.Node:
    """What a shape matches, near enough to show its words: each slot takes anything."""
    anything = n.FieldTest("word", n.Regex(".*"))

    def visit(node: n.Node, in_test: bool) -> n.Node:
        match node:
            case n.FieldTest(value=n.Slot()):
                return anything
            case n.Edge(label=n.Slot()):
                return replace(node, label=None)
            case n.Slot():
                return anything if in_test else n.Token()
        inside = in_test or isinstance(node, n.Token | n.Argument)
        return n.map_children(node, lambda child: visit(child, inside))

    return shape if isinstance(shape, n.WHOLE_CONDITIONS) else visit(shape, in_test=False)


def _holds(matcher: Matcher, shape: n.Node) -> Bools:
    if n.has_slots(shape):
        return marked(matcher.fillings(shape).rows, len(matcher.pairs))
    return matcher.holds(shape)


def _sentences(matcher: Matcher, pattern: n.Node) -> Ints:
    """With no arguments to share, the parts of all(), any() and not() share the sentence."""
    if not isinstance(pattern, n.Logic):
        return matcher.sentences(pattern)
    size = len(matcher.shard.sentence_document)
    parts = np.array([marked(_sentences(matcher, part), size) for part in pattern.parts])
    holds = parts.all(axis=0) if pattern.operator == "all" else parts.any(axis=0)
    return np.flatnonzero(~holds if pattern.operator == "not" else holds)


def _extents(matcher: Matcher, pattern: n.Node) -> Ints:
    """The (2, matches) first and last tokens."""
    if isinstance(pattern, n.Logic):
        sentences, bounds = _sentences(matcher, pattern), matcher.shard.sentence_bounds
        return np.array([bounds[sentences], bounds[sentences + 1] - 1])
    return np.array(matcher.extents(pattern)[1:])


def _longest(first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Drop each match that starts or ends together with a longer one, and sort the rest."""
    kept = np.ones(len(first), bool)
    for shared, other in ((first, last.max(initial=0) - last), (last, first)):
        order = row_keys([shared, other]).argsort(kind="stable")
        kept &= marked(order[run_starts(shared[order])], len(first))
    order = np.flatnonzero(kept)[first[kept].argsort()]
    return first[order], last[order]


def _located(shard: Shard, documents: Sequence[Document], first: Ints, last: Ints) -> Iterator[Hit]:
    opening, closing = shard.bounds_around(first)
    owners = shard.sentence_document[shard.sentence[first]]
    spans = shard.start[opening], shard.end[closing - 1], shard.start[first], shard.end[last]
    rows = np.array([owners, *spans]).T.tolist()
    for (owner, begin, stop), matches in groupby(rows, key=lambda row: row[:3]):
        document = documents[owner]
        source, sentence = (
            document.where.file if document.where else "",
            document.words(begin, stop),
        )
        for *_, start, end in matches:
            match = Argument(document.words(start, end), start, end)
            yield Hit(document.id, source, sentence, begin, match, extra=document.extra)
