import pytest

from relrules import Corpus
from tests.mining.texts import WILDLIFE


@pytest.fixture(scope="session")
def wildlife(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wildlife")
    (folder / "notes.txt").write_text("\n\n".join(WILDLIFE), encoding="utf-8")
    return Corpus.build(folder / "notes.txt", folder / "notes.index", jobs=1)


@pytest.fixture
def seeds(tmp_path):
    (folder := tmp_path / "patterns").mkdir()
    (folder / "own.yaml").write_text(
        "patterns:\n"
        "  - {id: hunts, match: 'arg1 hunt @premodifier* arg2', relation: Preys-On}\n"
        "  - {id: lives-in, match: 'arg1 live in @premodifier* arg2', relation: Lives-In}\n"
    )
    return folder
