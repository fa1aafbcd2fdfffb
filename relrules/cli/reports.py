"""The authoring commands' results, as lines to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from relrules.cli.console import counted
from relrules.cli.output import Line, Row

if TYPE_CHECKING:
    from relrules.authoring.comparing import Comparison, Edit
    from relrules.authoring.explanation import Explanation
    from relrules.authoring.suggesting import Suggestion
    from relrules.authoring.words import Sense

_BLANK = Line("")
_EDIT_WIDTH = 200


def _one_line(text: str) -> str:
    return " ".join(text.split())


def rule_lines(rows: Sequence[Row]) -> Iterator[Line]:
    if rows:
        yield Line("X and Y are a relation's first and second role. N1 and N2 go by place.", "dim")
    for relation, group in groupby(rows, lambda row: row["relation"]):
        yield from (_BLANK, Line(relation, "heading"))
        for row in group:
            facts = [row["kind"], f"order {row['order']}"]
            facts += [] if row["precision"] is None else [f"precision {row['precision']:.2f}"]
            facts += [] if row["support"] is None else [f"support {row['support']:,}"]
            facts += [] if row["preempts"] else ["only under --only rules"]
            yield from (_BLANK, Line(f"  {row['id']}  ({', '.join(facts)})", "bold"))
            yield Line(f"    {row['reading']}", wraps=True)
            yield from (Line(f"      {own}", "dim", wraps=True) for own in row["conditions"])
            for name, words in row["samples"].items():
                yield Line(f"    {name}: {', '.join(words) or 'the first sense of no word'}")
            if "hits" in row:
                yield Line(f"    right on {row['hits_right']:,} of {counted(row['hits'], 'pair')}")
                for case in row["right"]:
                    yield Line(f"    + {_one_line(case['sentence'])}", "good")
                for case in row["wrong"]:
                    yield Line(f"    - {_one_line(case['sentence'])}  [{case['key']}]", "bad")


def explanation_lines(explanation: "Explanation") -> Iterator[Line]:
    previous = None
    for kind, text in explanation.lines():
        if kind == "answer" or previous is None or (kind == "why-not") != (previous == "why-not"):
            yield _BLANK
        yield Line(text, {"answer": "bold", "remark": "dim", "why-not": "bad"}.get(kind, ""))
        previous = kind


def sense_lines(senses: Sequence["Sense"]) -> Iterator[Line]:
    for number, sense in enumerate(senses):
        reach = "" if sense.rank == 1 else f", seen by isa:{sense.rank}= and isa:all="
        yield from [_BLANK] * bool(number)
        yield Line(f"{sense.synset}  ({sense.pos} {sense.rank}{reach}; {sense.lexname})", "bold")
        for label, words, joint in (
            ("synonyms", sense.synonyms, ", "),
            ("a kind of", sense.hypernyms, " > "),
            ("and of", sense.other_hypernyms, ", "),
            ("includes", sense.kinds, ", "),
        ):
            yield from [Line(f"  {label}: {joint.join(words)}", wraps=True)] * bool(words)


def diff_rows(edits: Sequence["Edit"], comparison: "Comparison | None") -> list[dict[str, Any]]:
    rows = [edit._asdict() for edit in edits]
    if comparison:
        for change, own in comparison.changes._asdict().items():
            rows += [
                {"change": change, "kind": "pair"}
                | pair.case.to_dict()
                | {"was": str(pair.before.label), "was_decided_by": pair.before.decided_by}
                for pair in own
            ]
        rows.append({"change": "total", "kind": "score"} | comparison.to_dict())
    return rows


def diff_lines(
    edits: Sequence["Edit"], comparison: "Comparison | None", show: int
) -> Iterator[Line]:
    if not edits:
        yield from (Line("The classes, cues and rules are the same."), _BLANK)
    for (kind, change), group in groupby(edits, lambda edit: (edit.kind, edit.change)):
        own = [*group]
        yield Line(f"{counted(len(own), kind).replace('classs', 'classes')} {change}", "bold")
        for edit in own[:show]:
            yield Line(
                f"  {edit.id}: {edit.text[:_EDIT_WIDTH]}{'…' * (len(edit.text) > _EDIT_WIDTH)}"
            )
        yield from _rest(own, show)
    if not comparison:
        return
    for change, pairs in comparison.changes._asdict().items():
        if pairs:
            yield Line(f"{counted(len(pairs), 'pair')} {change.replace('_', ' ')}", "bold")
            for pair in pairs[:show]:
                case, style = pair.case, "good" if change == "fixed" else "bad"
                yield Line(f"  {case.id}: {_one_line(case.marked)}", style)
                was, now = (f"{a.label} by {a.decided_by}" for a in (pair.before, pair.after))
                key = f"; it is {case.key}" if change == "still_wrong" else ""
                yield Line(f"    was {was}, now {now}{key}", "dim")
            yield from _rest(pairs, show)
    row = comparison.to_dict()
    verdict = (
        ", so it may be chance" if row["gain"] and row["gain_low"] <= 0 <= row["gain_high"] else ""
    )
    yield Line(
        f"Macro-F1 {row['f1_before']:.2f} -> {row['f1_after']:.2f}: {row['gain']:+.2f}, "
        f"95% interval {row['gain_low']:+.2f} to {row['gain_high']:+.2f}{verdict}.",
        "bold",
    )


def _rest(items: Sequence[object], show: int) -> Iterator[Line]:
    yield from [Line(f"  and {len(items) - show:,} more", "dim")] * (len(items) > show > 0)
    yield _BLANK


def suggestion_lines(suggestions: Sequence["Suggestion"]) -> Iterator[Line]:
    yield Line("patterns:")
    for own in suggestions:
        yield Line(f"  # {_one_line(own.reading)}", "dim")
        yield Line(
            f"  # Fixes {counted(len(own.fixed), 'pair')} and breaks {len(own.broken):,}.", "dim"
        )
        yield from map(Line, own.yaml.split("\n"))
