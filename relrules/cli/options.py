"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from relrules.authoring.dataset import Dataset
    from relrules.decision import Only
    from relrules.errors import OnBadRow
    from relrules.formats.reading import ReadOptions
    from relrules.model import Model
    from relrules.progress import Progress


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


class Part(StrEnum):
    rules = "rules"
    fallback = "fallback"


def only_of(part: Part | None) -> "Only":
    return None if part is None else "rules" if part is Part.rules else "fallback"


FORMAT_HELP = "By default the output file's ending decides; else table on a terminal, or jsonl."

FormatOption = Annotated[Format | None, typer.Option("--format", "-f", help=FORMAT_HELP)]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, whole or not at all."),
]
ModelFolder = Annotated[
    Path | None,
    typer.Option(
        "--model", "-m", metavar="DIR", help="A model folder. Default: the shipped model."
    ),
]
Patterns = Annotated[
    Path | None,
    typer.Option("--patterns", "-p", metavar="DIR", help="A folder of pattern files, or one file."),
]
OnlyOption = Annotated[Part | None, typer.Option("--only", help="Let one part answer alone.")]
ParserName = Annotated[
    str | None, typer.Option("--parser", metavar="NAME", help="A spaCy pipeline or its folder.")
]
Terms = Annotated[
    list[str] | None,
    typer.Option("--terms", metavar="TYPE=FILE", help="Add a term list to a type. Repeatable."),
]
CorpusIndex = Annotated[
    Path | None,
    typer.Option("--corpus", metavar="INDEX", help="The index for tests such as joined_by."),
]
InputFormat = Annotated[
    str | None,
    typer.Option("--input-format", metavar="NAME", help="By default each file's content decides."),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column", metavar="FIELD=HEADER", help="Where a table keeps a field. Repeatable."
    ),
]
Data = Annotated[
    list[Path] | None,
    typer.Option("--data", "-d", metavar="FILE", help="Labelled pairs or documents. Repeatable."),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many processes to use. Default: one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
]
MinConfidence = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Leave out less certain results. Default: 0.5."),
]


def assignments(given: list[str] | None, option: str) -> dict[str, str]:
    found = {}
    for item in given or ():
        name, _, value = item.partition("=")
        if not (name and value) or name in found:
            fault = "is given twice" if name in found else "needs the form NAME=VALUE"
            raise typer.BadParameter(f"'{name or item}' {fault}", param_hint=option)
        found[name] = value
    return found


def read_options(
    input_format: str | None, columns: list[str] | None, no_relation: str | None = None
) -> "ReadOptions":
    from relrules.errors import suggest
    from relrules.formats.reading import FORMATS, ReadOptions

    if input_format not in (None, *FORMATS):
        raise typer.BadParameter(suggest(str(input_format), FORMATS), param_hint="--input-format")
    return ReadOptions(input_format, assignments(columns, "--column"), no_relation=no_relation)


def open_data(
    files: list[Path],
    on_bad_row: "OnBadRow",
    input_format: str | None,
    columns: list[str] | None,
    progress: "Progress",
) -> "Dataset":
    from relrules.authoring.dataset import Dataset
    from relrules.formats.reading import read_examples

    return Dataset(read_examples(files, on_bad_row, read_options(input_format, columns)), progress)


def open_model(
    model: Path | None,
    patterns: Path | None,
    parser: str | None = None,
    terms: list[str] | None = None,
    corpus: Path | None = None,
) -> "Model":
    from relrules.model import load

    return load(
        model, patterns=patterns, parser=parser, corpus=corpus, terms=assignments(terms, "--terms")
    )
