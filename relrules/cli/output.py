"""Standard output and `-o`: rows as a table, JSON Lines or CSV."""

import csv
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

import typer

from relrules.cli.console import harmless
from relrules.cli.options import assignments
from relrules.storage import replacing

if TYPE_CHECKING:
    from rich.console import Console

Row = Mapping[str, Any]

_ENDINGS = {".csv": "csv", ".jsonl": "jsonl", ".json": "jsonl", ".html": "html", ".htm": "html"}
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n]")
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FILE_WIDTH = 160
_STYLES: dict[str, dict[str, Any]] = {
    **{"bold": {"bold": True}, "heading": {"bold": True, "underline": True}},
    **{"dim": {"dim": True}, "good": {"fg": "green"}, "bad": {"fg": "red"}},
}


def chosen_format(
    given: str | None, output: Path | None, known: Iterable[str] = ("csv", "jsonl")
) -> str:
    if given:
        return str(given)
    if output and (implied := _ENDINGS.get(output.suffix.lower(), "")) in known:
        return implied
    return "table" if not output and sys.stdout.isatty() else "jsonl"


def protect_inputs(output: Path | None, inputs: Iterable[Path]) -> None:
    if output and output.is_file() and any(p.is_file() and p.samefile(output) for p in inputs):
        raise typer.BadParameter("that file is one of the inputs", param_hint="--output")


def protect_model(
    output: Path | None, *sources: Path | None, terms: list[str] | None = None
) -> None:
    """`sources` are models and patterns, as files or folders."""
    if not (output and output.is_file()):
        return
    from relrules.model_folder import MANIFEST
    from relrules.rulebook.yaml_file import yaml_files

    read = [*map(Path, assignments(terms, "--terms").values())]
    # Term files are named in the patterns, and a model's weights in its manifest.
    named = re.compile(rb"(?<![\w.-])%b(?![\w.-])" % re.escape(os.fsencode(output.name)))
    for source in filter(None, sources):
        folder = source if source.is_dir() else source.parent
        if output.resolve().is_relative_to(folder.resolve()):
            texts = [path for path in (*yaml_files(source), source / MANIFEST) if path.is_file()]
            read += [output] if any(named.search(path.read_bytes()) for path in texts) else texts
    protect_inputs(output, read)


@contextmanager
def opened(output: Path | None) -> Iterator[TextIO]:
    if output is None or str(output) == "-":
        yield sys.stdout
        sys.stdout.flush()
        return
    with (
        replacing(output) as path,
        path.open("w", encoding="utf-8", errors="replace", newline="") as stream,
    ):
        yield stream


def console_on(stream: TextIO) -> "Console":
    from rich.console import Console

    width = None if stream.isatty() else _FILE_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


class Line(NamedTuple):
    text: str
    style: str = ""  # a name in _STYLES
    wraps: bool = False  # it is prose, to be folded to the terminal's width


def write_lines(lines: Iterable[Line], stream: TextIO) -> None:
    is_terminal = stream.isatty()
    width, is_styled = shutil.get_terminal_size().columns, is_terminal and not os.getenv("NO_COLOR")
    for text, style, wraps in lines:
        text = harmless(text)
        if wraps and is_terminal:
            indent = " " * (len(text) - len(text.lstrip()))
            text = textwrap.fill(
                text, max(width, 40), subsequent_indent=indent, break_on_hyphens=False
            )
        typer.echo(typer.style(text, **_STYLES[style]) if style and is_styled else text, stream)


def write_rows(
    rows: Iterable[Row], format: str, stream: TextIO, columns: Sequence[str] = ()
) -> None:
    """JSON Lines hold whole rows. The others hold `columns`, by default the first row's keys."""
    if format == "jsonl":
        for row in rows:
            line = json.dumps(row, ensure_ascii=False, default=str)
            stream.write(_RAW_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n")
    elif format == "csv":
        _write_csv(rows, stream, columns)
    else:
        _write_table([*rows], stream, columns)


def _write_csv(rows: Iterable[Row], stream: TextIO, columns: Sequence[str]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, bool | list | tuple | dict):
            value = json.dumps(value, ensure_ascii=False, default=str)
        if not isinstance(value, str):
            return value
        # A spreadsheet would run such a cell as a formula.
        value = "'" + value if _FORMULA.match(value) else value
        return harmless(value.replace("\r\n", "\n"))

    writer = csv.writer(stream, lineterminator="\n")
    if columns:
        writer.writerow(map(cell, columns))
    for row in rows:
        if not columns:
            writer.writerow(map(cell, columns := [*row]))
        writer.writerow(cell(row.get(name)) for name in columns)


def _write_table(rows: Sequence[Row], stream: TextIO, columns: Sequence[str]) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    def cell(value: Any) -> Text:
        if isinstance(value, Text):
            return value
        shown = f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value)
        return Text(harmless(" ".join(shown.split())))

    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in (columns := columns or [*rows[0]]):
        numeric = any(type(row.get(name)) in (int, float) for row in rows)
        table.add_column(
            cell(name.replace("_", " ")), justify="right" if numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(cell(row.get(name)) for name in columns))
    console_on(stream).print(table)
