"""Rearrange the steps of a pattern on pairs so that they match the same, with less work."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from relrules.match.steps import (
    Bind,
    Chain,
    Descend,
    Either,
    Follow,
    Loop,
    Recall,
    Step,
    Take,
    compiled,
    in_order,
)
from relrules.syntax import nodes as n
from relrules.syntax.expand import rename_arguments
from relrules.syntax.required import Need, needs

_SWAP = dict(zip(n.PLACES, n.PLACES[::-1], strict=True))
_ROUND = n.Repeat(n.Edge(True), 1, None), n.Repeat(n.Edge(False), 0, None)  # <+ >*


class Way(NamedTuple):
    """One of a pattern's outermost options."""

    pattern: n.Node
    needs: Sequence[Need]


@lru_cache(maxsize=n.REMEMBERED)
def ways(pattern: n.Node) -> list[Way]:
    if isinstance(pattern, n.Choice) and n.arguments_of(pattern):
        return [way for part in pattern.parts for way in ways(part)]
    return [Way(pattern, needs(pattern))]


@lru_cache(maxsize=n.REMEMBERED)
def plan(pattern: n.Node) -> tuple[Sequence[Step], int]:
    """The steps, and the side of a pair that is their e1.

    The argument written first becomes e1, so that both orders of a cue's roles are one walk.
    """
    side = int(_first_argument(pattern) == n.PLACES[1])
    steps = [*in_order(rename_arguments(pattern, _SWAP) if side else pattern)]
    places = [place for place, step in enumerate(steps) if n.arguments_of(step.element)]
    if len(places) == 2 and isinstance(steps[places[0]], Bind):
        start, end = places[0] + 1, places[1]
        if isinstance(last := steps[end], Bind) and last.side == 1 and start < end:
            steps[start : end + 1] = _towards(steps[start:end], last, end == len(steps) - 1)
    return _with_late_test(steps), side


def _first_argument(node: n.Node) -> str | None:
    if isinstance(node, n.Argument):
        return node.name
    return next((_first_argument(part) for part in n.children(node) if n.arguments_of(part)), None)


def _towards(between: list[Step], e2: Bind, is_last: bool) -> list[Step]:
    """The steps from e1 to e2, kept from straying where no partner is."""
    if not any(map(_has_edge, between)):
        return [*map(_aimed, between), e2]
    reached: bool | None = False
    for step in between:
        reached = _stays_on_path(step, reached)
    if reached and not e2.leap:
        between = [*map(_aimed, between)]
    direct = None if e2.leap else _descending(between[-1], e2, is_last)
    return [*between[:-1], direct] if direct else [*between, e2]


def _parts(step: Step) -> Sequence[Step]:
    if isinstance(step, Either):
        return [option for option, _ in step.options]
    return step.parts if isinstance(step, Chain) else [step.body] if isinstance(step, Loop) else []


def _is_text(step: Step) -> bool:
    """The steps of a spelling share their parts so much that they must not be walked as a tree."""
    return isinstance(step.element, n.Word | n.Text) and not isinstance(step, Take)


@lru_cache(maxsize=n.REMEMBERED)
def _has_edge(step: Step) -> bool:
    """One in a token test does not count."""
    if ">" not in n.facts(step.element).names:
        return False
    return isinstance(step, Follow) or any(map(_has_edge, _parts(step)))


@lru_cache(maxsize=n.REMEMBERED)
def _stays_on_path(step: Step, reached: bool | None) -> bool | None:
    """None if the step may move along the sentence; else whether it is sure to end on an edge."""
    if reached is None or _is_text(step):
        return None
    match step:
        case Take():
            return False if reached and not step.leap else None
        case Chain(_, parts):
            for part in parts:
                reached = _stays_on_path(part, reached)
            return reached
        case Either():
            ends = [_stays_on_path(option, reached) for option in _parts(step)]
        case Loop(_, body, least, most, stays):
            ends = [] if least else [stays or reached]
            ends += [] if most == 0 else [once := _stays_on_path(body, reached)]
            ends += [] if most in (0, 1) else [_stays_on_path(body, once)]
        case _:
            return True
    return None if None in ends else all(ends)


@lru_cache(maxsize=n.REMEMBERED)
def _aimed(step: Step) -> Step:
    """Only the moves with no bound are changed, so that all else stays shared."""
    match step:
        case Take(leap=True):
            return replace(step, aimed=True)
        case Loop(body=Follow(up=True) as body, most=None):
            return replace(step, body=replace(body, aimed=True))
    if _is_text(step) or (parts := [*map(_aimed, _parts(step))]) == [*_parts(step)]:
        return step
    if isinstance(step, Either):
        own = [required for _, required in step.options]
        return replace(step, options=[*zip(parts, own, strict=True)])
    if isinstance(step, Loop):
        return replace(step, body=parts[0])
    return Chain(step.element, parts)


@lru_cache(maxsize=n.REMEMBERED)
def _descending(step: Step, bind: Bind, is_last: bool) -> Step | None:
    """Both steps as one, if the first may end in `>*` or `>+`."""
    if not _has_edge(step):
        return None
    direct: Step | None
    match step:
        case Loop(n.Repeat(n.Edge(False, None), 0 | 1 as least, None)):
            return Descend(bind.element, bind.test, ">+" if least else ">*", slots=bind.slots)
        case Chain(_, [*before, up, down]) if is_last and (up.element, down.element) == _ROUND:
            direct = Descend(bind.element, bind.test, "<+ >*", slots=bind.slots)
            return Chain(step.element, [*before, direct])
        case Chain(_, [*before, last]) if direct := _descending(last, bind, is_last):
            return Chain(step.element, [*before, direct])
        case Either(_, options) if any(_descending(option, bind, is_last) for option, _ in options):
            joined = [
                (_descending(option, bind, is_last) or Chain(option.element, [option, bind]), own)
                for option, own in options
            ]
            return Either(step.element, joined)
    return None


def _with_late_test(steps: list[Step]) -> list[Step]:
    """A test of e1 waits until a word has thinned the matches, and the way to there is shared."""
    first = steps[0]
    if isinstance(first, Bind) and first.test and not first.slots:
        for place, step in enumerate(steps[1:], 2):
            if needs(step.element) and not n.arguments_of(step.element):
                bare = compiled(n.Argument(n.PLACES[0]), first.leap)
                return [bare, *steps[1:place], _recall(first.test), *steps[place:]]
    return steps


@lru_cache(maxsize=n.REMEMBERED)
def _recall(test: n.Node) -> Step:
    return Recall(test, test)
