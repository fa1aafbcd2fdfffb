"""Results, in each output format."""

from collections.abc import Iterable
from typing import TextIO

from relrules.cli.console import harmless
from relrules.cli.output import console_on, write_rows
from relrules.results import FLAT_COLUMNS, Result


def write_results(results: Iterable[Result], format: str, stream: TextIO) -> None:
    if format == "jsonl":
        write_rows((result.to_dict() for result in results), format, stream)
    elif format == "csv":
        rows = (result.to_flat_dict() for result in results)
        write_rows(rows, format, stream, FLAT_COLUMNS)
    elif format == "semeval":
        stream.writelines(harmless(f"{result.id}\t{result.label}\n") for result in results)
    elif format == "html":
        from relrules.drawing import page

        stream.writelines(page(results))
    else:
        _write_listing(results, stream)


def _write_listing(results: Iterable[Result], stream: TextIO) -> None:
    """Each sentence once, with its relations under it. It is printed as results arrive."""
    from rich.text import Text

    def plain(text: str) -> str:
        return harmless(" ".join(text.split()))

    console, shown = console_on(stream), None
    for result in results:
        if shown != (result.id, result.sentence_start, result.sentence):
            heading = Text.assemble((f"{plain(result.id)}:{result.sentence_start}", "dim"), "  ")
            console.print(
                Text("\n" if shown else "") + heading + plain(result.sentence), soft_wrap=True
            )
            shown = result.id, result.sentence_start, result.sentence
        first, second = (plain(argument.text) for argument in result.arguments)
        confidence = "" if result.confidence is None else f"{result.confidence:.2f} "
        line = Text.assemble(
            "    ",
            ("".join(f"{mark} " for mark in result.qualifiers).upper(), "bold red"),
            (plain(result.relation), "bold"),
            *("(", (first, "cyan"), ", ", (second, "magenta"), ")"),
            f" is {result.label}" if result.label in ("true", "false") else "",
            (f"  {confidence}{result.decided_by}", "dim"),
        )
        console.print(line, soft_wrap=True)
