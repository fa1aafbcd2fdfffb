from itertools import product

import pytest

import relrules
from relrules import Corpus, Document, RelrulesError
from relrules.mining.api import as_yaml
from relrules.mining.contexts import Contexts, contexts_in
from relrules.mining.source import PatternSource
from tests.mining.texts import ERRANDS
from tests.support import run

pytestmark = pytest.mark.filterwarnings("ignore:the evidence is thin")

LISTED = ["basil", "thyme", "cumin", "saffron", "nutmeg", "ginger", "black pepper", "sweet paprika"]
NEW = ["oregano", "turmeric", "white pepper"]
_FRAMES = ["Season the soup with {} before serving.", "Add a pinch of {} to the pan."]


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kitchen")
    (folder / "spices.txt").write_text("\n".join(LISTED))
    text = [frame.format(spice) for frame, spice in product(_FRAMES, LISTED + NEW)] + ERRANDS
    Corpus.build([Document(str(i), t) for i, t in enumerate(text)], folder / "index", jobs=1)
    return folder


def test_new_terms_come_first_and_join_the_type(kitchen, tmp_path):
    terms = {"spice": kitchen / "spices.txt"}
    found = relrules.mine_terms(kitchen / "index", "Spice", terms=terms)
    assert {own.term for own in found[:3]} == {*NEW}
    assert {own.term for own in found}.isdisjoint([*LISTED, "soup", "hammer"])
    assert (found[0].mentions, f"[{found[0].term}]" in found[0].example) == (2, True)
    (tmp_path / "new.yaml").write_text(as_yaml(found), encoding="utf-8")
    spices = relrules.load(patterns=tmp_path, terms=terms).library.types["spice"].terms
    assert all(term in spices for term in LISTED + NEW)


def test_the_command_lists_terms(kitchen):
    asked = "--new-terms", "spice", "--terms", f"spice={kitchen / 'spices.txt'}", "-n", 3
    assert {row["term"] for row in run("mine", kitchen / "index", *asked).rows} == {*NEW}


def test_an_unknown_type_is_explained(kitchen):
    with pytest.raises(RelrulesError, match="did you mean 'spice'"):
        relrules.mine_terms(kitchen / "index", "spices", terms={"spice": kitchen / "spices.txt"})
    with pytest.raises(RelrulesError, match="holds 0 terms"):
        relrules.mine_terms([Document("1", "Go away!")], "spice")


def test_past_the_limit_rare_phrases_go_and_known_terms_stay(kitchen):
    source = PatternSource.of(None, {"spice": kitchen / "spices.txt"})
    (part,) = Corpus.open(kitchen / "index").map(lambda *own: contexts_in(source, "spice", *own))
    kept = Contexts.gathered([part, part, part], limit=len(LISTED) + 3)
    assert {*LISTED} < set(kept.phrases) < {*LISTED, "season", "soup", "pinch", "pan"}
    assert kept.mentions[kept.phrases.index("basil")] == 6
