"""`index` and `search`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, harmless, progress_bars, say
from relrules.cli.output import (
    chosen_format,
    console_on,
    opened,
    protect_inputs,
    protect_model,
    write_rows,
)

if TYPE_CHECKING:
    from relrules.index.query import Hit

app = typer.Typer()

_HIT_COLUMNS = ("id", "source", "start", "end", "before", "match", "after")
_ARGUMENT_COLUMNS = ("e1", "e1_start", "e1_end", "e2", "e2_start", "e2_end")
_PLACE_WIDTH = 28


@app.command()
def index(
    inputs: Annotated[
        list[Path],
        typer.Argument(help="Text, JSONL, CoNLL-U or DocBin files, folders, or - for stdin."),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", help="A new folder, or an index to add to."),
    ],
    entities: Annotated[
        bool, typer.Option("--entities", help="Also find named entities, for [ent=...] tests.")
    ] = False,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Parse text once, to search it, mine it and extract from it quickly.

    If a run is stopped, the same command takes it up again.
    """
    from relrules.index.corpus import Corpus

    reading = o.read_options(input_format, column)
    with bad_rows() as report:
        with progress_bars() as progress:
            built = Corpus.build(
                inputs,
                output,
                parser=parser,
                entities=entities or None,
                jobs=jobs,
                scheduler=scheduler,
                on_bad_row=report,
                options=reading,
                progress=progress,
            )
        sizes = {"document": built.documents, "sentence": built.sentences, "token": built.tokens}
        say(f"{output} holds {', '.join(counted(size, unit) for unit, size in sizes.items())}")


@app.command()
def search(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="PATTERN CORPUS...",
            help="A pattern in quotes (none with --like), then an index, or files, folders or -.",
        ),
    ],
    like: Annotated[
        str | None,
        typer.Option(metavar="SENTENCE", help="Take the pattern from <e1> and <e2> in an example."),
    ] = None,
    count: Annotated[
        bool, typer.Option("--count", "-c", help="Print how many sentences match.")
    ] = False,
    matches: Annotated[
        bool, typer.Option("--matches", help="List the matches of a pattern that has slots.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option("--limit", "-n", min=1, help="Stop after this many rows.")
    ] = None,
    patterns: o.Patterns = None,
    format: o.FormatOption = None,
    output: o.Output = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """List a pattern's matches in a corpus, or count what fills its slots."""
    from relrules.index.corpus import Corpus
    from relrules.index.query import Query

    inputs = [*map(Path, arguments[like is None :])]
    if not inputs:
        raise typer.BadParameter("give a pattern and then a corpus: search 'cause []' news.index")
    if count and (matches or limit):
        raise typer.BadParameter("it goes with neither --matches nor --limit", param_hint="--count")
    protect_inputs(output, inputs)
    protect_model(output, patterns)
    shape = chosen_format(format, output)
    reading = o.read_options(input_format, column) if input_format or column else None
    with bad_rows() as report:
        corpus = Corpus.of(
            inputs,
            parser=parser,
            jobs=jobs,
            scheduler=scheduler,
            on_bad_row=report,
            options=reading,
        )
        if like is not None:
            with progress_bars() as progress:
                arguments = [corpus.pattern_like(like, progress)]
            say(f"pattern: {arguments[0]}")
        query = Query(arguments[0], patterns and patterns.absolute())
        with opened(output) as stream, progress_bars(stream) as progress:
            if count:
                stream.write(f"{corpus.count(query, progress=progress)}\n")
            elif query.slots and not matches:
                names = ["count", *(f"${s}" if s == "count" else s for s in query.slots)]
                found = corpus.fillers(query, progress=progress).most_common(limit)
                rows = (dict(zip(names, [n, *fillers], strict=True)) for fillers, n in found)
                write_rows(rows, shape, stream, names)
            else:
                hits = corpus.search(query, limit=limit, progress=progress)
                _write_hits(hits, shape, stream, has_arguments=query.has_arguments)


def _write_hits(hits: Iterable["Hit"], shape: str, stream: TextIO, *, has_arguments: bool) -> None:
    if shape == "jsonl":
        write_rows((hit.to_dict() for hit in hits), shape, stream)
    elif shape == "csv":
        columns = _HIT_COLUMNS + (_ARGUMENT_COLUMNS if has_arguments else ())
        write_rows(map(_flat, hits), shape, stream, columns)
    elif not _write_concordance(hits, stream):
        say("no match")


def _flat(hit: "Hit") -> dict[str, Any]:
    match = hit.match
    cells = [hit.id, hit.source, match.start, match.end, hit.before, match.text, hit.after]
    for side in filter(None, (hit.e1, hit.e2)):
        cells += [side.text, side.start, side.end]
    return dict(zip(_HIT_COLUMNS + _ARGUMENT_COLUMNS, cells, strict=False))


def _write_concordance(hits: Iterable["Hit"], stream: TextIO) -> int:
    """One line for each hit, with the matches in a column and the arguments in brackets."""
    from rich.text import Text

    def plain(text: str) -> str:
        return harmless(" ".join(f"|{text}|".split())[1:-1])  # the bars keep the outer spaces

    def tail(text: str, width: int) -> str:
        return text if len(text) <= width else "\u2026" + text[1 - width :]

    console, lines = console_on(stream), 0
    lead = max((console.width - _PLACE_WIDTH) // 3, 10)
    for hit in hits:
        match = hit.match
        place = f"{tail(plain(hit.id), _PLACE_WIDTH - 16)}:{match.start}-{match.end}"
        line = Text.assemble((place.ljust(_PLACE_WIDTH), "dim"), " ")
        line.append(tail(plain(hit.before).rstrip(), lead).rjust(lead) + "  ")
        done = 0
        for side, colour in ((hit.e1, "cyan"), (hit.e2, "magenta")):
            if side and side.start >= match.start + done:
                line.append(plain(match.text[done : side.start - match.start]), "bold")
                line.append(f"[{plain(side.text)}]", f"bold {colour}")
                done = side.end - match.start
        line.append(plain(match.text[done:]), "bold")
        room = max(console.width, line.cell_len + 1)
        line.append("  " + plain(hit.after).lstrip()).rstrip()
        line.truncate(room, overflow="ellipsis")
        console.print(line, soft_wrap=True)
        lines += 1
    return lines
