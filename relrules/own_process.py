"""Settings for the command's process and its workers. A program that imports us keeps its own."""

import atexit
import gc
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_SPACY_INFO = "spacy.cli.info"


def tune() -> None:
    # Parses and patterns are many small, lasting objects, which the collector walks too often.
    gc.set_threshold(300_000)  # more than loading a model and spaCy makes
    atexit.register(gc.freeze)  # or it would walk them all once more on the way out
    if "spacy" not in sys.modules:
        _put_off_spacys_commands()


def _put_off_spacys_commands() -> None:
    """A third of spaCy's import goes to its command line, which it needs for `info` alone."""

    def info(*arguments: Any, **options: Any) -> Any:
        if sys.modules.get(_SPACY_INFO) is stand_in:
            del sys.modules[_SPACY_INFO]
        return import_module(_SPACY_INFO).info(*arguments, **options)

    stand_in = sys.modules[_SPACY_INFO] = ModuleType(_SPACY_INFO)
    vars(stand_in)["info"] = info
