"""The default recipe's scores: python benchmarks/accuracy.py [DATA [semeval|text|drugs]...]"""

import sys
import tempfile
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean

from timing import DATA

import relrules
from relrules.scoring import Evaluation
from relrules.syntax import nodes

ROOT = Path(__file__).parents[1]


def semeval(data: Path) -> None:
    train, test = (
        relrules.read_pairs(data / "semeval2010" / name)
        for name in ("TRAIN_FILE.TXT", "TEST_FILE_FULL.TXT")
    )
    # The cues were written from the training file, so small sets are also tried without them.
    for size, patterns in product((8_000, 1_000), ("patterns", "patterns/builtin/templates.yaml")):
        with tempfile.TemporaryDirectory() as folder:
            settings = {"patterns": ROOT / patterns, "for_extraction": False}
            model = relrules.train(train[:size], folder, **settings)
            rules = model.rule_list.rules
            conditions = fmean(len([*nodes.children(rule.written)]) for rule in rules)
            print(f"{size:,} pairs, {patterns}: {len(rules)} rules of {conditions:.1f} conditions")
            print("  held out:", model.manifest.held_out)
            for only in (None, "rules", "fallback"):
                scored = relrules.evaluate(test, model, only=only)
                share, right = scored.rule_share
                f1 = f"macro-F1 {100 * scored.scores.macro.f1:.2f}"
                ruled = f"rules decide {share:.1%}, {right:.1%} rightly"
                print(f"  test, {only or 'default'}: {f1}; {ruled}")


def report(name: str, scored: Evaluation) -> None:
    text = scored.text
    precision, recall, f1 = scored.scores.micro
    print(
        f"{name}: P {precision:.3f}, R {recall:.3f}, F1 {f1:.3f}; of {text.actual.total():,} pairs "
        f"{text.missing_argument} lack an argument and {text.not_paired} were not paired"
    )


def text(data: Path) -> None:
    for path in sorted((data / "running-text").glob("*.jsonl")):
        report(path.name, scored := relrules.evaluate(path))
        for band in scored.text.calibration():
            print("  confidence {:.1f}-{:.1f}: {} results, mean {:.2f}, right {:.2f}".format(*band))
        report(f"{path.name}, rules only", relrules.evaluate(path, only="rules"))


def drugs(data: Path) -> None:
    folder = data / "drug-effects"
    documents = relrules.read_examples(folder / "train.jsonl")
    for only in (None, "rules"):
        report(f"5 folds, {only or 'default'}", relrules.cross_validate(documents, only=only))
    cues = relrules.load(
        patterns=ROOT / "examples" / "drugs" / "patterns",
        terms=(terms := {"drug": folder / "drugs.txt", "effect": folder / "effects.txt"}),
    )
    plain = [replace(document, entities=None) for document in documents]
    report("ten cues and the term files, plain text", relrules.evaluate(plain, cues))
    held = set(sorted({document.group for document in documents})[::5])
    with tempfile.TemporaryDirectory() as model:
        relrules.train([document for document in documents if document.group not in held], model)
        unseen = [document for document in plain if document.group in held]
        for name, given in (("the term files", terms), ("the training articles' terms", None)):
            scored = relrules.evaluate(unseen, relrules.load(model, terms=given))
            report(f"a fifth of the articles as plain text, with {name}", scored)


if __name__ == "__main__":
    for part in sys.argv[2:] or ("semeval", "text", "drugs"):
        globals()[part](Path(sys.argv[1]) if sys.argv[1:] else DATA)
