"""spaCy's DocBin files, as documents with their own parses."""

import gzip
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.corpus.parses import Parse, without_spaces
from relrules.corpus.pipeline import parse_of
from relrules.corpus.schemes import in_our_scheme
from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.text import STANDARD_INPUT, display_name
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
        if not (document.text.strip() and all(map(doc.has_annotation, ("DEP", "POS", "LEMMA")))):
            yield document, None
            continue
        parse = without_spaces(parse_of(doc))
        if not doc.has_annotation("ENT_IOB"):
            parse = parse._replace(ents=[])
        try:
            parse = in_our_scheme(parse._replace(deps=[dep or "dep" for dep in parse.deps]), where)
        except RelrulesError as error:
            on_bad_row(error)
        else:
            yield document, parse


def _docs(path: Path) -> Iterator["Doc"]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    where = Location(display_name(path))
    try:
        data = sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise RelrulesError(f"cannot read the file: {reason}", where) from None
    except (ValueError, LookupError, TypeError, AssertionError):
        hint = "write it with spacy.tokens.DocBin(docs=docs).to_disk(path)"
        raise RelrulesError("this is not a DocBin file, or it is damaged", where, hint) from None
