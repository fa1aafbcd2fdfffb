"""What `Model.explain` returns. Tokens are named by their place in `Explanation.tokens`."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from relrules.results import Result


@dataclass(frozen=True)
class Token:
    form: str
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int | None
    sense: str | None  # the WordNet synset that isa= and lexname= see
    start: int
    end: int


@dataclass(frozen=True)
class Reason:
    """A condition of the cue or rule that decided, or a pattern that the fallback weighed."""

    pattern: str
    reading: str
    tokens: list[int]  # that it matched, besides the arguments
    weight: float | None = None  # in the fallback, what it adds to the log-odds of the answer


@dataclass(frozen=True)
class Decision:
    result: Result  # as `classify` or `extract` would give it
    heads: tuple[int, int]  # of the two arguments, in the order of the text
    reported: bool  # False for a candidate that `extract` leaves out
    legend: dict[str, str]  # the words that X and Y, or N1 and N2, stand for in the readings
    reasons: list[Reason]
    against: list[Reason] = field(default_factory=list)  # the fallback's weightiest objections
    overruled: list[tuple[str, str]] = field(default_factory=list)  # ids and labels that also fit


@dataclass(frozen=True)
class WhyNot:
    id: str
    pair: tuple[str, str] | None  # with arg1 first, if the cue or rule has roles
    message: str
    fired: bool = False
    step: str | None = None  # the part that failed, as written
    token: int | None = None  # that the step met


class Line(NamedTuple):
    kind: str  # "answer", "reason", "remark" or "why-not"
    text: str


@dataclass(frozen=True)
class Explanation:
    text: str
    marked: bool
    tokens: list[Token]
    decisions: list[Decision]  # one for a marked pair; else one for each candidate
    why_not: list[WhyNot] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # such as why a pair is no candidate

    def to_dict(self) -> dict[str, Any]:
        row = asdict(replace(self, decisions=[]))
        decisions = [asdict(own) | {"result": own.result.to_dict()} for own in self.decisions]
        return row | {"decisions": decisions}

    def parse_rows(self) -> list[dict[str, Any]]:
        """A row for each token, under the names that token tests use."""
        return [
            {"word": own.form, "lemma": own.lemma, "pos": own.pos, "tag": own.tag, "dep": own.dep}
            | {"head": None if own.head is None else self.tokens[own.head].form, "isa": own.sense}
            for own in self.tokens
        ]

    def __str__(self) -> str:
        return "\n".join([self.text, *(line.text for line in self.lines())])

    def lines(self) -> list[Line]:
        """All but the parse, for reading. Candidates that are left out get one line each."""
        lines = []
        for own in sorted(self.decisions, key=lambda own: not own.reported):
            result = own.result
            confidence = (
                "" if result.confidence is None else f", confidence {result.confidence:.2f}"
            )
            marks = "".join(f"{mark.upper()} " for mark in result.qualifiers)
            answer = f"{marks}{result.relation}({', '.join(a.text for a in result.arguments)})"
            answer += f" is {result.label}" if result.label in ("true", "false") else ""
            by = {"default": "since nothing fired", "fallback": "by the fallback"}
            answer += f" {by.get(result.decided_by, f'by {result.decided_by}')}{confidence}"
            lines.append(
                Line("answer", answer) if own.reported else Line("remark", f"left out: {answer}")
            )
            if own.reported or len(self.decisions) == 1:
                lines += self._grounds(own)
        lines += [Line("remark", note) for note in self.notes]
        for own_miss in self.why_not:
            pair = f" on ({', '.join(own_miss.pair)})" if own_miss.pair else ""
            lines.append(Line("why-not", f"{own_miss.id}{pair}: {own_miss.message}"))
        return lines

    def _grounds(self, decision: Decision) -> list[Line]:
        lines = []
        if decision.legend:
            legend = ", ".join(f"{name} = {words}" for name, words in decision.legend.items())
            lines.append(Line("remark", f"  {legend}"))
        for reason in [*decision.reasons, *decision.against]:
            weight = "" if reason.weight is None else f"{reason.weight:+.2f} "
            words = " ".join(self.tokens[token].form for token in reason.tokens)
            lines.append(
                Line("reason", f"  {weight}{reason.reading}" + (words and f"  <- {words}"))
            )
            lines.append(Line("remark", f"  {' ' * (len(weight) or 2)}{reason.pattern}"))
        if decision.overruled:
            others = ", ".join(f"{id} ({label})" for id, label in decision.overruled)
            lines.append(Line("remark", f"  also matched: {others}"))
        return lines
