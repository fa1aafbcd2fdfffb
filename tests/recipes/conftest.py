import pytest

from relrules import Corpus, Document
from tests.support import HUNTERS, PREY


@pytest.fixture(scope="session")
def wildlife(tmp_path_factory):
    """An index in which hunters chase and prey hides."""
    sentences = []
    for hunter, prey in zip(HUNTERS, PREY, strict=True):
        sentences += [f"The {hunter} chased a young {prey}.", f"Our {prey} hid from the {hunter}."]
    sentences += ["The fox chased the rabbit.", "We saw a fox with a rabbit."]
    documents = [Document(str(number), text) for number, text in enumerate(sentences)]
    return Corpus.build(documents, tmp_path_factory.mktemp("wildlife") / "index", jobs=1).path
