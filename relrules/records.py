"""What goes in and what comes out: marked pairs, documents and results."""

import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from relrules.errors import Location, RelrulesError
from relrules.labels import LABEL_HINT, Label

SENTENCE_LIMIT = 5_000  # characters in a marked pair's text
TAG = re.compile(r"<\s*(/?)\s*e([12])\s*>", re.IGNORECASE)
_TAG_HINT = "mark both nouns: The <e1>delay</e1> was caused by <e2>fog</e2>."

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Pair:
    """A sentence with two arguments, given as character spans with the end excluded."""

    text: str
    e1: Span
    e2: Span
    label: str | None = None
    id: str | None = None
    where: Location | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.text) > SENTENCE_LIMIT:
            message = f"the sentence has {len(self.text):,} characters, over {SENTENCE_LIMIT:,}"
            raise RelrulesError(message, self.where, "give only the sentence that holds the pair")
        for name, (start, end) in (("e1", self.e1), ("e2", self.e2)):
            if not 0 <= start <= end <= len(self.text):
                raise RelrulesError(f"{name} lies outside the sentence", self.where)
            if not any(character.isalnum() for character in self.text[start:end]):
                raise RelrulesError(f"{name} is empty: it holds no word", self.where, _TAG_HINT)
        if max(self.e1[0], self.e2[0]) < min(self.e1[1], self.e2[1]):
            raise RelrulesError("e1 and e2 overlap", self.where, _TAG_HINT)
        if self.label is not None:
            try:
                object.__setattr__(self, "label", str(Label.parse(self.label)))
            except ValueError as error:
                raise RelrulesError(str(error), self.where, LABEL_HINT) from None

    @classmethod
    def marked(
        cls,
        sentence: str,
        label: str | None = None,
        id: str | None = None,
        where: Location | None = None,
    ) -> Self:
        """Read a sentence with tags. `where` is the place of its first character.

        >>> pair = Pair.marked("The <e1> lid </e1> of the <e2>jar</e2>")
        >>> pair.text, pair.e1, pair.e2
        ('The lid of the jar', (4, 7), (15, 18))
        """
        where = where or Location("sentence", 1, 1, text=sentence)

        def fault(message: str, tag: re.Match[str]) -> RelrulesError:
            place = replace(where, column=where.column + tag.start(), length=len(tag[0]))
            return RelrulesError(message, place, _TAG_HINT)

        text, done, spans = "", 0, {}
        tags = TAG.finditer(sentence)
        for opening in tags:
            name, closing = f"e{opening[2]}", next(tags, None)
            if opening[1]:
                raise fault(f"</{name}> closes nothing", opening)
            if not closing or closing.groups() != ("/", opening[2]):
                raise fault(f"<{name}> is not closed", opening)
            if name in spans:
                raise fault(f"{name} is marked twice", opening)
            padded = sentence[opening.end() : closing.start()]
            if not (words := padded.strip()):
                raise fault(f"{name} is empty", opening)
            # Padding inside a tag counts only where no space stands outside it.
            text += sentence[done : opening.start()]
            text += " " if padded[0].isspace() and text[-1:].strip() else ""
            spans[name] = (len(text), len(text) + len(words))
            done = closing.end()
            text += words + (" " if padded[-1].isspace() and sentence[done:][:1].isalnum() else "")
        for name in ("e1", "e2"):
            if name not in spans:
                raise RelrulesError(f"no <{name}> is marked", where, _TAG_HINT)
        return cls(text + sentence[done:], spans["e1"], spans["e2"], label, id, where)

    @property
    def is_reversed(self) -> bool:
        """Whether e2 comes first in the text."""
        return self.e2 < self.e1


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Argument:
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Result:
    """One answer. Offsets count characters of the document's text, end excluded."""

    id: str
    sentence: str
    relation: str
    label: str
    e1: Argument
    e2: Argument
    confidence: float | None  # None where nothing was measured
    decided_by: str  # the id of a cue or rule, "fallback", or "default"
    negated: bool
    hedged: bool

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
