import shutil

import pytest

import relrules
from tests.support import hunting_pairs


@pytest.fixture(scope="session")
def shipped():
    return relrules.load()


@pytest.fixture(scope="session")
def hunting_model(tmp_path_factory):
    return relrules.train(hunting_pairs(), tmp_path_factory.mktemp("hunting"))


@pytest.fixture
def folder(hunting_model, tmp_path):
    """A copy of the hunting model, to edit."""
    return shutil.copytree(hunting_model.folder, tmp_path / "model")
