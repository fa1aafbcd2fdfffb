"""Faults that show without any text."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from pathlib import Path

from relrules.authoring.findings import Finding
from relrules.authoring.logic import conjuncts, consequences, impossibility, matches_everything
from relrules.decision import Clause
from relrules.errors import Location, suggest
from relrules.labels import Label
from relrules.model import Model
from relrules.rulebook.entries import Cue, Entry
from relrules.rulebook.library import BUILTIN
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations


def lint(model: Model, relations: Collection[str] = ()) -> list[Finding]:
    """`relations` are those of some data, which a cue's relation may be a misspelling of."""
    entries = model.entries
    return [
        *(found for entry in entries.values() for found in _reach(entry, model)),
        *_unused_classes(model, entries),
        *_repeated_features(model),
        *_hidden(model, entries),
        *_misspellings(model, entries, relations),
    ]


def is_builtin(where: Location | None) -> bool:
    return where is not None and Path(where.file).parent.name == BUILTIN


def _reach(entry: Entry, model: Model) -> Iterator[Finding]:
    if n.has_slots(entry.condition):
        return
    conditions = orientations(entry.condition)
    if all(map(impossibility, conditions)):
        fault = impossibility(entry.condition) or impossibility(conditions[0])
        assert fault
        # An expanded condition may keep the places of an earlier draft.
        own = next((part for part in n.walk(entry.written) if part == fault.part), None)
        where = (own and own.error("").where) or entry.where
        yield Finding(True, "cannot-match", f"'{entry.id}' cannot match: {fault.reason}", where)
    # As a feature, `arg1 ... arg2` does say something: which role comes first.
    elif (any if entry.label else all)(map(matches_everything, conditions)):
        is_error = any(
            clause.answer.decided_by == entry.id
            and clause.answer.label.relation != model.no_relation
            for clause in model.decisions.clauses
        )
        hint = "require a word or a test; ... and parts under ? or * match anything"
        message = f"'{entry.id}' matches every pair"
        yield Finding(is_error, "matches-everything", message, entry.where, hint)


def _unused_classes(model: Model, entries: Mapping[str, Entry]) -> Iterator[Finding]:
    library = model.library
    for name, where in library.names.items():
        if name not in entries and name not in library.cited and not is_builtin(where):
            hint = f"use it as @{name}, or remove it"
            yield Finding(False, "unused-class", f"the class '{name}' is never used", where, hint)


def _repeated_features(model: Model) -> Iterator[Finding]:
    first: dict[tuple[frozenset[n.Node], str | None], Cue] = {}
    # A recipe's own copy of a built-in template is there to stay as it is.
    for cue in (cue for cue in model.library.cues if not is_builtin(cue.where)):
        if (
            not cue.label
            and (twin := first.setdefault((conjuncts(cue.condition), cue.marks), cue)) is not cue
        ):
            message = f"'{cue.id}' is the same as {_cited(twin)}"
            yield Finding(False, "duplicate", message, cue.where, "remove one of them")


def _hidden(model: Model, entries: Mapping[str, Entry]) -> Iterator[Finding]:
    """Entries that never answer, because whatever they match an earlier one matches too."""
    signed = {signature.relation for signature in model.library.signatures}
    earlier: dict[n.Node, list[Clause]] = {}  # by one of its conjuncts

    def hider(clause: Clause) -> Clause | None:
        known = consequences(clause.condition)
        hiders = (
            other
            for part in known & earlier.keys()
            for other in earlier[part]
            if conjuncts(other.condition) <= known
            and (other.preempts or not clause.preempts)
            and (
                other.answer.label.relation not in signed
                or other.answer.label == clause.answer.label
            )
        )
        return min(hiders, key=model.decisions.clauses.index, default=None)

    for id, group in groupby(model.decisions.clauses, lambda clause: clause.answer.decided_by):
        clauses = [*group]
        if all(hiders := [*map(hider, clauses)]) and (other := hiders[0]):
            own, cited = clauses[0], _cited(entries[other.answer.decided_by])
            is_same = conjuncts(own.condition) == conjuncts(other.condition)
            if is_same and own.answer.label != other.answer.label:
                message = (
                    f"'{id}' answers {own.answer.label} where {cited}, "
                    f"with the same conditions, answers {other.answer.label}"
                )
                yield Finding(
                    True, "contradiction", message, entries[id].where, "remove one of them"
                )
            elif is_same:
                message = f"'{id}' is the same as {cited}"
                yield Finding(False, "duplicate", message, entries[id].where, "remove one of them")
            else:
                message = f"'{id}' never answers: {cited} comes first and matches all that it does"
                how = (
                    "give it a higher 'priority'" if isinstance(entries[id], Cue) else "move it up"
                )
                yield Finding(False, "shadowed", message, entries[id].where, f"{how}, or remove it")
        for clause in clauses:
            earlier.setdefault(next(iter(conjuncts(clause.condition))), []).append(clause)


def _misspellings(
    model: Model, entries: Mapping[str, Entry], relations: Collection[str]
) -> Iterator[Finding]:
    known = {*relations, *(Label.parse(label).relation for label in model.manifest.labels)}
    answers = {c.answer.decided_by: c.answer.label.relation for c in model.decisions.clauses}
    guesses = {name: suggest(name, known, "-") for name in {*answers.values()} - known}
    for id, relation in answers.items():
        if guesses.get(relation, "-") != "-":
            message = f"'{id}' answers {relation}, which no labelled pair has"
            yield Finding(False, "unknown-relation", message, entries[id].where, guesses[relation])
    for id, where in model.rule_list.muted_at.items():
        if id not in entries:
            hint = suggest(id, entries, "remove it")
            yield Finding(False, "unknown-cue", f"the muted '{id}' is no cue", where, hint)


def _cited(entry: Entry) -> str:
    assert entry.where
    return f"'{entry.id}' ({Path(entry.where.file).name}:{entry.where.line})"
