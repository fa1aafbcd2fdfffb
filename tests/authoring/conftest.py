import shutil

import pytest

import relrules
from tests.support import hunting_pairs


@pytest.fixture
def patterns(tmp_path):
    """Writes a pattern file, and gives its folder."""

    def write(text, name="cues.yaml", folder="cues"):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / name).write_text(text, encoding="utf-8")
        return tmp_path / folder

    return write


@pytest.fixture
def cues(patterns):
    """A model of cues alone, each given as the inside of a YAML mapping."""

    def model(*entries, folder="cues"):
        text = "patterns:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries)
        return relrules.load(patterns=patterns(text, folder=folder))

    return model


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """Two learned rules, one for "hunts" and one for "stalked by", over two small templates."""
    folder = tmp_path_factory.mktemp("authoring") / "model"
    (folder / "patterns" / "builtin").mkdir(parents=True)
    (folder / "patterns" / "words.yaml").write_text(
        "types: {noun: '[pos=NOUN]'}\n"
        "patterns:\n"
        "  - {id: verb, match: 'e1 ... [lemma=$verb & (hunt | stalk)] ... e2'}\n"
        "  - {id: near, match: 'distance <= 5', marks: candidate}\n"
    )
    return relrules.train(hunting_pairs(), folder, for_extraction=False)


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained.folder, tmp_path / "model")
