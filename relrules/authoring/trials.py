"""Running the examples and counterexamples of cues, marked and then as running text."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from relrules.authoring.candidacy import claimed_rows, unmarked, why_no_candidate
from relrules.authoring.findings import Finding
from relrules.authoring.misses import ORDERS, Tracer, worded
from relrules.decision import Answer, placed
from relrules.gold import Listed, listed_relations
from relrules.model import Model, tests_entities
from relrules.progress import Progress, silent
from relrules.records import Pair
from relrules.rulebook.entries import Cue
from relrules.scene import Found, Scene
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.templates import shapes

_ROLES_HINT = "in an example of a cue with roles, <e1> marks arg1, wherever it stands"


def try_examples(model: Model, cues: Sequence[Cue], progress: Progress = silent) -> list[Finding]:
    """An example must match with <e1> as arg1, and a counterexample in neither direction.

    Where the cue answers, the same must be so in the sentence without its tags, and no cue that
    comes before it may give the example another answer.
    """
    trials = [(cue, p, True) for cue in cues for p in cue.examples]
    trials += [(cue, p, False) for cue in cues for p in cue.counterexamples]
    if not trials:
        return []
    rules_parser, types = model.parser("rules", progress=progress), model.library.types
    entities = rules_parser.entities or tests_entities(cue.condition for cue, _, _ in trials)
    parser = copy(rules_parser)
    parser.entities = entities
    pairs = [pair for _, pair, _ in trials]
    found = Scene.parse(pairs, parser, types, cached=True, progress=progress).marked()
    found.matcher.tests.knowledge = model.knowledge
    answering = {clause.answer.decided_by for clause in model.decisions.clauses}
    findings, passed = [], []
    for row, (cue, pair, is_example) in enumerate(trials):
        faults = [*_marked(cue, pair, is_example, found, row, model)]
        findings += faults
        if not faults and cue.id in answering:
            passed.append((cue, pair, is_example))
    if not passed:
        return findings

    documents = [unmarked(pair) for _, pair, _ in passed]
    scene = Scene.parse(documents, parser, types, cached=True, progress=progress)
    scene.matcher.tests.knowledge = model.knowledge
    found = model.candidates.pairs_in(scene)
    answers = model.decide(found, "rules")
    for (cue, pair, is_example), listed in zip(passed, listed_relations(found), strict=True):
        if is_example:
            findings += _extracts(cue, pair, listed, found, answers, model)
        elif any(any(_sides(cue, found, row)) for row, _ in listed.claims):
            message = f"without its tags, this counterexample matches '{cue.id}'"
            findings.append(Finding(True, "counterexample", message, pair.where, _explain(cue)))
    return findings


def _sides(cue: Cue, found: Found, row: int) -> list[bool]:
    """Whether it matches with arg1 first in the text, and with arg1 second."""
    if n.has_slots(cue.condition):
        ways = [[*map(found.matcher.fillings, shapes(own))] for own in orientations(cue.condition)]
        sides = [any(row in filled.rows for filled in own) for own in ways]
    else:
        sides = [bool(found.matcher.holds(own)[row]) for own in orientations(cue.condition)]
    return sides if cue.uses_roles else sides * 2


def _marked(
    cue: Cue, pair: Pair, is_example: bool, found: Found, row: int, model: Model
) -> Iterator[Finding]:
    side = int(pair.is_reversed)
    as_tagged, swapped = _sides(cue, found, row)[:: -1 if side else 1]
    if cue.marks and not cue.label:  # a mark holds of the pair, whichever way it matches
        as_tagged = as_tagged or swapped
    if not is_example:
        if as_tagged or swapped:
            how = "" if as_tagged else ", with <e2> as arg1"
            message = f"this counterexample matches '{cue.id}'{how}"
            yield Finding(True, "counterexample", message, pair.where, _explain(cue))
    elif swapped and not as_tagged:
        message = f"this example matches '{cue.id}' only in the other direction"
        yield Finding(True, "direction", message, pair.where, _ROLES_HINT)
    elif not as_tagged:
        message = f"this example does not match '{cue.id}'{_miss(cue, found, row, side, model)}"
        yield Finding(True, "example", message, pair.where, _explain(cue))
    elif swapped and cue.label and cue.uses_roles:
        # With a signature, the types may give the direction.
        signed = any(own.relation == cue.label.relation for own in model.library.signatures)
        if placed(cue, model.manifest)[0][1].direction and not signed:
            message = f"this example matches '{cue.id}' in both directions"
            hint = "add a test that tells arg1 from arg2"
            yield Finding(True, "direction", message, pair.where, hint)


def _is_veto(cue: Cue, model: Model) -> bool:
    return placed(cue, model.manifest)[0][1] == model.decisions.no_relation


def _extracts(
    cue: Cue, pair: Pair, listed: Listed, found: Found, answers: Sequence[Answer], model: Model
) -> Iterator[Finding]:
    fault = Finding(True, "unmarked", "", pair.where, _explain(cue))
    labels = [label for _, label in placed(cue, model.manifest)] * 2
    if not (claims := claimed_rows(listed)):
        if not _is_veto(cue, model):
            reason = why_no_candidate(found, listed, model.library)
            yield replace(
                fault, message=f"without its tags, this example is no candidate: {reason}"
            )
    elif not (fired := [(row, side) for row, side in claims if _sides(cue, found, row)[side]]):
        message = f"without its tags, this example does not match '{cue.id}'"
        yield replace(fault, message=message + _miss(cue, found, *claims[0], model))
    elif not any(answers[row].label == labels[side] for row, side in fired):
        other = answers[fired[0][0]]
        order = [clause.answer.decided_by for clause in model.decisions.clauses]
        if other.decided_by in order[: order.index(cue.id)]:
            message = f"'{other.decided_by}' comes before '{cue.id}' and answers {other.label}"
            hint = f"narrow '{other.decided_by}', or give '{cue.id}' a higher 'priority'"
        else:
            message = f"the types of this example's arguments fit no signature of '{cue.id}'"
            hint = "add its words to the types' terms"
        yield Finding(True, "overruled", message, pair.where, hint)


def _miss(cue: Cue, found: Found, row: int, side: int, model: Model) -> str:
    if n.has_slots(cue.condition):
        return ""
    _, miss = Tracer(found, row, model.library).nearest(cue, [ORDERS[side]])
    return f": {worded(miss, found.shard)}" if miss else ""


def _explain(cue: Cue) -> str:
    return f'relrules explain "SENTENCE" --why-not {cue.id} shows the parse'
