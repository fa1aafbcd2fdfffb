"""docs/tutorial.md, done block by block as a reader would."""

import re
import shlex
import shutil
from pathlib import Path

from relrules.rulebook.library import Library
from relrules.syntax.printer import to_text
from tests.support import ROOT, run

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def comparable(text):
    """Confidences depend on the learner's settings, and are not what the page teaches."""
    return " ".join(re.sub(r"\b[01]\.\d\d\b", "N", text).split())


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples" / "tutorial", tmp_path / "work"))
    printed, commands = "", []
    for kind, body in BLOCK.findall((ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")):
        first, *rest = body.splitlines()
        path = Path(first.removeprefix("# "))
        if kind == "sh":
            _, *arguments = shlex.split(first, comments=True)
            done = run(*arguments)
            printed = done.out + done.err
            assert done.code == first.endswith("# fails"), printed
            commands.append(arguments[0])
        elif kind == "yaml":
            path.write_text(body, encoding="utf-8")
        elif kind == "diff":
            for old, new in zip(rest[::2], rest[1::2], strict=True):
                text = path.read_text(encoding="utf-8")
                assert old[1:] in text
                path.write_text(text.replace(old[1:], new[1:]), encoding="utf-8")
        else:
            for line in body.splitlines():
                assert comparable(line) in comparable(printed.replace("\\", "/")), printed
    assert {"init", "check", "mine", "train", "rules", "extract"} <= set(commands)

    mined = Path("mined.yaml").read_text(encoding="utf-8")
    copied = [c for c in Library(Path("wildlife/patterns")).cues if "more" in c.where.file]
    assert len(copied) == 3
    for cue in copied:
        assert to_text(cue.written).removesuffix("[@animal]") in mined
