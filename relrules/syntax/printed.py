"""Reading back many printed patterns whose classes were written out, and so repeat at length."""

from collections.abc import Iterable

from relrules.syntax import nodes as n
from relrules.syntax.expand import expand, no_classes, orientations
from relrules.syntax.parser import brackets
from relrules.syntax.printer import to_text
from relrules.syntax.remembered import parse_remembered


def parse_printed(texts: Iterable[str], at_hand: Iterable[n.Node] = ()) -> list[n.Node]:
    """As `parse` for each text. One that prints a pattern `at_hand`, in either order, is that."""
    known = {to_text(placed): placed for pattern in at_hand for placed in orientations(pattern)}
    # Each distinct token test is parsed once, and stands in the others' text as a class.
    names: dict[str, str] = {}
    classes: dict[str, n.Node] = {}

    def abbreviated(test: str) -> str:
        if test not in names:
            names[test] = name = str(len(names))
            classes[name] = expand(parse_remembered(test))
        plain = test == "[]" or n.has_slots(classes[names[test]])
        return test if plain else f"[@{names[test]}]"

    def read(text: str) -> n.Node:
        parts, depth, done = [], 0, 0
        for place, bracket in brackets(text):
            depth += {"[": 1, "]": -1}.get(bracket, 0)
            if (bracket, depth) == ("[", 1):
                parts.append(text[done:place])
                done = place
            elif (bracket, depth) == ("]", 0):
                parts.append(abbreviated(text[done : place + 1]))
                done = place + 1
        return expand(parse_remembered("".join([*parts, text[done:]])), lookup)

    def lookup(reference: n.ClassRef) -> n.Node:
        return classes.get(reference.name) or no_classes(reference)

    return [known.get(text) or read(text) for text in texts]
