"""What the manual shows is at least well formed. The tutorial has a test of its own."""

import ast
import importlib
import re
import shlex

import pytest
import typer

import relrules
from relrules.cli.app import app
from relrules.formats.reading import read_examples
from relrules.recipes.reading import load_recipe
from relrules.syntax.parser import parse
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^(?:\$ )?(?:\./run )?|\| )relrules (.*)", re.MULTILINE)
TRANSCRIPT = re.compile(r"^\$ (?:\./run )?relrules (extract examples/.*)\n([^$]*)", re.MULTILINE)
CLI = typer.main.get_command(app)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(*kinds):
    found = [(page, *block) for page in PAGES for block in BLOCK.findall(text_of(page))]
    return [pytest.param(body, id=page.stem) for page, kind, body in found if kind in kinds]


@pytest.mark.parametrize("body", blocks("sh", "console"))
def test_command_lines_parse(body):
    for line in COMMAND.findall(body.replace("\\\n", "")):
        name, *arguments = shlex.split(line, comments=True)
        CLI.commands[name].make_context(name, arguments)


def test_every_option_that_the_manual_names_exists():
    known = {"--help"} | {
        name for command in CLI.commands.values() for own in command.params for name in own.opts
    }
    for page in (page for page in PAGES if page.stem != "figures"):  # which has scripts' options
        assert set(re.findall(r"`(--[a-z-]+)", text_of(page))) <= known, page.name


def test_extraction_from_the_examples_prints_what_is_shown(monkeypatch):
    def comparable(text):
        return re.sub(r"\b[01]\.\d\d\b", "N", text.replace("\\", "/")).split()

    monkeypatch.chdir(ROOT)
    shown = [found for block in blocks("console") for found in TRANSCRIPT.findall(*block.values)]
    assert len(shown) == 2
    for line, printed in shown:
        assert comparable(run(*line.split(), "--format", "table").out) == comparable(printed)


@pytest.mark.filterwarnings("ignore:the figures of .* are stale")
@pytest.mark.parametrize("body", blocks("yaml"))
def test_yaml_examples_load(body, tmp_path):
    path = tmp_path / "example.yaml"
    if "\nsteps:" in body:
        path.write_text(body.replace("my-patterns", str(ROOT / "patterns")), encoding="utf-8")
        assert load_recipe(path).steps
    elif body.startswith("rules:"):
        rule = re.search(r"id: (\S+)", body)[1]
        own = {path.name: "" for path in (ROOT / "rules").glob("*.yaml")}
        model = relrules.load().edited(rule_drafts=own | {min(own): body})
        assert [entry.id for entry in model.rule_list.rules] == [rule]
    else:
        # A page may build on its earlier examples.
        (tmp_path / "earlier.yaml").write_text(
            "" if "types:" in body else "types: {effect: [rash]}"
        )
        for name in re.findall(r"file: (\S+)}", body):
            (tmp_path / name).write_text("zorvatin\n")
        path.write_text(body, encoding="utf-8")
        names = relrules.load(patterns=tmp_path).library.names
        assert set(re.findall(r"id: (\S+)", body)) <= names.keys()


@pytest.mark.parametrize("body", [b for b in blocks("json") if '"relations"' in b.values[0]])
def test_annotated_documents_are_read(body, tmp_path):
    (tmp_path / "example.jsonl").write_text(body, encoding="utf-8")
    (document,) = read_examples(tmp_path / "example.jsonl")
    assert document.relations


@pytest.mark.parametrize("body", blocks("python"))
def test_python_examples_name_what_exists(body):
    for node in ast.walk(ast.parse(body)):
        match node:
            case ast.ImportFrom(module, names):
                assert all(hasattr(importlib.import_module(module), own.name) for own in names)
            case ast.Attribute(ast.Name("relrules"), name):
                assert hasattr(relrules, name)


def test_patterns_in_prose_and_tables_parse():
    prose = "\n".join(BLOCK.sub("", text_of(page)) for page in PAGES)
    patterns = re.findall(r"`((?:e|arg)[12](?:\[\S+\])? [^`\n]+)`", prose)
    assert len(patterns) > 10
    for pattern in patterns:
        parse(pattern.replace("\\|", "|"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}
