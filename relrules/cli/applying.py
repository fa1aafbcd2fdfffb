"""`extract` and `classify`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, progress_bars, say
from relrules.cli.output import chosen_format, opened, protect_inputs, protect_model, write_rows

app = typer.Typer()

_BY_ENDING = ("csv", "jsonl", "html")


class ExtractFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    html = "html"


class ClassifyFormat(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    html = "html"
    semeval = "semeval"


@app.command()
def extract(
    inputs: Annotated[
        list[Path], typer.Argument(help="Text or JSONL files, folders, an index, or - for stdin.")
    ],
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    min_confidence: o.MinConfidence = None,
    triples: Annotated[
        bool, typer.Option("--triples", help="Count distinct (argument, relation, argument).")
    ] = False,
    terms: o.Terms = None,
    corpus: o.CorpusIndex = None,
    format: Annotated[
        ExtractFormat | None, typer.Option("--format", "-f", help=o.FORMAT_HELP)
    ] = None,
    output: o.Output = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Find relations in unmarked text."""
    from relrules import results as tables
    from relrules.cli.result_output import write_results
    from relrules.decision import MIN_CONFIDENCE
    from relrules.extraction import Extraction
    from relrules.workers import Workers

    shape = chosen_format(format, output, _BY_ENDING)
    if triples and shape == "html":
        raise typer.BadParameter("triples come as table, jsonl or csv", param_hint="--format")
    protect_inputs(output, inputs)
    protect_model(output, model, patterns, terms=terms)
    reading = o.read_options(input_format, column)
    loaded = o.open_model(model, patterns, parser, terms, corpus)
    least = MIN_CONFIDENCE if min_confidence is None else min_confidence
    with bad_rows() as report, opened(output) as stream, progress_bars(stream) as progress:
        run = Extraction(loaded, o.only_of(only), least)
        results = run.of_paths(inputs, Workers(jobs, scheduler), report, reading, progress)
        if not triples:
            write_results(results, shape, stream)
            return
        rows = tables.triples(results)
        if shape == "table":
            rows = [row | {"evidence": row["evidence"][0]["sentence"]} for row in rows]
            for row in rows:
                marks = [mark.upper() for mark in ("negated", "hedged") if row[mark]]
                row["relation"] = " ".join([*marks, row["relation"]])
        columns = ("count", "first", "relation", "second", "confidence", "evidence")
        write_rows(rows, shape, stream, columns if shape == "table" else ())


@app.command()
def classify(
    files: Annotated[list[Path], typer.Argument(help="Marked pairs, or - for stdin.")],
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    terms: o.Terms = None,
    corpus: o.CorpusIndex = None,
    format: Annotated[
        ClassifyFormat | None, typer.Option("--format", "-f", help=o.FORMAT_HELP)
    ] = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Label marked pairs."""
    from relrules.cli.result_output import write_results
    from relrules.formats.reading import read_pairs
    from relrules.labels import Label

    protect_inputs(output, files)
    protect_model(output, model, patterns, terms=terms)
    reading = o.read_options(input_format, column)
    loaded = o.open_model(model, patterns, parser, terms, corpus)
    with bad_rows() as report:
        pairs = read_pairs(files, report, reading)
        asked = {Label.parse(pair.query).relation for pair in pairs if pair.query}
        if unknown := ", ".join(sorted(asked.difference(loaded.relations))):
            say(f"warning: the model does not know {unknown}, so it answers false", "yellow")
        with progress_bars() as progress:
            results = loaded.classify(pairs, only=o.only_of(only), progress=progress)
        with opened(output) as stream:
            write_results(results, chosen_format(format, output, _BY_ENDING), stream)
