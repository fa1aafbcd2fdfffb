"""Mined cues, and the pattern file that holds them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from relrules.records import Pair
from relrules.rulebook.writing import as_cue, comment, quoted, scalar

THIN = 5  # a cue with fewer pairs behind it may be an accident

_HEADER = """\
# Cues proposed by `relrules mine`, best first. Read the examples, and delete what is wrong.
#   precision  estimated on the pairs that it was chosen for; without labels it leans high
#   support    distinct pairs of nouns that it joins
#   priority   below 0, so that your own cues answer first
"""


@dataclass(frozen=True, kw_only=True)
class MinedCue:
    id: str
    relation: str
    pattern: str
    precision: float
    support: int  # distinct pairs of nouns
    new_pairs: int  # those that no better cue, and no cue of the user's, has
    known_pairs: int  # those that the evidence gives this relation
    labelled: tuple[int, int] | None = None  # right pairs and all pairs, among the labelled
    thin: bool = False  # there is little evidence for it
    round: int = 1
    proposes: bool = False  # it pairs the words of a compound
    merged: Sequence[str] = ()  # near-duplicates that it stands for
    examples: Sequence[str] = ()  # with <e1> as arg1; each passes `relrules check`
    seen_in: str | None = None  # a sentence that it matched, where none passes as an example

    @property
    def example(self) -> str | None:
        return self.examples[0] if self.examples else self.seen_in

    @property
    def yaml(self) -> str:
        """An entry of `patterns:`, indented by two spaces."""
        counts = f"{self.new_pairs:,} new pairs; {self.known_pairs:,} known to the evidence"
        notes = [counts + (f"; found in round {self.round}" if self.round > 1 else "")]
        if self.labelled:
            notes.append("right on {:,} of {:,} labelled pairs".format(*self.labelled))
        notes += ["thin evidence"] * self.thin + [f"stands for: {own}" for own in self.merged]
        notes += [f"seen in: {self.seen_in}"] if self.seen_in else []
        lines = [
            *map(comment, notes),
            f"match: {quoted(self.pattern)}",
            f"relation: {scalar(self.relation)}",
            *["proposes: true"] * self.proposes,
            f"precision: {self.precision:.2f}",
            f"support: {self.support}",
            f"priority: {round(100 * self.precision) - 101}",
            *["examples:"] * bool(self.examples),
            *(f"  - {quoted(example)}" for example in self.examples),
        ]
        return as_cue(self.id, lines)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"yaml": self.yaml}


def cues_as_yaml(cues: Iterable[MinedCue]) -> str:
    """A whole pattern file."""
    entries = "\n".join(cue.yaml for cue in cues)
    return f"{_HEADER}\npatterns:\n{entries}" if entries else f"{_HEADER}\npatterns: []\n"


def tagged(pair: Pair) -> str:
    """On one line.

    >>> tagged(Pair("fog\\n caused delays", (12, 18), (0, 3)))
    '<e2>fog</e2> caused <e1>delays</e1>'
    """
    text = pair.text
    for (start, end), name in sorted([(pair.e1, "e1"), (pair.e2, "e2")], reverse=True):
        text = f"{text[:start]}<{name}>{text[start:end]}</{name}>{text[end:]}"
    return " ".join(text.split())
