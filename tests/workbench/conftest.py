import pytest

from relrules import Document, Pair
from relrules.authoring.dataset import Dataset
from relrules.index.corpus import Corpus
from relrules.workbench.bench import Bench, HeldCorpus
from relrules.workbench.project import Project

CUES = """\
# Causes, as our reports word them.
classes:
  causing: [cause]  # more to come

patterns:
  - id: causes
    match: 'arg1 @causing the arg2'
    relation: Cause
    examples:
      - The <e1>storm</e1> caused the <e2>flood</e2>.

  - id: holds
    match: 'arg1 hold the arg2'
    relation: Holder
"""
MARKUP = '<img src=x onerror="document.title=666">'
ROWS = [
    ("The <e1>storm</e1> caused the <e2>delay</e2>.", "Cause(e1,e2)"),
    ("The <e1>frost</e1> caused the <e2>crack</e2>.", "Cause(e1,e2)"),
    ("The <e1>rumour</e1> triggered the <e2>panic</e2>.", "Cause(e1,e2)"),
    ("\U0001f327 The <e1>rain</e1> triggered the <e2>flood</e2>.", "Cause(e1,e2)"),
    ("The <e1>spark</e1> triggered the <e2>blast</e2>.", "Cause(e1,e2)"),
    ("The <e1>jar</e1> holds the <e2>tea</e2>.", "Holder(e1,e2)"),
    ("The <e1>peg</e1> holds the <e2>coat</e2>.", "Holder(e2,e1)"),
    ("The <e1>pilot</e1> noticed the <e2>smoke</e2>.", "Other"),
    (f"The <e1>mayor</e1> holds the <e2>record</e2> {MARKUP}.", MARKUP),
]
CAUSES = [("storm", "delay"), ("frost", "crack"), ("virus", "fever"), ("leak", "stain")]
CAUSES += [("drought", "famine"), ("spark", "blast"), ("rumour", "panic"), ("strike", "shortage")]
TEXT = [f"The {a} {verb} the {b}." for a, b in CAUSES for verb in ("caused", "provoked", "led to")]
TEXT += [f"The {a} saw the {b}." for a in ("pilot", "cook", "clerk") for b in ("map", "dog", "car")]


@pytest.fixture(scope="session")
def corpus():
    documents = [Document(f"{MARKUP} {number}", text) for number, text in enumerate(TEXT)]
    return HeldCorpus.of_corpus(Corpus.of(documents, jobs=1))


@pytest.fixture
def cue_file(tmp_path):
    (tmp_path / "project/patterns").mkdir(parents=True)
    (path := tmp_path / "project/patterns/cues.yaml").write_bytes(CUES.encode())
    return path


@pytest.fixture
def bench(cue_file, corpus):
    data = Dataset([Pair.marked(*row) for row in ROWS])
    return Bench(Project(None, cue_file.parent), data, corpus)
