"""`serve`."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from relrules.cli import options as o
from relrules.cli.console import BadRows, counted, progress_bars, say
from relrules.errors import RelrulesError

app = typer.Typer()


@app.command()
def serve(
    project: Annotated[
        Path | None,
        typer.Argument(help="A project, a model or patterns. Default: the shipped model, to try."),
    ] = None,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    data: Annotated[
        list[Path] | None,
        typer.Option("--data", "-d", metavar="FILE", help="Labelled data to score edits on."),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option("--corpus", metavar="PATH", help="An index, or text, to search and mine."),
    ] = None,
    only: o.OnlyOption = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8765, or else any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open it in the browser.")] = False,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Edit cues in a browser and see what they do; also answer POST /extract and /classify."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise RelrulesError("the workbench is an extra", hint="pip install 'relrules[serve]'")
    from relrules.authoring.dataset import Dataset
    from relrules.authoring.targets import parts_of
    from relrules.formats.reading import read_examples
    from relrules.index.corpus import Corpus, Index
    from relrules.workbench.bench import Bench, HeldCorpus
    from relrules.workbench.project import Project
    from relrules.workbench.server import address_of, listen, server_of

    if project and patterns:
        raise typer.BadParameter("name the patterns once", param_hint="--patterns")
    model, patterns = parts_of(project, model) if project else (model, patterns)
    reading, report = o.read_options(input_format, column), BadRows()
    bench = Bench(Project(model, patterns, parser), only=o.only_of(only))
    with listen(port) as listener:
        with progress_bars() as progress:
            if data:
                bench.data = Dataset(read_examples(data, report, reading), progress)
            if corpus:
                text = Corpus.of(corpus, parser=parser, on_bad_row=report)
                bench.corpus = (
                    text if isinstance(text, Index) else HeldCorpus.of_corpus(text, progress)
                )
            bench.warm_up()
        if report.count:
            say(f"{counted(report.count, 'row')} skipped", "red")
        say(f"The workbench is at {address_of(listener)} (Ctrl-C stops it)")
        if browser:
            typer.launch(address_of(listener))
        with suppress(KeyboardInterrupt):
            server_of(bench).run([listener])
