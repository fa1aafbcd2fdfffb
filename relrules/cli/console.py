"""Standard error: messages, warnings, bad rows and progress."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TextIO

import typer

from relrules.errors import RelrulesError
from relrules.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console

_BAD_ROWS_SHOWN = 200
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """With escape codes and other controls replaced, so that a terminal shows it as text."""
    return _CONTROL.sub("\ufffd", text)


@cache
def error_console() -> "Console":
    from rich.console import Console

    return Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(message: str, style: str | None = None) -> None:
    if sys.stderr.isatty():
        error_console().print(harmless(message), style=style)
    else:
        sys.stderr.write(harmless(message) + "\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def bad_rows() -> Iterator["BadRows"]:
    """Report each bad row and go on; at the end state their number and exit with 1."""
    yield (seen := BadRows())
    if seen.count:
        say(f"{counted(seen.count, 'row')} skipped", "red")
        raise typer.Exit(1)


class BadRows:
    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: RelrulesError) -> None:
        self.count += 1
        full = self.count <= _BAD_ROWS_SHOWN or not error.where
        say(str(error) if full else f"{error.where}: {error.message}", "red")


@contextmanager
def progress_bars(results: TextIO | None = None) -> Iterator[Progress]:
    """A bar for each stage under way, on a terminal that no `results` are streaming to."""
    if not sys.stderr.isatty() or (results and results.isatty()):
        yield silent
        return
    from rich import progress as rich

    columns = (
        rich.TextColumn("{task.description}"),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
    )
    tasks: dict[str, rich.TaskID] = {}
    bars = rich.Progress(*columns, console=error_console(), transient=True, redirect_stdout=False)

    def report(stage: str, done: int, total: int | None) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage, total=total)
        bars.update(tasks[stage], completed=done, total=total)
        if done == total:
            bars.remove_task(tasks.pop(stage))

    with bars:
        yield report
