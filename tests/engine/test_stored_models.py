"""A model of each format version, which every later release must open. Never rebuild them."""

import json
import shutil
import warnings
from pathlib import Path

import pytest

import relrules
from tests.support import triples

FORMAT_1 = Path(__file__).with_name("format-1.model")


def test_format_1_opens_whole():
    pairs = [
        "The <e1>lion</e1> hunts the <e2>zebra</e2>.",
        "The <e1>zebra</e1> was stalked by a <e2>lion</e2>.",
        "A <e1>lion</e1> slept near the <e2>zebra</e2>.",
    ]
    with warnings.catch_warnings(action="error", category=relrules.RelrulesWarning):
        model = relrules.load(FORMAT_1)
        for only in (None, "rules", "fallback"):
            labels = [result.label for result in model.classify(pairs, only=only)]
            assert labels == ["Preys-On(e1,e2)", "Preys-On(e2,e1)", "Other"]
        found = model.extract("The lion hunts the zebra. The rabbit ran from the dog.")
    assert triples(found) == {("Preys-On", "lion", "zebra"), ("Preys-On", "dog", "rabbit")}


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "newer than this release"), ({"labels": 7}, "damaged"), ({"x": 1}, "damaged")],
)
def test_a_newer_or_damaged_manifest_is_refused(tmp_path, change, message):
    path = shutil.copytree(FORMAT_1, tmp_path / "model") / "rules" / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(relrules.RelrulesError, match=message):
        relrules.load(tmp_path / "model")
