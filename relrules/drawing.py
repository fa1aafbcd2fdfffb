"""Results as HTML: each sentence with its relations drawn as arcs. No script, nothing fetched."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise

from relrules.results import Result

_LEVEL = 1.5  # the height of one arc, in em
_STYLE = """
.relrules { font: 16px/1.4 system-ui, sans-serif; }
.relrules figure { margin: 0 0 1.2em; padding-bottom: .8em; border-bottom: 1px solid #8884; }
.relrules figcaption { font-size: .8em; opacity: .7; }
.relrules .sentence { display: grid; overflow-x: auto; justify-content: start; padding: .2em 0; }
.relrules .words { grid-row: 2; white-space: pre; }
.relrules .argument { background: #8883; border-radius: .25em; font-weight: 600; text-align: center; }
.relrules .fired { text-decoration: underline dotted; text-underline-offset: .25em; }
.relrules .arc { grid-row: 1; align-self: end; position: relative; box-sizing: border-box;
  color: hsl(var(--hue) 60% 48%); border: 2px solid; border-bottom: 0; border-radius: .5em .5em 0 0;
  margin-top: 1.3em; min-width: 1em; }
.relrules .arc.qualified { border-style: dashed; }
.relrules .arc span { position: absolute; bottom: 100%; left: 0; white-space: nowrap;
  font-size: .75em; font-weight: 600; }
.relrules .arc::after { content: ""; position: absolute; bottom: -2px; right: -6px;
  border: 5px solid transparent; border-top: 8px solid; border-bottom: 0; }
.relrules .arc.backward::after { right: auto; left: -6px; }
.relrules .arc.undirected::after { content: none; }
.relrules ul { margin: .3em 0 0; padding: 0; list-style: none; font-size: .9em; }
.relrules small { opacity: .7; }
"""


def page(results: Iterable[Result]) -> Iterator[str]:
    yield (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Relations</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        f"<style>body {{ margin: 2em; }}{_STYLE}</style>\n"
        '<body class="relrules"><h1>Relations</h1>\n'
    )
    yield from _figures(results)
    yield "</body></html>\n"


def fragment(results: Iterable[Result]) -> str:
    return f'<style>{_STYLE}</style><div class="relrules">{"".join(_figures(results))}</div>'


def _figures(results: Iterable[Result]) -> Iterator[str]:
    is_empty = True
    for _, own in groupby(results, lambda r: (r.id, r.sentence_start, r.sentence)):
        is_empty = False
        yield _figure([*own])
    if is_empty:
        yield "<p>No relation was found.</p>"


def _figure(results: Sequence[Result]) -> str:
    """The sentence is cut into grid cells, two columns each, so that an arc can end mid-cell."""
    text, base = results[0].sentence, results[0].sentence_start
    arguments = {(a.start, a.end) for result in results for a in result.arguments}
    fired = {span for result in results for span in result.evidence}
    cuts = sorted({base, base + len(text), *(edge for span in arguments | fired for edge in span)})
    cells = []
    for index, (start, end) in enumerate(pairwise(cuts)):
        spans = {"argument": arguments, "fired": fired}
        kinds = [k for k, own in spans.items() if any(a <= start and end <= b for a, b in own)]
        words = "".join(" " if c.isspace() else c for c in text[start - base : end - base])
        style = f"grid-column: {2 * index + 1} / span 2"
        cells.append(
            f'<span class="words {" ".join(kinds)}" style="{style}">{escape(words)}</span>'
        )
    drawn: list[tuple[int, int, int]] = []
    for result in sorted(results, key=lambda r: abs(r.e2.start - r.e1.start)):
        first, second = (cuts.index(a.start) + cuts.index(a.end) + 1 for a in result.arguments)
        left, right = sorted((first, second))
        # Labels may be wider than their arcs, so neighbours get different heights too.
        taken = {level for a, b, level in drawn if a <= right + 8 and left <= b + 8}
        level = next(level for level in range(len(taken) + 1) if level not in taken)
        drawn.append((left, right, level))
        kinds = ["backward"] * (second < first) + ["qualified"] * bool(result.qualifiers)
        kinds += ["undirected"] * (result.label == result.relation)
        hue = zlib.crc32(result.relation.encode(errors="replace")) % 360
        style = f"grid-column: {left} / {right}; height: {0.9 + level * _LEVEL}em; --hue: {hue}"
        cells.append(
            f'<div class="arc {" ".join(kinds)}" style="{style}"><span>{_name(result)}</span></div>'
        )
    return (
        f"<figure><figcaption>{escape(results[0].id)}, at {base}</figcaption>"
        f'<div class="sentence">{"".join(cells)}</div>'
        f"<ul>{''.join(map(_item, results))}</ul></figure>\n"
    )


def _name(result: Result) -> str:
    denied = ["FALSE"] * (result.label == "false")
    return escape(" ".join([*denied, *map(str.upper, result.qualifiers), result.relation]))


def _item(result: Result) -> str:
    first, second = (escape(argument.text) for argument in result.arguments)
    confidence = "" if result.confidence is None else f"{result.confidence:.2f}, "
    why = f"{confidence}{escape(result.decided_by)}"
    return f"<li><b>{_name(result)}</b>({first}, {second}) <small>{why}</small></li>"
