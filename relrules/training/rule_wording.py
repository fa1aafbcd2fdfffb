"""Learned rules as entries that a person can read: by role, with a name."""

from collections.abc import Collection, Sequence

from relrules.labels import FORWARD, Label
from relrules.match.matcher import Matcher
from relrules.rulebook.entries import Rule
from relrules.rulebook.library import Library
from relrules.rulebook.naming import numbered, slug
from relrules.syntax import nodes as n
from relrules.syntax.expand import rename_arguments
from relrules.training.features import Features
from relrules.training.plain_wording import plainer
from relrules.training.rows import LabelSet
from relrules.training.rule_learning import Judged


def worded(
    judged: Sequence[Judged],
    features: Features,
    label_set: LabelSet,
    library: Library,
    taken_ids: Collection[str] = (),
    *,
    matcher: Matcher | None = None,
    first_role_test: n.Node | None = None,
) -> list[Rule]:
    """With the training pairs' `matcher`, conditions are put more plainly where they can be."""
    taken, rules = {*taken_ids, *library.names}, []
    for learned, precision, support, preempt in judged:
        parts: list[n.Node] = []
        orders: list[n.Node] = []
        implied: list[n.Node] = []
        for column in learned.present:
            pattern, order, implies_order = _by_role(column, features)
            parts.append(pattern)
            (implied if implies_order else orders).extend([order] if order else [])
        parts += [order for order in dict.fromkeys(orders) if order not in implied]
        for column in learned.absent:
            pattern, order, implies_order = _by_role(column, features)
            if order and not implies_order and order not in implied + orders:
                pattern = n.Logic("all", (order, pattern))
            parts.append(n.Logic("not", (pattern,)))
        # No signature tells a veto, or a rule without conditions, which argument is arg1.
        guard = first_role_test if learned.label == label_set.nothing or not parts else None
        parts = [*dict.fromkeys([guard, *parts] if guard else parts)]
        written = n.Logic(
            "all", tuple(plainer(parts, library, matcher, guard) if matcher else parts)
        )
        condition, label = library.expand(written), label_set.labels[learned.label]
        if n.arguments_of(condition) & {*n.ROLES}:
            label = Label(label.relation, FORWARD)
        taken.add(id := numbered(slug(label.relation) or "rule", taken))
        rule = Rule(
            id=id,
            written=written,
            condition=condition,
            label=label,
            precision=precision,
            support=support,
            preempt=preempt,
        )
        rules.append(rule)
    return rules


def _by_role(column: int, features: Features) -> tuple[n.Node, n.Node | None, bool]:
    """A column's pattern, the order in the text that it needs, and whether it implies that."""
    if column >= len(features.origins) - len(features.placeless):
        return features.pattern(int(features.origins[column])), None, False
    backward, column = column >= len(features.mirror), int(features.origins[column])
    pattern, roles = features.pattern(column), n.ROLES[:: -1 if backward else 1]
    names = dict(zip(n.PLACES, roles, strict=True))
    if isinstance(pattern, n.ClassRef) and pattern.roles:
        own = tuple(names[place] for place in pattern.roles)
        return n.ClassRef(pattern.name, () if own == n.ROLES else own), None, False
    renamed = rename_arguments(pattern, names)
    if features.mirror[column] >= 0:
        return renamed, None, False
    order = n.Seq((n.Argument(roles[0]), n.Gap(), n.Argument(roles[1])))
    steps = renamed.parts if isinstance(renamed, n.Seq) else ()
    in_order = [step.name for step in steps if isinstance(step, n.Argument)] == [*roles]
    has_edges = any(isinstance(part, n.Edge) for part in n.walk(renamed))
    return renamed, order, in_order and not has_edges
