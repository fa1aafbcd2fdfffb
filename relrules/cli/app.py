"""The `relrules` command: its subcommands, and how faults reach the user."""

import io
import sys
import warnings
from typing import Annotated, Any

import typer

from relrules.cli import (
    applying,
    authoring,
    corpus,
    downloading,
    evaluating,
    inspecting,
    learning,
    mining,
    serving,
)
from relrules.cli.console import say
from relrules.errors import RelrulesError, RelrulesWarning, SkippedWarning
from relrules.own_process import tune

app = typer.Typer(
    help="Find semantic relations between nouns, with patterns and rules that you can read.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    *(applying, learning, evaluating, downloading),
    *(authoring, inspecting, corpus, mining, serving),
):
    app.add_typer(commands.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"relrules {version('relrules')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None) -> None:
    """Exit with 0 when done, 1 for bad input or a failed check, and 2 for a wrong call."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    tune()
    show_other, seen = warnings.showwarning, set()

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, RelrulesWarning):
            seen.add(category)
            say(f"warning: {message}", "yellow")
        else:
            show_other(message, category, *place, **more)

    try:
        with warnings.catch_warnings(action="default", category=RelrulesWarning):
            warnings.showwarning = show
            app(arguments, prog_name="relrules")
    except SystemExit as ending:
        sys.exit(ending.code or int(SkippedWarning in seen))
    except RelrulesError as error:
        say(str(error) if error.where else f"error: {error}", "red")
        sys.exit(1)
    except OSError as error:
        say(f"{error.filename or 'error'}: {error.strerror or error}", "red")
        sys.exit(1)
