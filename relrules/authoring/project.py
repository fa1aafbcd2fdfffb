"""`init`: a folder to work in."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from relrules.errors import Location, RelrulesError
from relrules.model_folder import MANIFEST, PATTERNS, RULES, Manifest, digest
from relrules.rulebook.yaml_file import yaml_files
from relrules.storage import replacing, shipped_folder

SCHEMAS = Path(__file__).with_name("schemas")
EDITOR_SETTINGS = ".vscode/settings.json"

_STARTER = """\
# Your cues. `relrules check` runs their examples, and `relrules explain` shows a sentence's parse.
# arg1 and arg2 are a relation's first and second role. In an example, <e1> marks arg1.

classes:
  causing-verb: [cause, trigger]

patterns:
  - id: x-causes-y
    match: 'arg1 @subject-of [@causing-verb] @to-object arg2'
    relation: Cause-Effect
    examples:
      - The <e2>delay</e2> was caused by <e1>fog</e1>.
    counterexamples:
      - The <e2>delay</e2> was noticed by the <e1>pilot</e1>.
"""


def init_project(folder: Path, *, empty: bool = False) -> list[Path]:
    """Copy the shipped model, or if `empty` write one cue to start from. Nothing is replaced."""
    for part in (PATTERNS, RULES):
        if (folder / part).is_dir() and any((folder / part).iterdir()):
            hint = "name a new folder; this one was left as it is"
            raise RelrulesError(f"the folder already has {part}/", Location(str(folder)), hint)
    files = {f"{PATTERNS}/cues.yaml": _STARTER.encode()} if empty else _shipped_files()
    files = {name: _modeline(name) + content for name, content in files.items()}
    if not empty:
        # So that training can tell what was edited since.
        digests = {name: digest(content) for name, content in files.items()}
        manifest = replace(Manifest.read(shipped_folder()), files=digests)
        files[MANIFEST] = (json.dumps(asdict(manifest), indent=1) + "\n").encode()
    # The modelines serve any editor. This also covers the files that are added later.
    globs = {f"./schemas/{part}.json": f"{part}/**/*.yaml" for part in (PATTERNS, RULES)}
    files[EDITOR_SETTINGS] = (json.dumps({"yaml.schemas": globs}, indent=2) + "\n").encode()
    files |= {f"schemas/{path.name}": path.read_bytes() for path in sorted(SCHEMAS.glob("*.json"))}
    fresh = {folder / name: own for name, own in files.items() if not (folder / name).exists()}
    for path, content in fresh.items():
        with replacing(path) as scratch:
            scratch.write_bytes(content)
    return [*fresh]


def _shipped_files() -> dict[str, bytes]:
    source = shipped_folder()
    patterns = [path.relative_to(source).as_posix() for path in yaml_files(source / PATTERNS)]
    names = sorted({*patterns, *Manifest.read(source).files})
    files = {name: (source / name).read_bytes() for name in names if (source / name).is_file()}
    # The rules will be learned again, from other data.
    learned = next(name for name in files if name.startswith(RULES) and name.endswith(".yaml"))
    files[f"{RULES}/learned.yaml"] = files.pop(learned)
    return files


def _modeline(name: str) -> bytes:
    if not name.endswith(".yaml"):
        return b""
    schema = f"{'../' * name.count('/')}schemas/{name.partition('/')[0]}.json"
    return f"# yaml-language-server: $schema={schema}\n".encode()
