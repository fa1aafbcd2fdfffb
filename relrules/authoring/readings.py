"""Patterns and rules in plain English.

X and Y are a relation's first and second role. N1 and N2 are the nouns in the order of the text.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from relrules.authoring import glossary
from relrules.authoring.token_readings import (
    class_noun,
    function_of,
    listed,
    noun_phrase,
    one,
    predicates,
    spoken,
)
from relrules.labels import BACKWARD, means_no_relation
from relrules.rulebook.entries import Cue, Entry
from relrules.rulebook.library import Library
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.syntax.spelling import single_token

Names = Mapping[str, str]
LETTERS: Names = {"arg1": "X", "arg2": "Y", "e1": "N1", "e2": "N2"}

_ARGUMENT = re.compile(r"\b(?:arg|e)[12]\b")
_AMOUNTS = {
    **{"=": "exactly", "!=": "other than", "<": "fewer than"},
    **{"<=": "at most", ">": "more than", ">=": "at least"},
}
_REGIONS = {
    **{"between": "between the two nouns", "sentence": "in the sentence"},
    **{"before": "before the first noun", "after": "after the second noun"},
}


def conditions_of(pattern: n.Node) -> tuple[n.Node, ...]:
    """The lines of an `if:` list, or else the one pattern."""
    is_list = isinstance(pattern, n.Logic) and pattern.operator == "all"
    return tuple(n.children(pattern)) if is_list else (pattern,)


class Reader:
    def __init__(self, library: Library):
        self._library = library

    def entry(self, entry: Entry) -> str:
        """A cue or rule as one sentence."""
        if isinstance(entry, Cue) and entry.means:
            clauses = [self.condition(n.ClassRef(entry.id))]
        else:
            clauses = [*map(self.condition, conditions_of(entry.written))]
        body = "; ".join([*clauses[:-1], "and " * (len(clauses) > 1) + clauses[-1]])
        if not (label := entry.label):
            return f"{body[:1].upper()}{body[1:]}."
        if means_no_relation(label.relation):
            return f"There is no relation if {body}."
        names = ("X", "Y") if entry.uses_roles else ("N1", "N2")
        ordered = names[::-1] if label.direction == BACKWARD else names
        return f"{label.relation}({', '.join(ordered)}) if {body}."

    def condition(self, node: n.Node, names: Names = LETTERS) -> str:
        """One condition, with its classes by name, as a clause."""
        match node:
            case n.Logic("not", parts):
                return listed([self._denied(part, names) for part in parts], "and")
            case n.Logic(operator, parts):
                clauses = [self.condition(part, names) for part in parts]
                if len(clauses) == 1:
                    return clauses[0]
                first, joint = ("both", "and") if operator == "all" else ("either", "or")
                return f"{first} {f', {joint} '.join(clauses)}".removeprefix(
                    "both " * (len(parts) > 2)
                )
            case n.ClassRef():
                return self._cited(node, names)
            case n.Link(relation, source, target, synset):
                a, b = names[source.name], names[target.name]
                if relation in glossary.LINKS:
                    return f"WordNet lists {a} as {glossary.LINKS[relation]} {b}"
                shared = f"the hypernym {to_text(synset)}" if synset else "a close hypernym"
                return f"{a} and {b} share {shared}"
            case n.Lookup(value=n.Value(text)):
                return _looked_up(node, text, [names[side.name] for side in node.arguments])
            case n.Count(token, region, compare, int(number)):
                test = token.test if isinstance(token, n.Token) else token
                words = f"{_AMOUNTS[compare]} {number} word{'' if number == 1 else 's'}"
                if not test:
                    return f"there {'is' if number == 1 else 'are'} {words} {_REGIONS[region]}"
                each = "is" if number == 1 else "are each"
                return f"{words} {_REGIONS[region]} {each} {noun_phrase(test)}"
        steps = node.parts if isinstance(node := self.spelt_out(node), n.Seq) else (node,)
        steps = tuple(step for step in steps if not _is_silent(step))
        if steps and not n.has_slots(node) and not isinstance(node, n.WHOLE_CONDITIONS):
            walks = any(_edge(step) for step in steps)
            if found := _path(steps, names) if walks else self._sequence(steps, names):
                return found
        return f"the sentence matches “{_named(to_text(node), names)}”"

    def spelt_out(self, node: n.Node, *, in_test: bool = False) -> n.Node:
        """With each class that is one plain test written out, since that says more than a name."""
        if isinstance(node, n.ClassRef):
            match body := self._library.written(node.name):
                case n.Token(n.FieldTest(value=n.Value()) as test):
                    return test if in_test else body
        inside = in_test or isinstance(node, n.Token | n.Argument)
        return n.map_children(node, lambda child: self.spelt_out(child, in_test=inside))

    def _cited(self, reference: n.ClassRef, names: Names) -> str:
        if reference.roles:
            given = (names[role] for role in reference.roles)
            names = {**names, **dict(zip(n.ROLES, given, strict=True))}
        cue = self._library.cues_by_id.get(reference.name)
        if cue and cue.means:
            return _named(cue.means, names)
        if not n.arguments_of(self._library.expand(reference)):
            return f"the sentence has {one(class_noun(reference.name))}"
        return self.condition(self._library.written(reference.name), names)

    def _denied(self, node: n.Node, names: Names) -> str:
        clause = self.condition(node, names)
        for name in names.values():
            rest = clause.removeprefix(f"{name} is ")
            # Only a simple predicate can take "not" without a change of scope.
            if rest != clause and not re.search(r"\b(and|not|with|which|whose)\b|;", rest):
                return f"{name} is not {rest}"
        return f"it is not so that {clause}"

    def _sequence(self, steps: Sequence[n.Node], names: Names) -> str | None:
        """Words in a row. Tests of the arguments follow as clauses of their own."""
        clauses = [
            f"{names[step.name]} {listed([*map(str, predicates(step.test))], 'and')}"
            for step in steps
            if isinstance(step, n.Argument) and step.test
        ]
        inside = (part for s in steps if not isinstance(s, n.Argument) for part in _elements(s))
        if any(self._has_own_structure(part) for part in inside):
            return None
        skipped = {name for step in steps if (name := _skipped_class(step))}
        kept = [_without(step, skipped) for step in steps if not _skipped_class(step)]
        if not kept:
            return None
        row = _row(kept, names)
        if row and skipped:
            classes = listed(
                [spoken(name).removesuffix(" word") for name in sorted(skipped)], "and"
            )
            row += f", ignoring {classes} words"
        return listed([*filter(None, [row]), *clauses], "and") or "there is a pair"

    def _has_own_structure(self, node: n.Node) -> bool:
        if isinstance(node, n.ClassRef):
            body = self._library.expand(node)
            if single_token(body):
                return False
            return any(isinstance(part, n.Argument | n.Edge) for part in _elements(body))
        return isinstance(node, n.Argument | n.Edge)


def _looked_up(lookup: n.Lookup, text: str, nouns: Sequence[str]) -> str:
    if lookup.test == "estimate":
        return f"the step “{lookup.scope}” estimates {text}"
    if lookup.test == "case_role":
        return f"in the corpus {nouns[0]} is often the {text} of a verb"
    words = [text, *nouns] if lookup.test == "preceded_by" else [nouns[0], text, *nouns[1:]]
    rank = f" among the {lookup.most} commonest such phrases" if lookup.most else ""
    return f"the corpus has “{' '.join(words)}”{rank}"


def _elements(node: n.Node) -> list[n.Node]:
    if isinstance(node, n.Seq | n.Choice | n.Repeat):
        return [inner for part in n.children(node) for inner in _elements(part)]
    return [node]


def _named(text: str, names: Names) -> str:
    return _ARGUMENT.sub(lambda found: names[found[0]], text)


def _is_silent(step: n.Node) -> bool:
    return isinstance(step, n.ClassRef) and step.name in glossary.SILENT_PATHS


def _skipped_class(step: n.Node) -> str | None:
    match step:
        case n.Repeat(n.ClassRef(name), 0, None):
            return name
    return None


def _without(step: n.Node, skipped: set[str]) -> n.Node:
    """Where `@filler*` is ignored, a word's `!@filler` goes without saying."""
    match step:
        case n.Token(n.And(parts)):
            rest = [p for p in parts if p not in [n.Not(n.ClassRef(name)) for name in skipped]]
            return replace(step, test=n.joined(n.And, rest) if rest else None)
    return step


def _row(steps: Sequence[n.Node], names: Names) -> str:
    def said(step: n.Node) -> str:
        return names[step.name] if isinstance(step, n.Argument) else _thing(step)

    match steps:
        case [n.Argument()]:
            return ""
        case [n.Argument() as a, n.Gap(), n.Argument() as b]:
            return f"{said(a)} comes before {said(b)}"
        case [n.Argument() as a, n.Gap(), middle, n.Gap(), n.Argument() as b] if _is_one(middle):
            return f"{said(a)} comes before {said(b)}, with {said(middle)} between them"
        case [n.Argument() as a, after] if _is_one(after):
            return f"{said(a)} is directly followed by {said(after)}"
        case [before, n.Argument() as b] if _is_one(before):
            return f"{said(b)} directly follows {said(before)}"
    return f"the text reads “{' '.join(_quoted(step, names) for step in steps)}”"


def _is_one(step: n.Node) -> bool:
    return isinstance(step, n.Argument | n.Word | n.Text | n.Token | n.ClassRef)


def _thing(step: n.Node) -> str:
    if isinstance(step, n.Text):
        return f"“{step.text}”"
    return noun_phrase(step.test if isinstance(step, n.Token) else step)


def _quoted(step: n.Node, names: Names) -> str:
    """In the notation of a grammar book: (optional), this/that, <a kind of word>."""
    match step:
        case n.Argument(name):
            return names[name]
        case n.Gap():
            return "…"
        case n.Seq(parts):
            return " ".join(_quoted(part, names) for part in parts)
        case n.Choice(parts) | n.Token(n.Or(parts)):
            options = [_quoted(part, names) for part in parts]
            return (
                "/".join(options) if " " not in "".join(options) else f"{{{' / '.join(options)}}}"
            )
        case n.Repeat(body, least, most):
            once = _quoted(body, names)
            if (least, most) == (0, 1):
                return f"({once})"
            times = f"{least} or more" if most is None else f"{least} to {most}"
            return f"({once}, {least if least == most else times} times)"
    thing = _thing(step)
    return thing[1:-1] if re.fullmatch("“[^“]*”", thing) else f"<{thing}>"


def _edge(step: n.Node) -> tuple[bool, str] | None:
    """Whether the step leads to the head, and the dependent's function."""
    if isinstance(step, n.Edge):
        return step.up, function_of(step.label)
    return glossary.PATHS.get(step.name) if isinstance(step, n.ClassRef) else None


def _path(steps: Sequence[n.Node], names: Names) -> str | None:
    """Tokens joined by single edges, perhaps after `argument ...`."""
    match steps:
        case [n.Argument() as first, n.Gap(), token, *_] if _is_one(token) and not _edge(token):
            rest = _path(steps[2:], names)
            return rest and f"somewhere after {_stop(first, names)}, {rest}"
    chain: list[n.Node | None] = [None]  # tokens, None where nothing is said of one, and edges
    for step in steps:
        if _edge(step):
            chain += [step, None]
        elif _is_one(step) and chain[-1] is None:
            chain[-1] = step
        else:
            return None
    tokens, edges = chain[::2], [found for e in chain[1::2] if e and (found := _edge(e))]
    # What is known of a token from the edges alone.
    prepositions = {
        i + up for i, (up, function) in enumerate(edges) if function.endswith("nal object")
    }
    stops = [
        _stop(token, names, "a preposition" if place in prepositions else "a word")
        for place, token in enumerate(tokens)
    ]
    text = stops[0]
    for place, ((up, function), (_, reached)) in enumerate(
        zip(edges, pairwise(stops), strict=True)
    ):
        function = "object" if function == "prepositional object" else function
        if function in ("dependent", "prepositional modifier"):
            link = {"dependent": ("governs", "depends on")}.get(
                function, ("is modified by", "modifies")
            )
            text += f"{', which' if place else ''} {link[up]} {reached}"
        elif up:
            text += f"{', which' if place else ''} is the {function} of {reached}"
        else:
            text += (
                f", whose {function} is {reached}" if place else f" has {reached} as its {function}"
            )
    return text


def _stop(token: n.Node | None, names: Names, unknown: str = "a word") -> str:
    if isinstance(token, n.Argument):
        said = listed([*map(str, predicates(token.test))], "and")
        return names[token.name] + (f" (which {said})" if said else "")
    return _thing(token) if token and token != n.Token() else unknown
