"""spaCy's DocBin files, as documents with their own parses."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.corpus.parses import Parse, without_spaces
from relrules.corpus.pipeline import parse_of
from relrules.corpus.schemes import in_our_scheme
from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.text import InputFile, display_name
from relrules.records import Document

if TYPE_CHECKING:
    from spacy.tokens import Doc


def read_docbin(
    path: Path, on_bad_row: OnBadRow = refuse
) -> Iterator[tuple[Document, Parse | None]]:
    """A document's id is `doc.user_data["id"]`, or else the file's name and its number there.

    The parse is None for a Doc that lacks dependencies, parts of speech or lemmas.
    """
    name = display_name(path)
    for number, doc in enumerate(_docs(path), 1):
        where = Location(name, number)
        document = Document(str(doc.user_data.get("id", where)), doc.text, where=where)
        if not document.text.strip() or missing_annotation(doc):
            yield document, None
            continue
        try:
            parse = usable_parse(doc, where)
        except RelrulesError as error:
            on_bad_row(error)
        else:
            yield document, parse


def missing_annotation(doc: "Doc") -> list[str]:
    needed = {"DEP": "dependencies", "POS": "parts of speech", "LEMMA": "lemmas"}
    return [name for field, name in needed.items() if not doc.has_annotation(field)]


def usable_parse(doc: "Doc", where: Location | None = None) -> Parse:
    """Another pipeline's parse, with our dependency labels and no whitespace tokens."""
    parse = without_spaces(parse_of(doc))
    if not doc.has_annotation("ENT_IOB"):
        parse = parse._replace(ents=[])
    return in_our_scheme(parse._replace(deps=[dep or "dep" for dep in parse.deps]), where)


def _docs(path: Path) -> Iterator["Doc"]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    file = InputFile(path)
    data = file.whole_bytes()
    try:
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
    except (ValueError, LookupError, TypeError, AssertionError):
        hint = "write it with spacy.tokens.DocBin(docs=docs).to_disk(path)"
        raise file.fault("this is not a DocBin file, or it is damaged", hint) from None
