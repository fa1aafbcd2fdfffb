"""Rule files, read and written."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from yaml import Node

from relrules.errors import Location
from relrules.labels import BACKWARD
from relrules.rulebook import entries
from relrules.rulebook.entries import Entry, Rule
from relrules.rulebook.library import Library
from relrules.rulebook.writing import as_item, condition_lines, scalar
from relrules.rulebook.yaml_file import FORMAT_VERSION, YamlFile
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text

SECTIONS = ("rules", "muted", "rejected")
RULE_KEYS = ("id", "if", "then", "preempt", "pinned", "precision", "support")
REJECTED_KEYS = ("if", "then")
MUTED_HEADING = "# Cues that give no answer in this model. They are still features."
REJECTED_HEADING = (
    "# Rules that you deleted or rewrote. Training leaves out their like while they are listed."
)
_HEADER = """\
# Rules written by `relrules train`. Edit, delete, reorder or add: the next run reads this file.
# A rule fires when all of its conditions hold, and the first to fire gives the answer.
#   arg1 arg2  the first and second role of the relation, in either order in the text
#   @name      a class or cue from ../patterns
#   preempt    true: answers before the fallback; false: answers only under --only rules
#   precision  estimated on pairs that the rule was not grown on
#   support    training pairs on which it fires
#   pinned     true: training keeps it, as it does any rule that you edit, add or comment on
"""


@dataclass(frozen=True)
class RuleList:
    rules: list[Rule] = field(default_factory=list)
    muted: list[str] = field(default_factory=list)  # cues that give no answer in this model
    muted_at: dict[str, Location] = field(default_factory=dict)


class Wording(NamedTuple):
    """A rule as text, whatever its classes now hold."""

    conditions: str
    then: str
    preempt: bool = True

    @classmethod
    def of(cls, rule: Rule) -> Self:
        return cls(to_text(rule.written), conclusion(rule), rule.preempt)

    @classmethod
    def read(cls, file: YamlFile, keys: dict[str, Node]) -> Self:
        conditions = to_text(entries.read_conditions(file, keys["if"]))
        preempt = file.flag(keys.get("preempt"), default=True)
        return cls(conditions, file.text(keys["then"]), preempt)

    @property
    def meaning(self) -> tuple[str, str]:
        return self.conditions, self.then

    def lines(self) -> list[str]:
        """As an item of `rejected`."""
        return as_item([*condition_lines(parse(self.conditions)), f"then: {scalar(self.then)}"])


def rules_in(file: YamlFile) -> Iterator[tuple[Node, dict[str, Node]]]:
    for item in file.sequence(file.sections(SECTIONS).get("rules")):
        yield item, file.mapping(item, RULE_KEYS, required=["id", "if", "then"])


def muted_in(file: YamlFile) -> list[str]:
    return [*map(file.text, file.sequence(file.sections(SECTIONS).get("muted")))]


def rejected_in(file: YamlFile) -> list[Wording]:
    items = file.sequence(file.sections(SECTIONS).get("rejected"))
    return [Wording.read(file, file.mapping(item, REJECTED_KEYS, REJECTED_KEYS)) for item in items]


def read_rules(
    files: Iterable[YamlFile], library: Library, skipped: Collection[str] = ()
) -> RuleList:
    found, taken = RuleList(), dict(library.names)
    for file in files:
        rejected_in(file)  # only training needs them, but a slip should show at once
        for item in file.sequence(file.sections(SECTIONS).get("muted")):
            found.muted.append(file.text(item))
            found.muted_at[item.value] = file.place(item)
        for _, keys in rules_in(file):
            if (name := entries.read_name(file, keys["id"])) in skipped:
                continue
            entries.claim(taken, name, file.place(keys["id"]))
            entries.forbid_slots(written := entries.read_conditions(file, keys["if"]), "a rule")
            condition = library.expand(written)
            precision, support = entries.read_figures(file, keys)
            rule = Rule(
                id=name,
                written=written,
                condition=condition,
                label=entries.read_label(file, keys["then"], condition),
                preempt=file.flag(keys.get("preempt"), default=True),
                pinned=file.flag(keys.get("pinned")),
                precision=precision,
                support=support,
                where=taken[name],
            )
            found.rules.append(rule)
    return found


def rules_as_yaml(
    rules: Sequence[Rule], muted: Sequence[str], rejected: Sequence[Wording] = ()
) -> str:
    sections = {
        f"{MUTED_HEADING}\nmuted:": [f"- {scalar(name)}" for name in muted],
        "rules:": [line for rule in rules for line in ("", *rule_lines(rule))],
        f"{REJECTED_HEADING}\nrejected:": [line for own in rejected for line in own.lines()],
    }
    lines = [_HEADER, f"format: {FORMAT_VERSION}"]
    for opening, items in sections.items():
        if items or opening == "rules:":
            lines += ["", opening, *(line and f"  {line}" for line in items)]
    return "\n".join(lines) + "\n"


def rule_lines(rule: Rule) -> list[str]:
    lines = [
        f"id: {scalar(rule.id)}",
        *condition_lines(rule.written),
        f"then: {scalar(conclusion(rule))}",
        f"preempt: {str(rule.preempt).lower()}",
    ]
    lines += ["pinned: true"] if rule.pinned else []
    lines += [] if rule.precision is None else [f"precision: {rule.precision:.2f}"]
    lines += [] if rule.support is None else [f"support: {rule.support}"]
    return as_item(lines)


def conclusion(rule: Entry) -> str:
    assert rule.label
    if not rule.uses_roles:
        return str(rule.label)
    return rule.label.relation + ("(arg2,arg1)" if rule.label.direction == BACKWARD else "")
