"""The `types:` and `signatures:` of pattern files: what may be an argument, and of what."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from yaml import MappingNode, Node, ScalarNode

from relrules.errors import Location
from relrules.formats.text import read_text
from relrules.rulebook import entries
from relrules.rulebook.terms import Terms
from relrules.rulebook.yaml_file import YamlFile
from relrules.syntax import nodes as n
from relrules.syntax.expand import Lookup, expand

NOUN = "noun"  # the type of the arguments of a relation that has no signature
TYPE_KEYS = ("file", "terms", "match", "entities")
# A name may hold brackets, as in `has part(s)`, but not those of another signature.
_SIGNATURE = re.compile(r"((?:[^()]|\([^(),]*\))++)\(([^(),]+),([^(),]+)\)")

TermFiles = Mapping[str, str | Path]  # by type


@dataclass
class ArgumentType:
    """Where mentions come from when a document does not supply them."""

    terms: Terms = field(default_factory=Terms)
    patterns: list[n.Node] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)  # labels of spaCy's named entities

    @property
    def needs_entities(self) -> bool:
        return bool(self.entities) or any(n.tests_field(own, "ent") for own in self.patterns)

    def read(
        self, file: YamlFile, node: Node, term_lines: Callable[[YamlFile, Node], Iterable[str]]
    ) -> None:
        """Add one declaration: a pattern, a list of terms, or a mapping of sources."""
        if isinstance(node, MappingNode):
            keys = file.mapping(node, TYPE_KEYS)
        else:
            keys = {"match" if isinstance(node, ScalarNode) else "terms": node}
        for item in file.sequence(keys.get("file")):
            self.terms.add(term_lines(file, item))
        self.terms.add(map(file.text, file.sequence(keys.get("terms"))))
        self.entities += [file.text(item).upper() for item in file.sequence(keys.get("entities"))]
        for item in file.sequence(keys.get("match")):
            entries.forbid_slots(pattern := file.pattern(item), "a type")
            self.patterns.append(pattern)

    def expand_patterns(self, lookup: Lookup) -> None:
        written, self.patterns = self.patterns, [expand(p, lookup) for p in self.patterns]
        for source, pattern in zip(written, self.patterns, strict=True):
            if n.arguments_of(pattern) or isinstance(pattern, n.WHOLE_CONDITIONS):
                hint = "match just the mention's words, as in: '[pos=NUM] mg'"
                raise source.error("a type's pattern cannot speak of a pair", hint)


class Signature(NamedTuple):
    """`Drug-Effect(drug, effect)`, or with names for the roles, `Buys(buyer: org, seller: org)`."""

    relation: str
    types: tuple[str, str]
    roles: tuple[str, str]
    where: Location | None = None

    def __str__(self) -> str:
        sides = zip(self.roles, self.types, strict=True)
        return f"{self.relation}({', '.join(t if r == t else f'{r}: {t}' for r, t in sides)})"


def type_name(text: str) -> str:
    """Annotation tools write `DRUG` and `Side Effect`; patterns write `drug` and `side-effect`."""
    return re.sub(r"[^\w-]+", "-", text.strip().lower())


def read_signature(file: YamlFile, node: Node) -> Signature:
    # YAML reads `Buys(buyer: org, seller: org)` as a key and a value, or not at all.
    if not (parts := _SIGNATURE.fullmatch(file.text(node).strip())):
        hint = "write one on each line, as in: - 'Drug-Effect(drug, effect)'"
        raise file.error(node, "cannot read this signature", hint)
    first, second = ([*map(type_name, side.split(":", 1))] for side in parts.groups()[1:])
    types, roles = (first[-1], second[-1]), (first[0], second[0])
    return Signature(parts[1].strip(), types, roles, file.place(node))


def with_term_files(files: TermFiles) -> dict[str, str]:
    """Drafts for a pattern folder that add the files to their types."""
    drafts = {}
    for name, path in files.items():
        text = read_text(Path(path))
        # Named by content, so that it replaces no list that the folder already has.
        stem = f"{type_name(name)}-{zlib.crc32(text.encode(errors='replace')):08x}"
        drafts[f"terms/{stem}.txt"] = text
        drafts[f"terms/{stem}.yaml"] = f"types:\n  '{type_name(name)}': {{file: '{stem}.txt'}}\n"
    return drafts
