"""Regular expressions over a vocabulary, within a time limit."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from relrules.arrays import Bools
from relrules.syntax import nodes as n

REGEX_SECONDS = 5  # for one expression over one shard's vocabulary
_REMEMBERED = 20_000  # answers kept for each expression


@lru_cache(maxsize=256)
def _compiled(source: str, any_case: bool) -> tuple[Callable[..., Any], dict[str, bool]]:
    """The test, and room for its answers."""
    import regex

    compiled = regex.compile(source, regex.IGNORECASE if any_case else 0)
    pinned = regex.search(r"^(\(\?\w+\))?\^|(?<!\\)\$$", source)
    return compiled.search if pinned else compiled.fullmatch, {}


def matching(expression: n.Regex, values: Sequence[str], *, any_case: bool = False) -> Bools:
    """An expression covers the whole value, unless it pins one end itself with ^ or $."""
    test, known = _compiled(expression.source, any_case)
    answers = list(map(known.get, values))
    if None in answers:
        deadline = time.monotonic() + REGEX_SECONDS
        try:
            for place, value in enumerate(values):
                if answers[place] is None:
                    left = max(deadline - time.monotonic(), 0)
                    answers[place] = found = test(value, timeout=left) is not None
                    if len(known) < _REMEMBERED:
                        known[value] = found
        except (TimeoutError, MemoryError):
            message = f"this regular expression ran for over {REGEX_SECONDS} seconds"
            raise expression.error(message, "avoid a repeat inside a repeat, as in (a+)+") from None
    return np.array(answers, bool)
