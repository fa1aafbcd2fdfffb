import json

import jsonschema
import pytest
import yaml

import relrules
from relrules.authoring.project import SCHEMAS, init_project
from relrules.rulebook import arguments, library, rules
from relrules.training.kept import Kept
from tests.support import ROOT, run

PATTERNS, RULES = (json.loads((SCHEMAS / f"{n}.json").read_bytes()) for n in ("patterns", "rules"))


@pytest.mark.parametrize(
    ("schema", "keys"),
    [
        (PATTERNS, (*library.SECTIONS, "format")),
        (PATTERNS["definitions"]["cue"], library.CUE_KEYS),
        (PATTERNS["definitions"]["type"], arguments.TYPE_KEYS),
        (RULES, (*rules.SECTIONS, "format")),
        (RULES["definitions"]["rule"], rules.RULE_KEYS),
        (RULES["definitions"]["rejected"], rules.REJECTED_KEYS),
    ],
)
def test_the_schemas_have_the_keys_that_the_readers_know(schema, keys):
    assert sorted(schema["properties"]) == sorted(keys)


@pytest.mark.parametrize(
    "text",
    [
        "patterns: [{id: a, mach: of}]",
        "patterns: [{id: a}]",
        "patterns: [{id: a b, match: of}]",
        "patterns: [{id: a, match: [pos=NOUN]}]",
        "patterns: [{id: a, match: of, examples: [no tags]}]",
        "patterns: [{id: a, match: of, marks: odd}]",
    ],
)
def test_the_schema_refuses_what_the_reader_does(text, patterns):
    assert not jsonschema.Draft7Validator(PATTERNS).is_valid(yaml.safe_load(text))
    with pytest.raises(relrules.RelrulesError):
        library.Library(patterns(text))


@pytest.mark.filterwarnings("ignore:the figures of")
def test_a_project_is_the_shipped_model_with_its_schemas(tmp_path):
    init_project(tmp_path)
    for path in tmp_path.rglob("*.yaml"):
        text = path.read_text(encoding="utf-8")
        schema = path.parent / text.partition("\n")[0].partition("$schema=")[2]
        jsonschema.validate(yaml.load(text, yaml.CSafeLoader), json.loads(schema.read_bytes()))
    model = relrules.load(tmp_path)
    assert model.rule_list.rules == relrules.load().rule_list.rules
    assert Kept.read(tmp_path).rules(model.library) == []


def test_the_examples_fit_the_schema():
    for path in (ROOT / "examples").rglob("*.yaml"):
        jsonschema.validate(yaml.load(path.read_bytes(), yaml.CSafeLoader), PATTERNS)


def test_init_replaces_nothing(tmp_path):
    (settings := tmp_path / ".vscode" / "settings.json").parent.mkdir()
    settings.write_text("{}")
    assert run("init", tmp_path, "--empty").code == 0
    assert run("check", tmp_path, "--strict").code == 0
    assert "already has patterns/" in run("init", tmp_path).err
    assert settings.read_text() == "{}"
    assert not (tmp_path / "rules").exists()
