"""brat's standoff files: a text in NAME.txt, and its annotations in NAME.ann."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from relrules.errors import Location, RelrulesError
from relrules.formats.offsets import Offsets, says
from relrules.formats.rows import Request, as_name, as_relation, note, shown
from relrules.formats.text import InputFile, numbered_lines
from relrules.records import Document, Entity, Relation, Span

_LINE = re.compile(r"\s*+([TREAMN#*]\S*+)\s++(.*)", re.DOTALL)
_FRAGMENT = r"\d{1,9}\s++\d{1,9}"
_SPAN = re.compile(rf"(\S++)\s++({_FRAGMENT}(?:;\s*+{_FRAGMENT})*+)(?:\s(.*))?", re.DOTALL)
_FIRST_LINE = re.compile(r"\s*T\d+\t\S+ \d+ \d+[\t;]")
_LAYOUT = "lines are like T1<TAB>Drug 0 7<TAB>Aspirin and R1<TAB>Treats Arg1:T1 Arg2:T2"
_DOUBTS = ("negation", "negated", "speculation", "speculated", "hedged")


class _Line(NamedTuple):
    id: str
    body: str
    where: Location


class _Mention(NamedTuple):
    id: str
    type: str
    fragments: list[Span]
    quote: str
    where: Location


def is_brat(file: InputFile) -> bool:
    return file.suffix == ".ann" or bool(_FIRST_LINE.match(file.head))


def companion(path: Path, suffix: str) -> Path | None:
    """The other file of a text and its annotations, if it is there."""
    stem = Path(path.name.removesuffix(".gz")).stem
    names = (stem + ending for ending in (suffix, suffix.upper(), f"{suffix}.gz"))
    return next((found for name in names if (found := path.parent / name).is_file()), None)


def brat_documents(file: InputFile, request: Request) -> Iterator[Document]:
    """Arg1 fills the first role. An event with two arguments is a relation between them."""
    if (text_path := companion(file.path, ".txt")) in (None, file.path) or text_path is None:
        hint = "keep NAME.txt in one folder with NAME.ann, and give the path of NAME.ann"
        raise file.fault("the text that these brat annotations refer to is missing", hint)
    source = InputFile(text_path)
    text = source.whole_text()
    by_kind: dict[str, list[_Line]] = {kind: [] for kind in "TREAMN#*"}
    for line in request.converted(numbered_lines(file), _line):
        by_kind[line.id[0]].append(line)

    mentions = list(request.converted(by_kind["T"], _mention))
    quoted = [(m.fragments[0], m.quote) for m in mentions if m.quote and len(m.fragments) == 1]
    offsets = Offsets(text, quoted, bom=source.first_bytes.startswith(codecs.BOM_UTF8))
    entities: dict[str, Entity] = {}
    for name, entity in request.converted(mentions, lambda m: _entity(m, text, offsets, entities)):
        entities[name] = entity
    for _, target, term in (line.body.split()[:3] for line in by_kind["N"] if _has(line, 3)):
        if target in entities:
            entities[target] = entities[target]._replace(id=term)

    events = {line.id: line.body.split() for line in by_kind["E"] if _has(line, 1)}
    triggers = {name: words[0].partition(":")[2] for name, words in events.items()}
    attributes = [line.body.split() for line in by_kind["A"] + by_kind["M"] if _has(line, 2)]
    doubted = {words[1] for words in attributes if words[0].lower() in _DOUBTS}
    links = by_kind["R"] + [line for line in by_kind["E"] if len(line.body.split()) == 3]
    links.sort(key=lambda line: line.where.line)

    def relation(line: _Line) -> Relation:
        return _relation(line, entities, triggers)._replace(asserted=line.id not in doubted)

    relations = list(request.converted(links, relation)) if request.annotations else None
    others = len(by_kind["R"] + by_kind["E"] + by_kind["*"]) - len(links)
    if others and request.annotations:
        note(file.name, f"events and equivalences left out, as they are no pairs: {others:,}")
    cues = set(triggers.values())
    arguments = {span for found in relations or () for span in (found.first, found.second)}
    kept = [e for name, e in entities.items() if name not in cues or e[1:3] in arguments]
    yield Document(
        source.name,
        text,
        entities=kept if kept or request.annotations else None,
        relations=relations,
        where=Location(file.name),
    )


def _has(line: _Line, words: int) -> bool:
    return len(line.body.split()) >= words


def _line(where: Location) -> _Line:
    if not (found := _LINE.fullmatch(where.text)):
        raise RelrulesError("this line is no brat annotation", where, _LAYOUT)
    return _Line(found[1], found[2], where)


def _mention(line: _Line) -> _Mention:
    if not (found := _SPAN.fullmatch(line.body)):
        raise RelrulesError(f"cannot read the type and offsets of {shown(line.id)}", hint=_LAYOUT)
    fragments = [(int(start), int(end)) for start, end in map(str.split, found[2].split(";"))]
    quote = (found[3] or "").strip()
    return _Mention(line.id, as_name(found[1], "type"), fragments, quote, line.where)


def _entity(
    mention: _Mention, text: str, offsets: Offsets, earlier: dict[str, Entity]
) -> tuple[str, Entity]:
    """A mention in fragments runs from the start of its first to the end of its last."""
    name, quote = shown(mention.id), mention.quote or None
    if mention.id in earlier:
        raise RelrulesError(f"{name} is given twice", hint="give each annotation its own id")
    is_whole = len(mention.fragments) == 1
    spans = [offsets.span(span, name, quote if is_whole else None) for span in mention.fragments]
    words = " ".join(text[start:end] for start, end in spans)
    if quote and not says(words, (0, len(words)), quote):
        raise RelrulesError(f"the spans of {name} hold {shown(words)}, not {shown(quote)}")
    return mention.id, Entity(mention.type, min(spans)[0], max(end for _, end in spans))


def _relation(line: _Line, entities: dict[str, Entity], triggers: dict[str, str]) -> Relation:
    words = line.body.split()
    if len(words) != 3 or not all(":" in word for word in words[1:]):
        raise RelrulesError(f"{shown(line.id)} does not join two arguments", hint=_LAYOUT)
    name, arguments = words[0], words[1:]
    if line.id.startswith("E"):
        name = name.partition(":")[0]
    # brat writes an event's roles in no fixed order.
    if line.id.startswith("E") or all(word.lower().startswith("arg") for word in arguments):
        arguments.sort(key=lambda word: word.partition(":")[0].lower())
    spans = []
    for target in (word.rpartition(":")[2] for word in arguments):
        if (entity := entities.get(triggers.get(target, target))) is None:
            raise RelrulesError(f"{shown(line.id)} needs {shown(target)}, which is missing or bad")
        spans.append((entity.start, entity.end))
    return as_relation(name, *spans)
