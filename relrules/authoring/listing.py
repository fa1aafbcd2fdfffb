"""The rule list for reading. Without data this needs neither the parser nor the fallback."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from relrules.authoring.readings import Reader, conditions_of
from relrules.authoring.remembered import named
from relrules.authoring.words import wordnet_samples
from relrules.rulebook.entries import Entry, Rule
from relrules.syntax.printer import to_text

if TYPE_CHECKING:
    from relrules.authoring.coverage import Figures
    from relrules.authoring.outcome import Case, Outcome
    from relrules.model import Model

EXAMPLES = 2


class Evidence(NamedTuple):
    figures: "Figures"
    right: "list[Case]"
    wrong: "list[Case]"


@dataclass(frozen=True)
class Listing:
    entry: Entry
    relation: str
    order: int  # in which it is tried, from 1
    preempts: bool
    precision: float | None  # None where it was not measured, or is stale
    support: int | None
    reading: str
    samples: dict[str, list[str]]  # by WordNet class
    evidence: Evidence | None = None

    @property
    def kind(self) -> str:
        return "rule" if isinstance(self.entry, Rule) else "cue"

    @property
    def conditions(self) -> list[str]:
        return [*map(to_text, conditions_of(self.entry.written))]

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {"id": self.entry.id}
        names = ("kind", "relation", "order", "preempts", "precision", "support", "reading")
        row |= {name: getattr(self, name) for name in (*names, "conditions", "samples")}
        row["where"] = f"{where.file}:{where.line}" if (where := self.entry.where) else None
        if self.evidence:
            figures, right, wrong = self.evidence
            row |= {"hits": figures.hits, "hits_right": len(figures.right)}
            row["right"] = [case.to_dict() for case in right]
            row["wrong"] = [case.to_dict() for case in wrong]
        return row


def list_rules(
    model: "Model",
    outcome: "Outcome | None" = None,
    wanted: Collection[str] = (),
    examples: int = EXAMPLES,
) -> list[Listing]:
    """The cues that answer and the rules, by relation and then in the order they are tried.

    `wanted` holds ids or relations. With the model's `outcome` on some data, each entry also
    has the shortest `examples` that it gets right and wrong there.
    """
    entries = model.entries
    clauses = {clause.answer.decided_by: clause for clause in model.decisions.clauses}
    rows = [{"id": id, "relation": own.answer.label.relation} for id, own in clauses.items()]
    asked = {row["id"] for row in named(rows, wanted)}
    chosen = [
        (order, entries[id], clause)
        for order, (id, clause) in enumerate(clauses.items(), 1)
        if id in asked
    ]
    evidence = _evidence(outcome, [own for _, own, _ in chosen], examples) if outcome else {}
    reader = Reader(model.library)
    listings = [
        Listing(
            entry,
            clause.answer.label.relation,
            order,
            clause.preempts,
            clause.answer.confidence,
            # A support that was counted with another precision is as stale as that.
            entry.support if entry.precision == clause.answer.confidence else None,
            reader.entry(entry),
            wordnet_samples(reader.spelt_out(entry.written)),
            evidence.get(entry.id),
        )
        for order, entry, clause in chosen
    ]
    return sorted(listings, key=lambda own: (own.relation == model.no_relation, own.relation))


def _evidence(outcome: "Outcome", entries: list[Entry], examples: int) -> dict[str, Evidence]:
    from relrules.authoring.coverage import entry_figures

    def cases(rows: Iterable[int]) -> "list[Case]":
        return [*map(outcome.case, outcome.shortest(rows)[:examples])]

    return {
        own.entry.id: Evidence(own, cases(own.right), cases(own.wrong))
        for own in entry_figures(outcome, entries)
    }
