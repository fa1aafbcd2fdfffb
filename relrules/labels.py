"""Relation labels: `Name(e1,e2)` and `Name(e2,e1)` are directed, a bare `Name` is not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, Self

from relrules.errors import Location, RelrulesError, suggest

FORWARD, BACKWARD = "(e1,e2)", "(e2,e1)"
DEFAULT_NO_RELATION = "Other"
LABEL_LIMIT = 200  # characters

_NO_RELATION = re.compile("norel(ation)?|na|none|(un|not)related|negative|other")
_INVISIBLE = re.compile("[\0\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SPACING = re.compile(r"(?<=[^\W_])[\s_\-\u2010-\u2015]+(?=[^\W_])|\s|\.$")
_DIRECTED = re.compile(r"(.*\S)\s*\(\s*e([12])\s*,\s*e(?!\2)[12]\s*\)\.?", re.IGNORECASE)
_BROKEN_DIRECTION = re.compile(r"\(\s*(e|arg)\d|\b(e|arg)\d\s*\)", re.IGNORECASE)


class Label(NamedTuple):
    relation: str
    direction: str = ""  # FORWARD: e1 fills the first role. Empty: undirected.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError for an empty label or a mistyped direction.

        >>> str(Label.parse(" Cause-Effect (e2, E1)"))
        'Cause-Effect(e2,e1)'
        """
        text = tidy_name(text, "label")
        if directed := _DIRECTED.fullmatch(text):
            return cls(directed[1], FORWARD if directed[2] == "1" else BACKWARD)
        if _BROKEN_DIRECTION.search(text):
            raise ValueError(f"cannot read the label '{text}'")
        return cls(text)

    def __str__(self) -> str:
        return self.relation + self.direction

    def flipped(self) -> Self:
        """The same fact, with e1 and e2 changing names."""
        opposite = {FORWARD: BACKWARD, BACKWARD: FORWARD, "": ""}
        return self._replace(direction=opposite[self.direction])


LABEL_HINT = "write a label as Name(e1,e2), Name(e2,e1) or, if it has no direction, Name"


def checked_label(text: str, where: Location | None = None) -> Label:
    """As `Label.parse`, for a label that a user wrote."""
    try:
        return Label.parse(text)
    except ValueError as error:
        raise RelrulesError(str(error), where, LABEL_HINT) from None


def tidy_name(text: str, kind: str) -> str:
    """The name of a relation or type, evenly spaced. Raises ValueError if it cannot be one."""
    name = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    if not name:
        raise ValueError(f"the {kind} is empty")
    if len(name) > LABEL_LIMIT:
        raise ValueError(f"the {kind} has {len(name):,} characters, over {LABEL_LIMIT}")
    if _UNPRINTABLE.search(name):
        raise ValueError(f"the {kind} '{escaped(name)}' holds a control or broken character")
    return name


def escaped(text: str) -> str:
    """Spell out control characters and lone surrogates, which no output could carry."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def in_roles(name: str) -> str:
    """The label of a pair whose e1 is known to fill the first role, unless it says otherwise.

    >>> [in_roles(name) for name in ("treats", "treats(e2,e1)", "no_relation", "1")]
    ['treats(e1,e2)', 'treats(e2,e1)', 'no_relation', '1']
    """
    label = Label.parse(name)
    is_answer = folded(name) in ("true", "false", "yes", "no") or not any(map(str.isalpha, name))
    if label.direction or is_answer or means_no_relation(name):
        return str(label)
    return label.relation + FORWARD


def spellings(names: Iterable[str], known: Iterable[str] = ()) -> dict[str, str]:
    """For names that differ only in case or spacing, the known spelling, else the commonest.

    >>> spellings(["part of", "Part-Of", "Part-Of", "B+", "B-"])
    {'Part-Of': 'Part-Of', 'part of': 'Part-Of', 'B+': 'B+', 'B-': 'B-'}
    """
    chosen = {_spelling_key(name): name for name in known}
    counted = Counter(names).most_common()
    return {name: chosen.setdefault(_spelling_key(name), name) for name, _ in counted}


def _spelling_key(name: str) -> str:
    return _SPACING.sub("", unicodedata.normalize("NFKC", name)).casefold()


def folded(name: str) -> str:
    """Only the letters and digits of a name, in small letters."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).casefold()


def means_no_relation(name: str) -> bool:
    """Whether this is a usual name for "no relation", however it is spelt."""
    return bool(_NO_RELATION.fullmatch(folded(name)))


def find_no_relation(labels: Iterable[str], chosen: str | None = None) -> str | None:
    """The one label that means "no relation", or None where every pair is related.

    >>> find_no_relation(["treats", "no_relation"])
    'no_relation'
    """
    known = sorted(set(labels))
    if chosen is not None:
        if chosen not in known:
            raise RelrulesError(f"no pair is labelled '{chosen}'", hint=suggest(chosen, known))
        return chosen
    found = [label for label in known if means_no_relation(label)]
    if len(found) > 1:
        raise RelrulesError(
            f"several labels could mean no relation: {', '.join(found)}",
            hint="say which one does with --no-relation",
        )
    return found[0] if found else None
