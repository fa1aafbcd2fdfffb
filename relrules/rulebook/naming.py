"""Ids for the cues and rules that training, mining and `suggest` write."""

import re
from collections.abc import Container
from itertools import chain, count


def slug(*words: str) -> str:
    """
    >>> slug("mined", "Cause_Effect", "due to")
    'mined-cause-effect-due-to'
    """
    return "-".join(re.findall(r"[^\W_]+", " ".join(words).lower()))


def numbered(stem: str, taken: Container[str], digits: int = 2) -> str:
    """
    >>> numbered("cause", {"cause-01", "cause-03"})
    'cause-02'
    """
    return next(name for number in count(1) if (name := f"{stem}-{number:0{digits}}") not in taken)


def unused(name: str, taken: Container[str]) -> str:
    """
    >>> unused("cause", ()), unused("cause", {"cause"})
    ('cause', 'cause-2')
    """
    names = chain([name], (f"{name}-{number}" for number in count(2)))
    return next(own for own in names if own not in taken)
