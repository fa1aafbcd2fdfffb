"""CoNLL-U files, as documents with their own parses."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from relrules.corpus.parses import Parse, joined
from relrules.corpus.schemes import in_our_scheme
from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.text import UnreadableFile, display_name, numbered_lines
from relrules.records import Document

SENTENCE_LINES_LIMIT = 5_000
_PIECE_CHARACTERS = 20_000
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


def read_conllu(
    path: Path, on_bad_row: OnBadRow = refuse
) -> Iterator[tuple[Document, Parse | None]]:
    """Documents, long ones in pieces, with one sentence to a line of their text.

    A document starts at `# newdoc`. The parse is None for sentences that come without one.
    """
    name = identifier = display_name(path)
    texts: list[str] = []
    parses: list[Parse] = []
    start = offset = 0

    def piece() -> Iterator[tuple[Document, Parse | None]]:
        nonlocal start
        if texts:
            document = Document(identifier, "\n".join(texts), offset=start, where=Location(name))
            yield document, joined(parses) if parses else None
        start = offset
        texts.clear()
        parses.clear()

    for lines in _sentences(numbered_lines(path)):
        if opening := next(filter(None, (_NEW_DOCUMENT.match(x.text) for x in lines)), None):
            yield from piece()
            identifier, start, offset = opening[1] or f"{name}:{lines[0].line}", 0, 0
        if not (rows := [line for line in lines if not line.text.startswith("#")]):
            continue
        try:
            text, parse = _sentence(rows, offset)
        except RelrulesError as error:
            on_bad_row(error)
            continue
        if offset - start > _PIECE_CHARACTERS or bool(parse) != bool(parses):
            yield from piece()
        texts.append(text)
        parses += [parse] if parse else []
        offset += len(text) + 1
    yield from piece()


def _sentences(lines: Iterable[Location]) -> Iterator[list[Location]]:
    block: list[Location] = []
    for line in lines:
        if block and line.line > block[-1].line + 1:
            yield block
            block = []
        block.append(line)
        if len(block) > SENTENCE_LINES_LIMIT:
            message = f"this sentence has over {SENTENCE_LINES_LIMIT:,} lines"
            raise UnreadableFile(message, block[0], "put a blank line after each sentence")
    if block:
        yield block


def _sentence(lines: list[Location], offset: int) -> tuple[str, Parse | None]:
    text = ""
    words: list[tuple[Location, str]] = []  # each one's line and HEAD
    parse = Parse([], [], [], [], [], [], [], [], [], sentence_starts=[0])
    fused_until, space_after_fused = "", True
    for line in lines:
        if len(row := line.text.split("\t")) != 10:
            hint = f"a CoNLL-U line has ten, with a tab between them: {_COLUMNS}"
            raise RelrulesError(f"this line has {len(row)} columns", line, hint)
        number, form, lemma, pos, tag, _, head, dep, _, misc = row
        space = "SpaceAfter=No" not in misc
        if "-" in number:  # the words that follow are written as one
            fused_until, space_after_fused = number.partition("-")[2], space
        if "-" in number or "." in number:
            continue
        if number != str(len(words) + 1) or not form.strip():
            hint = "number each sentence's words from 1, and put a blank line after it"
            raise RelrulesError(f"expected word {len(words) + 1} here", line, hint)
        if fused_until:
            space = number == fused_until and space_after_fused
            fused_until = "" if number == fused_until else fused_until
        words.append((line, head))
        parse.forms.append(form)
        parse.lemmas.append(form if lemma == "_" else lemma)
        parse.pos.append(pos)
        parse.tags.append("" if tag == "_" else tag)
        parse.deps.append(dep)
        parse.starts.append(offset + len(text))
        parse.ends.append(offset + len(text) + len(form))
        text += form + " " * space
    if all(head == "_" for _, head in words):
        return text.rstrip(" "), None
    if "_" in parse.pos:
        hint = "fill in the UPOS column, or give the plain text"
        raise RelrulesError("this word has no part of speech", words[parse.pos.index("_")][0], hint)
    parse.heads.extend(_heads(words))
    return text.removesuffix(" " * space), in_our_scheme(parse, lines[0])


def _heads(words: list[tuple[Location, str]]) -> list[int]:
    numbers = {str(number): number - 1 for number in range(len(words) + 1)}
    for line, head in words:
        if head not in numbers:
            hint = f"HEAD is 0 for the root, or the number of a word, here up to {len(words)}"
            raise RelrulesError(f"no word has the number '{head}'", line, hint)
    heads = [numbers[head] for _, head in words]
    far = [*heads, -1]
    for _ in range(len(heads).bit_length()):  # each round doubles the steps taken
        far = [far[above] for above in far]
    if (circling := max(far)) >= 0:
        hint = "following HEAD from any word must lead to 0"
        raise RelrulesError("this word is its own ancestor", words[circling][0], hint)
    return heads
