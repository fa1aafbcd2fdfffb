"""`download`."""

from pathlib import Path
from typing import Annotated

import typer

from relrules.cli.console import counted, say

app = typer.Typer()

Folder = Annotated[Path, typer.Argument(help="Gets semeval2010/ and semeval2007/.")]


@app.command()
def download(
    folder: Folder = Path("data"),
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Another address that has the two archives.")
    ] = None,
) -> None:
    """Fetch and check the SemEval-2010 and SemEval-2007 data."""
    from relrules import datasets

    written = datasets.download(folder, mirror or datasets.SOURCE)
    say(f"Wrote {counted(len(written), 'file')} under {folder}.")
