"""`init`, `check`, `diff` and `suggest`: changing patterns, and seeing what that did."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, progress_bars, say
from relrules.cli.output import (
    chosen_format,
    opened,
    protect_inputs,
    protect_model,
    write_lines,
    write_rows,
)

if TYPE_CHECKING:
    from relrules.authoring.checking import Report

app = typer.Typer()

Target = Annotated[Path, typer.Argument(help="A model folder, a pattern folder or one file.")]
ModelForPatterns = Annotated[
    Path | None,
    typer.Option("--model", "-m", metavar="DIR", help="Run patterns in this model, not alone."),
]
Labelled = Annotated[list[Path] | None, typer.Argument(help="Labelled pairs or documents.")]


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="It is made if need be. Nothing is replaced.")],
    empty: Annotated[
        bool, typer.Option("--empty", help="Start from one cue, and not from the shipped model.")
    ] = False,
) -> None:
    """Make a project: patterns to edit, and schemas with which editors check them."""
    import shlex

    from relrules.authoring.project import init_project

    written, name = init_project(folder, empty=empty), shlex.quote(str(folder))
    use = f"--patterns {shlex.quote(str(folder / 'patterns'))}" if empty else f"--model {name}"
    say(f"Wrote {counted(len(written), 'file')} under {folder}. Edit patterns/, and then try:")
    say(f'  relrules check {name}\n  relrules explain "Fog caused the delay." {use}')


@app.command()
def check(
    path: Annotated[
        Path | None,
        typer.Argument(help="A model folder, a pattern folder or one file. Default: this project."),
    ] = None,
    patterns: o.Patterns = None,
    model: ModelForPatterns = None,
    data: o.Data = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    terms: o.Terms = None,
    format: o.FormatOption = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Run the examples of cues, and look for slips in patterns and rules.

    With --data, also give each cue's coverage, precision, overlap and conflicts.
    """
    from relrules.authoring import checking
    from relrules.storage import shipped_folder

    if path and patterns:
        raise typer.BadParameter("the path already names the patterns", param_hint="--patterns")
    if not (target := path or patterns):
        target, model = model or (Path() if Path("patterns").is_dir() else shipped_folder()), None
        say(f"Checking {target.absolute()}")
    protect_inputs(output, data or [])
    protect_model(output, model, target, terms=terms)
    with bad_rows() as on_bad_row:
        with progress_bars() as progress:
            dataset = (
                o.open_data(data, on_bad_row, input_format, column, progress) if data else None
            )
            report = checking.check(
                target,
                dataset,
                model=model,
                parser=parser,
                terms=o.assignments(terms, "--terms"),
                progress=progress,
            )
        for finding in report.findings:
            say(str(finding), "red" if finding.is_error else "yellow")
        shape = chosen_format(format, output)
        # Findings are messages. They are also rows where rows were asked for and there is no data.
        rows = [own.to_dict() for own in report.findings if not data and (format or output)]
        if data:
            ranked = sorted(report.figures, key=lambda f: (not f.answers, f.label or "~", -f.hits))
            rows = [own.to_dict() for own in ranked]
            for row in rows if shape == "table" else ():
                row |= {"coverage": f"{row['coverage']:.1%}", "answers": "yes" * row["answers"]}
        with opened(output) as stream:
            write_rows(rows, shape, stream)
        _sum_up(report)
    if report.errors or (strict and report.findings):
        raise typer.Exit(1)


def _sum_up(report: "Report") -> None:
    if report.outcome:
        precision, recall, f1 = (100 * value for value in report.outcome.scores.macro)
        say(f"On the data: macro precision {precision:.1f}, recall {recall:.1f}, F1 {f1:.1f}.")
    errors = len(report.errors)
    found = f"{counted(errors, 'error')}, {counted(len(report.findings) - errors, 'warning')}"
    sizes = ((report.cues, "cue"), (report.rules, "rule"), (report.examples, "example"))
    checked = ", ".join(counted(*size) for size in sizes if size[0])
    say(f"{checked}: {found}." if checked else f"{found}.", "red" if errors else "green")


@app.command()
def diff(
    old: Target,
    new: Target,
    files: Labelled = None,
    data: o.Data = None,
    model: ModelForPatterns = None,
    only: o.OnlyOption = None,
    show: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many of each kind of change a table lists.")
    ] = 10,
    terms: o.Terms = None,
    format: o.FormatOption = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Compare two models or pattern folders: cues and rules, and on labelled data pairs and F1."""
    from relrules.authoring.comparing import compare, edits
    from relrules.authoring.targets import open_target
    from relrules.cli.reports import diff_lines, diff_rows

    protect_inputs(output, files := [*(files or []), *(data or [])])
    protect_model(output, model, old, new, terms=terms)
    lists = o.assignments(terms, "--terms")
    before, after = (open_target(path, model, parser=parser, terms=lists) for path in (old, new))
    with bad_rows() as on_bad_row:
        comparison = None
        with progress_bars() as progress:
            if files:
                dataset = o.open_data(files, on_bad_row, input_format, column, progress)
                comparison = compare(dataset, before, after, o.only_of(only))
        with opened(output) as stream:
            if (shape := chosen_format(format, output)) == "table":
                write_lines(diff_lines(edits(before, after), comparison, show), stream)
            else:
                rows = diff_rows(edits(before, after), comparison)
                write_rows(rows, shape, stream, [*{name: 0 for row in rows for name in row}])


@app.command()
def suggest(
    files: Labelled = None,
    data: o.Data = None,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    relation: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only cues that give this answer.")
    ] = None,
    count: Annotated[
        int, typer.Option("--count", "-n", min=1, max=100, help="At most so many.")
    ] = 5,
    terms: o.Terms = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Print, as a pattern file, the cues that would fix most errors and break least."""
    from relrules.authoring.suggesting import suggest_cues
    from relrules.cli.reports import suggestion_lines
    from relrules.scoring import warn_if_seen

    if not (files := [*(files or []), *(data or [])]):
        raise typer.BadParameter("name the labelled data whose errors are to be fixed")
    if only == o.Part.fallback:
        raise typer.BadParameter("cues have no say then", param_hint="--only")
    if output and output.is_file():
        raise typer.BadParameter("that file exists, and may hold your cues", param_hint="--output")
    loaded = o.open_model(model, patterns, parser, terms)
    with bad_rows() as on_bad_row:
        with progress_bars() as progress:
            dataset = o.open_data(files, on_bad_row, input_format, column, progress)
            warn_if_seen(loaded, dataset.pairs or dataset.documents)
            before = dataset.run(loaded, o.only_of(only)).scores.macro.f1
            found = suggest_cues(dataset, loaded, count, relation, o.only_of(only), progress)
        if not found:
            say("No short cue would fix several errors without breaking as many.")
            return
        with opened(output) as stream:
            write_lines(suggestion_lines(found), stream)
        say(
            f"Together they take macro-F1 from {100 * before:.1f} to {100 * found[-1].f1:.1f} on "
            "the data that they were chosen on. Judge them on other data, with diff."
        )
