"""The garbage collector's setting, for processes that are ours."""

import atexit
import gc


def collect_seldom() -> None:
    """Parses and patterns are many small, lasting objects, which the default walks too often."""
    gc.set_threshold(300_000)  # more than loading a model and spaCy makes
    atexit.register(gc.freeze)  # or it would walk them all once more on the way out
