"""What goes in: marked pairs and documents."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, Self

from relrules.errors import Location, RelrulesError
from relrules.labels import Label, checked_label, escaped

SENTENCE_LIMIT = 5_000  # characters in a marked pair's text
TAG = re.compile(r"<\s*+(/?)\s*+e([12])\s*+>", re.IGNORECASE)
_TAG_HINT = "mark both nouns: The <e1>delay</e1> was caused by <e2>fog</e2>."
OFFSET_HINT = "offsets count characters from 0, with the end excluded"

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
    _: KW_ONLY
    group: str | None = None  # pairs of one group stay in one fold
    types: tuple[str, str] | None = None  # of e1 and e2
    senses: tuple[str | None, str | None] = (None, None)  # synset names, such as jar.n.01
    offset: int = 0  # where `text` starts in the user's document; e1 and e2 count from `text`
    query: str | None = None  # a directed label that is asked about; `label` is "true" or "false"

    def __post_init__(self) -> None:
        _escape_id(self)
        check_sentence_length(self.text, self.where)
        for name, (start, end) in (("e1", self.e1), ("e2", self.e2)):
            if not 0 <= start <= end <= len(self.text):
                raise RelrulesError(f"{name} lies outside the sentence", self.where)
            if not any(character.isalnum() for character in self.text[start:end]):
                raise RelrulesError(f"{name} is empty: it holds no word", self.where, _TAG_HINT)
        if max(self.e1[0], self.e2[0]) < min(self.e1[1], self.e2[1]):
            raise RelrulesError("e1 and e2 overlap", self.where, _TAG_HINT)
        for name, given in (("label", self.label), ("query", self.query)):
            if given is not None:
                object.__setattr__(self, name, str(checked_label(given, self.where)))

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
            column = where.column and where.column + tag.start()
            place = replace(where, column=column, length=len(tag[0]))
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

    def truth(self, no_relation: Label) -> Label:
        """A labelled pair's relation, with the argument that comes first as e1."""
        if self.query and self.label != "true":
            return no_relation
        label = Label.parse(self.query or str(self.label))
        return label.flipped() if self.is_reversed else label

    def in_text_order(self) -> Self:
        """The same fact, with the argument that comes first as e1."""
        if not self.is_reversed:
            return self
        return replace(
            self,
            e1=self.e2,
            e2=self.e1,
            label=self.label and str(Label.parse(self.label).flipped()),
            query=self.query and str(Label.parse(self.query).flipped()),
            types=self.types and self.types[::-1],
            senses=self.senses[::-1],
        )


class Entity(NamedTuple):
    """A mention of some type of argument."""

    type: str
    start: int
    end: int
    id: str | None = None


class Relation(NamedTuple):
    """A known relation. `first` is the span in the first role of its name."""

    relation: str
    first: Span
    second: Span
    sure: bool = True  # a borderline relation counts neither way
    asserted: bool = True


@dataclass(frozen=True, slots=True)
class Document:
    """Running text. Where `relations` is given, every pair that it leaves out is unrelated."""

    id: str
    text: str
    _: KW_ONLY
    group: str | None = None
    entities: Sequence[Entity] | None = None  # None: find them from term lists and patterns
    relations: Sequence[Relation] | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)  # passed through to results
    offset: int = 0  # where `text` starts, if it is a piece of a document; spans count the whole
    where: Location | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        _escape_id(self)
        spans = [(entity.type, entity.start, entity.end) for entity in self.entities or ()]
        for relation in self.relations or ():
            spans += [(relation.relation, *span) for span in (relation.first, relation.second)]
            if relation.first == relation.second:
                raise RelrulesError(f"{relation.relation} joins a span to itself", self.where)
        for name, start, end in spans:
            if fault := span_fault(self.text, start - self.offset, end - self.offset):
                message = f"the span {start}-{end} of {name} {fault}"
                raise RelrulesError(message, self.where, OFFSET_HINT)

    def words(self, start: int, end: int) -> str:
        return self.text[start - self.offset : end - self.offset]


def check_sentence_length(text: str, where: Location | None = None) -> None:
    if len(text) > SENTENCE_LIMIT:
        message = f"the sentence has {len(text):,} characters, over {SENTENCE_LIMIT:,}"
        raise RelrulesError(message, where, "give only the sentence that holds the pair")


def span_fault(text: str, start: int, end: int) -> str | None:
    """Why a span cannot be an argument, if it cannot."""
    if end < start:
        return "ends before it starts"
    if start < 0 or end > len(text):
        return "lies outside the text"
    return None if any(map(str.isalnum, text[start:end])) else "holds no word"


def _escape_id(record: Pair | Document) -> None:
    """An id is written as one field of one line, whatever the output."""
    if isinstance(record.id, str) and not record.id.isprintable():
        object.__setattr__(record, "id", escaped(record.id))
