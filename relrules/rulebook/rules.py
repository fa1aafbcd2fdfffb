"""Rule files, read and written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import yaml

from relrules.errors import Location
from relrules.labels import BACKWARD
from relrules.rulebook import entries
from relrules.rulebook.entries import Rule
from relrules.rulebook.library import Library
from relrules.rulebook.yaml_file import FORMAT_VERSION, YamlFile
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text

_KEYS = ("id", "if", "then", "preempt", "precision", "support")
_HEADER = """\
# Rules written by `relrules train`. Edit, delete, reorder or add: the next run reads this file.
# A rule fires when all of its conditions hold, and the first to fire gives the answer.
#   arg1 arg2  the first and second role of the relation, in either order in the text
#   @name      a class or cue from ../patterns
#   preempt    true: answers before the fallback; false: answers only under --only rules
#   precision  estimated on pairs that the rule was not grown on
#   support    training pairs on which it fires
"""


@dataclass(frozen=True)
class RuleList:
    rules: list[Rule] = field(default_factory=list)
    muted: list[str] = field(default_factory=list)  # cues that give no answer in this model
    muted_at: dict[str, Location] = field(default_factory=dict)


def read_rules(files: Iterable[YamlFile], library: Library) -> RuleList:
    found, taken = RuleList(), dict(library.names)
    for file in files:
        sections = file.sections(["rules", "muted"])
        for item in file.sequence(sections.get("muted")):
            found.muted.append(file.text(item))
            found.muted_at[item.value] = file.place(item)
        for item in file.sequence(sections.get("rules")):
            keys = file.mapping(item, _KEYS, required=["id", "if", "then"])
            name = entries.read_name(file, keys["id"])
            entries.claim(taken, name, file.place(keys["id"]))
            entries.forbid_slots(written := entries.read_conditions(file, keys["if"]), "a rule")
            condition = library.expand(written)
            precision, support = entries.read_figures(file, keys)
            rule = Rule(
                id=name,
                written=written,
                condition=condition,
                label=entries.read_label(file, keys["then"], condition),
                preempt=file.flag(keys["preempt"]) if "preempt" in keys else True,
                precision=precision,
                support=support,
                where=taken[name],
            )
            found.rules.append(rule)
    return found


def rules_as_yaml(rules: Sequence[Rule], muted: Sequence[str]) -> str:
    lines = [_HEADER, f"format: {FORMAT_VERSION}"]
    if muted:
        lines += [
            "",
            "# Shipped cues that do not fit the training data. They are features, and give no answer.",
        ]
        lines += ["muted:", *(f"  - {scalar(name)}" for name in muted)]
    lines += ["", "rules:"]
    for rule in rules:
        lines += [f"  - id: {scalar(rule.id)}", "    if:"]
        for part in n.children(rule.written):
            denied = isinstance(part, n.Logic) and part.operator == "not"
            text = to_text(next(n.children(part)) if denied else part)
            lines.append(f"      - {'not: ' if denied else ''}{quoted(text)}")
        lines += [
            f"    then: {scalar(_conclusion(rule))}",
            f"    preempt: {str(rule.preempt).lower()}",
        ]
        if rule.precision is not None:
            lines.append(f"    precision: {rule.precision:.2f}")
        lines += [f"    support: {rule.support}", ""]
    return "\n".join(lines)


def _conclusion(rule: Rule) -> str:
    assert rule.label
    if not rule.uses_roles:
        return str(rule.label)
    return rule.label.relation + ("(arg2,arg1)" if rule.label.direction == BACKWARD else "")


def quoted(text: str) -> str:
    """Single-quoted, unless the text has characters that only double quotes can escape."""
    return yaml.dump(text, default_style="'", allow_unicode=True, width=2**30).rstrip("\n")


def scalar(text: str) -> str:
    """Bare where any YAML reader would take it for this very text."""
    bare = re.fullmatch(r"\w[\w(),-]*", text) and yaml.safe_load(f"- {text}") == [text]
    return text if bare else quoted(text)
