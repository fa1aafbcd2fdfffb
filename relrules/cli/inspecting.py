"""`rules`, `explain` and `synsets`: understanding a model."""

from typing import Annotated

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, progress_bars, say
from relrules.cli.output import (
    chosen_format,
    opened,
    protect_inputs,
    protect_model,
    write_lines,
    write_rows,
)

app = typer.Typer()


@app.command()
def rules(
    names: Annotated[
        list[str] | None, typer.Argument(help="Relations or ids. Default: all.")
    ] = None,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    data: o.Data = None,
    examples: Annotated[
        int, typer.Option(min=0, metavar="N", help="With --data, so many right and wrong ones.")
    ] = 2,
    terms: o.Terms = None,
    format: o.FormatOption = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """List the cues and rules that answer, by relation and in plain English."""
    from relrules.authoring.remembered import named, rule_rows
    from relrules.cli.reports import rule_lines

    protect_inputs(output, data or [])
    protect_model(output, model, patterns, terms=terms)
    with bad_rows() as on_bad_row:
        if data or terms:
            from relrules.authoring.listing import list_rules

            loaded = o.open_model(model, patterns, parser, terms)
            with progress_bars() as progress:
                dataset = data and o.open_data(data, on_bad_row, input_format, column, progress)
                outcome = dataset.run(loaded) if dataset else None
            rows = [own.to_dict() for own in list_rules(loaded, outcome, names or (), examples)]
        else:
            rows = named(rule_rows(model, patterns), names or ())
        if not rows:
            say("No cue names a relation, and there is no rule.")
        with opened(output) as stream:
            if (shape := chosen_format(format, output)) == "table":
                write_lines(rule_lines(rows), stream)
            else:
                write_rows(rows, shape, stream)


@app.command()
def explain(
    sentence: Annotated[str, typer.Argument(help="Plain, or with <e1> and <e2> tags.")],
    why_not: Annotated[
        str | None, typer.Option(metavar="ID", help="Say why this cue or rule did not answer.")
    ] = None,
    between: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="WORD WORD", help="Only this pair of a plain sentence."),
    ] = None,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    min_confidence: o.MinConfidence = None,
    terms: o.Terms = None,
    format: Annotated[
        o.Format, typer.Option("--format", "-f", help="As csv, one row for each reason.")
    ] = o.Format.table,
    output: o.Output = None,
    parser: o.ParserName = None,
) -> None:
    """Show a sentence's parse, and the grounds of each answer in it."""
    from dataclasses import asdict

    from relrules.cli.reports import explanation_lines
    from relrules.decision import MIN_CONFIDENCE

    protect_model(output, model, patterns, terms=terms)
    explanation = o.open_model(model, patterns, parser, terms).explain(
        sentence,
        why_not=why_not,
        between=between,
        only=o.only_of(only),
        min_confidence=MIN_CONFIDENCE if min_confidence is None else min_confidence,
    )
    with opened(output) as stream:
        if format == "table":
            write_rows(explanation.parse_rows(), format, stream)
            write_lines(explanation_lines(explanation), stream)
        elif format == "jsonl":
            write_rows([explanation.to_dict()], format, stream)
        else:
            rows = (
                {"e1": result.e1.text, "e2": result.e2.text, "label": result.label} | asdict(reason)
                for own in explanation.decisions
                for result in [own.result]
                for reason in (*own.reasons, *own.against)
            )
            write_rows(rows, format, stream)


@app.command()
def synsets(
    word: Annotated[list[str], typer.Argument(help="A word, a phrase, or a synset's name.")],
    format: o.FormatOption = None,
    output: o.Output = None,
) -> None:
    """Look up a word's WordNet senses and their hypernyms, for isa= and lexname= tests."""
    from relrules.authoring.words import senses_of_word
    from relrules.cli.reports import sense_lines

    senses = senses_of_word(" ".join(word))
    with opened(output) as stream:
        if (shape := chosen_format(format, output)) == "table":
            write_lines(sense_lines(senses), stream)
        else:
            write_rows((sense._asdict() for sense in senses), shape, stream)
