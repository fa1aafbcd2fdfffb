"""The grounds of one answer: a rule's conditions, or the fallback's weightiest patterns."""

from typing import TYPE_CHECKING

from relrules.authoring.explanation import Reason
from relrules.authoring.misses import Places, Tracer
from relrules.authoring.readings import Reader, conditions_of
from relrules.labels import Label
from relrules.match.trace import fired_tokens
from relrules.rulebook.entries import Cue, Entry
from relrules.rulebook.library import Library
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.printer import to_text

if TYPE_CHECKING:
    from relrules.fallback import Fallback

IN_FAVOUR, AGAINST = 5, 2


class Reasons:
    def __init__(self, library: Library):
        self._library, self._reader = library, Reader(library)
        self._names: dict[n.Node, n.Node] = {}

    def of_entry(self, entry: Entry, places: Places, tracer: Tracer) -> list[Reason]:
        is_described = isinstance(entry, Cue) and entry.means
        return [
            Reason(
                to_text(part),
                self._reader.condition(n.ClassRef(entry.id) if is_described else part),
                fired_tokens(tracer.matcher, tracer.placed(part, places))[0],
            )
            for part in ((entry.written,) if is_described else conditions_of(entry.written))
        ]

    def of_fallback(
        self, fallback: "Fallback", label: Label, tracer: Tracer
    ) -> tuple[list[Reason], list[Reason]]:
        """For and against. Patterns that read the same are taken together."""
        merged: dict[str, Reason] = {}
        for column, weight in fallback.reasons(tracer.matcher, [label])[0]:
            pattern = fallback.pattern(column)
            named = self._with_names(pattern)
            reading = self._reader.condition(named)
            earlier = merged.get(reading) or Reason(
                to_text(named), reading, fired_tokens(tracer.matcher, pattern)[0], 0
            )
            total = round((earlier.weight or 0) + weight, 4)
            merged[reading] = Reason(earlier.pattern, reading, earlier.tokens, total)
        if (scores := fallback.encoder_scores(tracer.matcher)) is not None:
            share = float(scores[0, fallback.labels.index(label)] - scores.mean())
            merged[""] = Reason("(not a pattern)", "the encoder's vectors", [], round(share, 4))
        ranked = sorted(merged.values(), key=lambda reason: -(reason.weight or 0))
        return (
            [reason for reason in ranked[:IN_FAVOUR] if (reason.weight or 0) > 0],
            [reason for reason in ranked[: -AGAINST - 1 : -1] if (reason.weight or 0) < 0],
        )

    def _with_names(self, pattern: n.Node) -> n.Node:
        """The fallback stores patterns with classes written out. Put the names back."""
        names = self._names = self._names or self._name_table()
        if pattern in names:
            return names[pattern]
        return n.map_children(pattern, self._with_names)

    def _name_table(self) -> dict[n.Node, n.Node]:
        library, names = self._library, {}
        for name in library.names:
            if cue := library.cues_by_id.get(name):
                roles = [n.PLACES, n.PLACES[::-1]] if cue.uses_roles else [()]
                for condition, own in zip(orientations(cue.condition), roles, strict=True):
                    names[condition] = n.ClassRef(name, own)
            elif name in library.cited and n.facts(library.written(name)).size > 4:
                names[body := library.expand(n.ClassRef(name))] = n.ClassRef(name)
                if isinstance(body, n.Token) and body.test:
                    names[body.test] = n.ClassRef(name)
        return dict(names)
