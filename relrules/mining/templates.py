"""The templates that `mine` fills, and a filling as the pattern that a person would write."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from relrules.syntax import nodes as n
from relrules.syntax.parser import parse
from relrules.syntax.templates import fill, shapes

_WORD = r"[word=$w & word=/\p{L}+|[-,:(]|'s?/]"
_PREPOSITION = "> [word=$p] >pobj @descend"

# They are kept out of the pattern folders, where a template would also be a training feature.
# Of two fillings that match the same pairs, the one from the earlier template is proposed.
TEMPLATES = (
    # Verbs, alone and with a preposition
    "arg1 @subject-of [lemma=$v & pos=VERB] @to-object arg2",
    f"arg1 @theme-of [lemma=$v] {_PREPOSITION} arg2",
    f"arg1 @subject-of [lemma=$v & pos=VERB & >dobj] {_PREPOSITION} arg2",
    f"arg1 @theme-of [pos=VERB] {_PREPOSITION} arg2",
    # Joining phrases
    f"arg1 @lead-up* {_WORD}{{1,4}} @premodifier* arg2",
    # Dependency paths
    "arg1 <compound arg2",
    f"arg1 {_PREPOSITION} arg2",
    f"arg1 @said-of [be] >/attr|acomp/ [lemma=$n] {_PREPOSITION} arg2",
    "arg1 <$up [lemma=$above] (>$down [lemma=$below])? >$last arg2",
)


class Filling(NamedTuple):
    shape: int  # its place in `template_shapes()`
    fillers: tuple[str, ...]


@cache
def template_shapes() -> list[n.Node]:
    """With their classes by name."""
    return [shape for template in TEMPLATES for shape in shapes(parse(template))]


def written(filling: Filling, tests: Sequence[n.Node | None] = (None, None)) -> n.Node:
    """The pattern, with `tests` on the two arguments and its runs of words as quoted text.

    >>> from relrules.syntax.printer import to_text
    >>> to_text(written(Filling(5, ("due", "to"))))
    'arg1 @lead-up* "due to" @premodifier* arg2'
    """
    pattern = fill(template_shapes()[filling.shape], filling.fillers)
    given = dict(zip(n.ROLES, tests, strict=True))
    parts: list[n.Node] = []
    for is_text, run in groupby(n.children(pattern), key=lambda part: bool(_form(part))):
        if is_text:
            parts.append(n.Text(" ".join(map(_form, run)).replace("- ", "-")))
        else:
            parts += [
                n.Argument(p.name, given[p.name]) if isinstance(p, n.Argument) else p for p in run
            ]
    return n.Seq(tuple(parts))


def _form(part: n.Node) -> str:
    match part:
        case n.Token(
            n.FieldTest("word", n.Value(form)) | n.And((n.FieldTest("word", n.Value(form)), _))
        ):
            return form
    return ""
