"""Results as HTML: each sentence with its relations drawn as arcs. No script, nothing fetched."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

from relrules.results import Result

_LEVEL = 1.5  # the height of one arc, in em
_STYLE = """
.relrules { font: 16px/1.4 system-ui, sans-serif; }
.relrules figure { margin: 0 0 1.2em; padding-bottom: .8em; border-bottom: 1px solid #8884; }
.relrules figcaption { font-size: .8em; opacity: .7; }
.relrules .sentence { overflow-x: auto; padding: .2em 0; }
.relrules .stretch { display: inline-grid; vertical-align: bottom; white-space: pre; }
.relrules .words { grid-row: 2; }
.relrules .argument { background: #8883; border-radius: .25em; font-weight: 600; }
.relrules .fired { text-decoration: underline dotted; text-underline-offset: .25em; }
.relrules .arc, .relrules b {
  color: color-mix(in oklab, oklch(62% .2 var(--hue)) 75%, currentColor); }
.relrules .arc { grid-row: 1; align-self: end; position: relative; box-sizing: border-box;
  border: 2px solid; border-bottom: 0; border-radius: .5em .5em 0 0; margin: 1.3em 3px 0; }
.relrules .arc.qualified { border-style: dashed; }
.relrules .arc span { position: absolute; bottom: 100%; left: .5em; padding-bottom: 2px;
  font-size: .75em; font-weight: 600; }
.relrules .arc::after { content: ""; position: absolute; bottom: -2px; right: -6px;
  border: 5px solid transparent; border-top: 8px solid; border-bottom: 0; }
.relrules .arc.backward::after { right: auto; left: -6px; }
.relrules .arc.undirected::after { content: none; }
.relrules ul { margin: .3em 0 0; padding: 0; list-style: none; font-size: .9em; }
.relrules small { opacity: .7; display: inline-block; }
"""


def page(results: Iterable[Result]) -> Iterator[str]:
    yield (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Relations</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n'
        f"<style>body {{ margin: min(2em, 4vw); }}{_STYLE}</style>\n"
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


class _Arc(NamedTuple):
    result: Result
    start: int
    end: int
    left: float  # where it and its label lie, in characters
    right: float
    level: int


def _arcs(results: Sequence[Result]) -> list[_Arc]:
    """Each stands above the shorter ones that it or its label would touch."""
    arcs: list[_Arc] = []
    for result in sorted(results, key=lambda r: abs(r.e2.start - r.e1.start)):
        left, right = sorted((a.start + a.end) / 2 for a in result.arguments)
        right = max(right, left + len(_name(result)))
        level = max((a.level + 1 for a in arcs if a.left < right and left < a.right), default=0)
        edges = [edge for a in result.arguments for edge in (a.start, a.end)]
        arcs.append(_Arc(result, min(edges), max(edges), left, right, level))
    return sorted(arcs, key=lambda arc: arc.start)


def _figure(results: Sequence[Result]) -> str:
    """Only a stretch under arcs is kept on one line, so that a long sentence can wrap."""
    text, base = results[0].sentence, results[0].sentence_start
    spans = {
        "argument": {(a.start, a.end) for result in results for a in result.arguments},
        "fired": {span for result in results for span in result.evidence},
    }
    edges = (edge for own in spans.values() for span in own for edge in span)
    cuts = sorted({base, base + len(text), *edges})

    def cells(start: int, end: int) -> Iterator[str]:
        """Each takes two columns of a stretch's grid, so that an arc can end in its middle."""
        for index, (left, right) in enumerate(pairwise(c for c in cuts if start <= c <= end)):
            kinds = [k for k, own in spans.items() if any(a <= left and right <= b for a, b in own)]
            words = escape(re.sub(r"\s+", " ", text[left - base : right - base]))
            style = f"grid-column: {2 * index + 1} / span 2"
            yield f'<span class="words {" ".join(kinds)}" style="{style}">{words}</span>'

    stretches: list[list[_Arc]] = []
    for arc in _arcs(results):
        if not stretches or arc.start >= max(own.end for own in stretches[-1]):
            stretches.append([])
        stretches[-1].append(arc)
    parts, done = [], base
    for arcs in stretches:
        start, end = arcs[0].start, max(arc.end for arc in arcs)
        drawn = [_drawn(arc, cuts[cuts.index(start) :]) for arc in arcs]
        parts += [*cells(done, start), '<span class="stretch">', *cells(start, end), *drawn]
        parts.append("</span>")
        done = end
    parts += cells(done, cuts[-1])
    caption = ", ".join(filter(None, [escape(results[0].id), f"at {base}"]))
    return (
        f'<figure><figcaption>{caption}</figcaption><div class="sentence">{"".join(parts)}</div>'
        f"<ul>{''.join(map(_item, results))}</ul></figure>\n"
    )


def _drawn(arc: _Arc, cuts: Sequence[int]) -> str:
    result = arc.result
    first, second = (cuts.index(a.start) + cuts.index(a.end) + 1 for a in result.arguments)
    kinds = ["backward"] * (second < first) + ["qualified"] * bool(result.qualifiers)
    kinds += ["undirected"] * (result.label == result.relation)
    style = f"grid-column: {first} / {second}; height: {0.9 + arc.level * _LEVEL}em; {_hue(result)}"
    label = f"<span>{escape(_name(result))}</span>"
    return f'<span class="arc {" ".join(kinds)}" style="{style}">{label}</span>'


def _hue(result: Result) -> str:
    return f"--hue: {zlib.crc32(result.relation.encode(errors='replace')) % 360}"


def _name(result: Result) -> str:
    denied = ["FALSE"] * (result.label == "false")
    return " ".join([*denied, *map(str.upper, result.qualifiers), result.relation])


def _item(result: Result) -> str:
    first, second = (escape(argument.text) for argument in result.arguments)
    confidence = "" if result.confidence is None else f"{result.confidence:.2f}, "
    why = f"{confidence}{escape(result.decided_by)}"
    name = f'<b style="{_hue(result)}">{escape(_name(result))}</b>'
    return f"<li>{name}({first}, {second}) <small>{why}</small></li>"
