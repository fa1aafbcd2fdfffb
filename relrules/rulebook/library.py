"""A folder of pattern files: its classes, cues, templates, types and signatures."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from yaml import MappingNode, Node, ScalarNode

from relrules.errors import Location, RelrulesError, suggest
from relrules.formats.text import LINE_END, read_text
from relrules.records import Pair
from relrules.rulebook import entries
from relrules.rulebook.arguments import NOUN, ArgumentType, Signature, read_signature, type_name
from relrules.rulebook.entries import Cue
from relrules.rulebook.yaml_file import YamlFile, composed, yaml_files
from relrules.storage import shipped_folder
from relrules.syntax import nodes as n
from relrules.syntax.expand import class_references, expand
from relrules.syntax.spelling import phrase

BUILTIN = "builtin"
MARKS = ("negated", "hedged")
CANDIDATE = "candidate"
CLASS_DEPTH_LIMIT = 20
SECTIONS = ("classes", "patterns", "types", "signatures")
CUE_KEYS = (
    *("id", "match", "if", "relation", "priority", "marks", "only", "proposes"),
    *("means", "examples", "counterexamples", "precision", "support"),
)


@dataclass(frozen=True)
class _Source:
    file: YamlFile
    keys: dict[str, Node]


def shipped_patterns() -> Path:
    return shipped_folder() / "patterns"


class Library:
    """Classes and cues share one set of names, across all the files.

    The files in `builtin/` come last, and a name defined before them replaces theirs. A folder
    with no `builtin/` of its own inherits the shipped one. `drafts` stand in for, or add to,
    the files on disk, by name within the folder; a draft of None removes its file. What has not
    changed since an `earlier` library is taken from that one.
    """

    def __init__(
        self,
        path: Path,
        drafts: Mapping[str, str | None] | None = None,
        earlier: "Library | None" = None,
    ):
        self.path, self.folder = path, path if path.is_dir() else path.parent
        self.texts: dict[str, str] = {}  # every file that was read, by name within the folder
        self.names: dict[str, Location] = {}
        self.types: dict[str, ArgumentType] = {}
        self.signatures: list[Signature] = []
        self.cited: set[str] = set()  # the classes and cues that some pattern refers to
        self.drafts = drafts or {}
        self._written: dict[str, n.Node] = {}
        self._expanded: dict[str, n.Node] = {}
        self._sources: dict[str, _Source] = {}
        self._opened: list[str] = []
        self._depths: dict[str, int] = {}  # of the classes within classes
        self._expansions: dict[tuple[n.Node, ...], n.Node] = {}  # by pattern and its classes
        self._reusable = earlier._expansions if earlier else {}
        own, builtin = self._pattern_files()
        for name, file in own.items():
            self._read(name, file, replaced=set())
        replaced = {*self.names, *(f"type {name}" for name in self.types)}
        for name, file in builtin.items():
            self._read(name, file, replaced)
        for name in self._written:
            self._expand(name)
        for declared in self.types.values():
            declared.expand_patterns(self._lookup)
        self._check_signatures()
        # Sorted by id, so that nothing depends on how the cues are spread over files.
        self.cues = [self._cue(name, source) for name, source in sorted(self._sources.items())]
        self.cues_by_id = {cue.id: cue for cue in self.cues}

    def _pattern_files(self) -> tuple[dict[str, Path], dict[str, Path]]:
        files = {file.relative_to(self.folder).as_posix(): file for file in yaml_files(self.path)}
        if not files:
            hint = "pattern files end in .yaml"
            raise RelrulesError("the folder holds no pattern file", Location(str(self.path)), hint)
        if not (self.path / BUILTIN).is_dir():
            inherited = yaml_files(shipped_patterns() / BUILTIN)
            files |= {f"{BUILTIN}/{file.name}": file for file in inherited}
        files |= {name: self.folder / name for name in self.drafts if name.endswith(".yaml")}
        kept = [name for name in sorted(files) if self.drafts.get(name, "") is not None]
        builtin = {name: files[name] for name in kept if name.startswith(f"{BUILTIN}/")}
        return {name: files[name] for name in kept if name not in builtin}, builtin

    def _text(self, name: str, path: Path) -> str:
        draft = self.drafts.get(name)
        self.texts[name] = read_text(path) if draft is None else draft
        return self.texts[name]

    def _read(self, file_name: str, path: Path, replaced: set[str]) -> None:
        file = composed(path, self._text(file_name, path))
        sections = file.sections(SECTIONS)
        for key, value in file.items(sections["classes"]) if "classes" in sections else ():
            if key.value not in replaced:
                self._define(file, key, self._read_class(file, value))
        for item in file.sequence(sections.get("patterns")):
            keys = file.mapping(item, CUE_KEYS, required=["id"])
            if file.text(keys["id"]) not in replaced:
                self._define(file, keys["id"], _read_pattern(file, item, keys))
                self._sources[keys["id"].value] = _Source(file, keys)
        for key, value in file.items(sections["types"]) if "types" in sections else ():
            if f"type {(name := type_name(key.value))}" not in replaced:
                self.types.setdefault(name, ArgumentType()).read(file, value, self._read_terms)
        for item in file.sequence(sections.get("signatures")):
            self.signatures.append(read_signature(file, item))

    def _check_signatures(self) -> None:
        for signature in self.signatures:
            for name in signature.types:
                if name not in self.types and name != NOUN:
                    how = f"declare it under 'types:'; if documents supply it, as '{name}: []'"
                    hint = suggest(name, self.types, how)
                    raise RelrulesError(f"unknown type '{name}'", signature.where, hint)

    def _define(self, file: YamlFile, key: Node, pattern: n.Node) -> None:
        name = entries.read_name(file, key)
        entries.claim(self.names, name, file.place(key))
        self._written[name] = pattern

    def written(self, name: str) -> n.Node:
        """A class or cue as its author wrote it."""
        return self._written[name]

    def _read_class(self, file: YamlFile, node: Node) -> n.Node:
        if isinstance(node, ScalarNode):
            entries.forbid_slots(pattern := file.pattern(node), "a class")
            return pattern
        if isinstance(node, MappingNode):
            lines = self._read_terms(file, file.mapping(node, ["file"], required=["file"])["file"])
            words = [term for line in lines if (term := line.strip().partition("\t")[0])]
        else:
            words = [file.text(item) for item in node.value]
            for item in node.value:
                if not item.style and ("=" in item.value or " | " in item.value):
                    hint = "a list holds words; put a pattern in single quotes: '[pos=NOUN]'"
                    raise file.error(item, "YAML reads these brackets as a list", hint)
        if not words:
            raise file.error(node, "this class has no words", "add some, or remove the class")
        where = n.Place(lambda *_: file.place(node), 0, 1)
        return replace(n.joined(n.Choice, [*map(phrase, dict.fromkeys(words))]), where=where)

    def _read_terms(self, file: YamlFile, node: Node) -> list[str]:
        path = Path(os.path.normpath(file.path.parent / file.text(node)))
        name = Path(os.path.relpath(path, self.folder)).as_posix()
        # Someone else's patterns must not read, and copy into a model, any file they like.
        inside = path.resolve().is_relative_to(self.folder.resolve()) and not name.startswith("..")
        if name not in self.drafts and not (inside and path.is_file()):
            message = f"the pattern folder has no file '{node.value}'"
            raise file.error(node, message, "keep term files beside or below the pattern file")
        return LINE_END.split(self._text(name, path))

    def expand(self, pattern: n.Node) -> n.Node:
        """The pattern with this library's classes written out."""
        key = (pattern, *map(self._lookup, class_references(pattern)))
        self._expansions[key] = found = self._reusable.get(key) or expand(pattern, self._lookup)
        return found

    def _expand(self, name: str) -> n.Node:
        if name not in self._expanded:
            self._opened.append(name)
            try:
                self._expanded[name] = self.expand(self._written[name])
            finally:
                self._opened.pop()
            inner = class_references(self._written[name])
            self._depths[name] = 1 + max((self._depths[own.name] for own in inner), default=0)
        return self._expanded[name]

    def _lookup(self, reference: n.ClassRef) -> n.Node:
        name = reference.name
        if name not in self._written:
            hint = suggest(name, self._written, "define it under 'classes:' in a pattern file")
            raise reference.error(f"unknown class '{name}'", hint)
        if name in self._opened:
            others = self._opened[self._opened.index(name) + 1 :]
            route = f", through {', '.join(others)}" if others else ""
            raise reference.error(f"'{name}' refers to itself{route}", "repeat it with * or +")
        if len(self._opened) + self._depths.get(name, 1) > CLASS_DEPTH_LIMIT:
            message = f"classes are nested over {CLASS_DEPTH_LIMIT} deep"
            raise reference.error(message, "write some of them out")
        if n.has_slots(self._written[name]):
            raise reference.error(f"'{name}' is a template", "write it out with its slots filled")
        self.cited.add(name)
        body = self._expand(name)
        return body.parts[0] if isinstance(body, n.Logic) and _is_lone(body) else body

    def _cue(self, name: str, source: _Source) -> Cue:
        file, keys, condition = source.file, source.keys, self._expanded[name]
        label = None
        if "relation" in keys or "marks" in keys:
            entries.forbid_slots(self._written[name], "a cue that answers")
        if "relation" in keys:
            if not n.arguments_of(condition):
                hint = "show where the two nouns stand, as in: 'e1 \"due to\" e2'"
                where = keys.get("match", keys["id"])
                raise file.error(where, "this cue names a relation but no argument", hint)
            label = entries.read_label(file, keys["relation"], condition)
        precision, support = entries.read_figures(file, keys)
        return Cue(
            id=name,
            written=self._written[name],
            condition=condition,
            label=label,
            precision=precision,
            support=support,
            where=self.names[name],
            means=" ".join(file.text(keys["means"]).split()) if "means" in keys else None,
            priority=int(file.number(keys["priority"], int)) if "priority" in keys else 0,
            marks=file.choice(keys["marks"], (*MARKS, CANDIDATE)) if "marks" in keys else None,
            fallback_only="only" in keys and bool(file.choice(keys["only"], ["fallback"])),
            proposes=file.flag(keys.get("proposes")),
            examples=_read_examples(file, keys.get("examples")),
            counterexamples=_read_examples(file, keys.get("counterexamples")),
        )


def _is_lone(logic: n.Logic) -> bool:
    return logic.operator != "not" and len(logic.parts) == 1


def _read_pattern(file: YamlFile, item: Node, keys: dict[str, Node]) -> n.Node:
    if ("match" in keys) == ("if" in keys):
        hint = "'match' takes one pattern, and 'if' a list of conditions"
        raise file.error(item, "a cue needs either 'match' or 'if'", hint)
    if "match" in keys:
        return file.pattern(keys["match"])
    entries.forbid_slots(condition := entries.read_conditions(file, keys["if"]), "an 'if' list")
    return condition


def _read_examples(file: YamlFile, node: Node | None) -> tuple[Pair, ...]:
    def read(item: Node) -> Pair:
        text = file.text(item)
        try:
            return replace(Pair.marked(text), where=file.place(item))
        except RelrulesError as error:
            inner = error.where or Location("", column=1)
            where = file.place_in(item, inner.column - 1, inner.length)
            raise RelrulesError(f"in this example, {error.message}", where, error.hint) from None

    return tuple(map(read, file.sequence(node)))
