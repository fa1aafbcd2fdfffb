"""The files that the workbench may read and write, and the model that they make."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from relrules.errors import Location, RelrulesError
from relrules.formats.text import LINE_END, read_text
from relrules.model import Model
from relrules.model_folder import MANIFEST, PATTERNS, RULES, Manifest, digest
from relrules.rulebook.library import BUILTIN, Library, shipped_patterns
from relrules.rulebook.yaml_file import yaml_files
from relrules.storage import durably_replacing, shipped_folder

EDITOR_LIMIT = 1_000_000  # bytes; a longer file still counts, but is left to another editor
_NEW_FILE = re.compile(rf"{PATTERNS}/(\w[\w-]{{0,80}}\.yaml)", re.ASCII)

Drafts = Mapping[str, str]
"""Unsaved texts, by names such as `patterns/cause.yaml` and `rules/learned.yaml`."""


class ChangedOnDisk(RelrulesError):
    pass


class ProjectFile(NamedTuple):
    name: str
    text: str  # with \n for every line end, as a browser's editor has it
    version: str
    writable: bool


class Project:
    """`model` and `patterns` mean what they do for `relrules.load`."""

    def __init__(self, model: Path | None, patterns: Path | None, parser: str | None = None):
        self.folder = model or (None if patterns else shipped_folder())
        self.patterns = patterns or Path(self.folder or "") / PATTERNS
        self._parser = parser
        self._manifest()
        if not self.patterns.exists():
            raise RelrulesError("there is no such file or folder", Location(str(self.patterns)))
        self._root = self.patterns if self.patterns.is_dir() else self.patterns.parent
        self._shipped = {PATTERNS: patterns is None and model is None, RULES: model is None}
        self._latest: Model | None = None

    @property
    def title(self) -> str:
        if self._shipped[PATTERNS]:
            return "shipped model"
        path = self.patterns.resolve()
        return path.parent.name if path.name == PATTERNS else path.name

    @property
    def takes_new_files(self) -> bool:
        return self.patterns.is_dir()

    @property
    def is_read_only(self) -> bool:
        return self._shipped[PATTERNS]

    def _manifest(self) -> Manifest:
        return Manifest.read(self.folder) if self.folder else Manifest()

    def _own(self) -> dict[str, Path]:
        """Less hidden files, and links that lead out of the project."""
        paths = yaml_files(self.patterns)
        if self.patterns.is_dir():
            paths += sorted(p for p in self.patterns.rglob("*") if p.suffix in (".txt", ".tsv"))
        parts = [(PATTERNS, self._root, paths)]
        if self.folder:
            parts.append((RULES, self.folder / RULES, yaml_files(self.folder / RULES)))
        return {
            f"{part}/{path.relative_to(root).as_posix()}": path
            for part, root, paths in parts
            for path in paths
            if path.is_file() and path.resolve().is_relative_to(root.resolve())
            if not any(step.startswith(".") for step in path.relative_to(root).parts)
        }

    def _inherited(self) -> dict[str, Path]:
        paths = (
            [] if (self.patterns / BUILTIN).is_dir() else yaml_files(shipped_patterns() / BUILTIN)
        )
        return {f"{PATTERNS}/{BUILTIN}/{path.name}": path for path in paths}

    def files(self) -> list[ProjectFile]:
        """Less those that are too long or are no text."""
        own, files = self._own(), []
        for name, path in (own | self._inherited()).items():
            if path.stat().st_size <= EDITOR_LIMIT:
                # The version is taken first: if the file changes in between, saving is refused.
                version = digest(path.read_bytes())
                writable = name in own and not self._shipped[name.partition("/")[0]]
                with suppress(RelrulesError):
                    text = LINE_END.sub("\n", read_text(path))
                    files.append(ProjectFile(name, text, version, writable))
        return files

    def stamp(self) -> object:
        """Changes when a file does."""
        paths = [*self._own().values(), *([self.folder / MANIFEST] if self.folder else [])]
        return [(path, (s := path.stat()).st_mtime_ns, s.st_size) for path in paths]

    def name_of(self, where: Location) -> str:
        """The project's name for the file that a place lies in."""
        path = Path(where.file)
        roots = [(RULES, self.folder / RULES)] if self.folder else []
        for part, root in (*roots, (PATTERNS, self._root), (PATTERNS, shipped_patterns())):
            if path.suffix and path.is_relative_to(root):
                return f"{part}/{path.relative_to(root).as_posix()}"
        return where.file

    def path_of(self, name: str) -> Path:
        return self._path_of(name, self._own() | self._inherited())

    def _path_of(self, name: str, known: Mapping[str, Path]) -> Path:
        if name in known:
            return known[name]
        new = _NEW_FILE.fullmatch(name)
        if new and self.takes_new_files and not (self._root / new[1]).is_symlink():
            return self._root / new[1]
        hint = "name a new file with letters, digits, - and _, as in patterns/my-cues.yaml"
        raise RelrulesError(f"'{name}' is not a file of this project", hint=hint)

    def save(self, name: str, text: str, version: str | None) -> str:
        """Write the text as it is, if the file still has `version`, and give the new version."""
        path = self._path_of(name, self._own())
        if self._shipped[name.partition("/")[0]]:
            hint = "'relrules init DIR' makes a copy that is yours"
            raise RelrulesError("the shipped model is read-only", hint=hint)
        earlier = path.read_bytes() if path.exists() else None
        if (None if earlier is None else digest(earlier)) != version:
            raise ChangedOnDisk(f"{name} has changed on disk since it was opened")
        ending = LINE_END.search(read_text(path)) if earlier else None
        content = LINE_END.sub(ending[0] if ending else "\n", text).encode(errors="replace")
        with durably_replacing(path) as file:
            file.write(content)
        return digest(content)

    def open(self, drafts: Drafts) -> Model:
        """The model of the files on disk, with the drafts in their place."""
        known = self._own() | self._inherited() if drafts else {}
        parts: dict[str, dict[str, str]] = {PATTERNS: {}, RULES: {}}
        for name, text in drafts.items():
            path, (part, _, within) = self._path_of(name, known), name.partition("/")
            parts[part][path.name if part == RULES else within] = text
        manifest = self._manifest()
        if self._latest and self._latest.manifest == manifest:
            self._latest = self._latest.edited(parts[PATTERNS], parts[RULES])
        else:
            library = Library(self.patterns, parts[PATTERNS])
            self._latest = Model(library, self.folder, manifest, self._parser, parts[RULES])
        return self._latest
