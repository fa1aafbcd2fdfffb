"""UNITN, ECNU and SRD as recipes, beside their published figures.

    python benchmarks/papers.py DATA --corpus INDEX [--only unitn ecnu srd default] [--plot FILE]

DATA holds semeval2010/ and semeval2007/, as `relrules download` writes them.
"""

import argparse
import sys
import warnings
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from overlap import in_2007_terms, without_overlap

import relrules
from relrules.evaluation.baselines import question_baselines
from relrules.evaluation.plots import plot_lines
from relrules.labels import Label
from relrules.recipes.reading import load_recipe

PARTS = ("unitn", "ecnu", "srd", "default")
SIZES = (1000, 2000, 4000, 8000)
MEASURES = ("precision", "recall", "f1", "accuracy")

# From the two task papers: macro-F1 by size, and the macro-averaged MEASURES.
PUBLISHED = {
    "unitn": (16.57, 18.56, 22.45, 26.67),
    "sr-1": (52.13, 56.58, 58.16, 60.08),
    "sr-2": (46.24, 47.99, 69.83, 72.59),
    "sr-3": (39.89, 42.29, 65.47, 68.50),
    "sr-4": (67.95, 70.58, 72.99, 74.82),
    "sr-5": (49.32, 50.70, 72.63, 75.43),
    "sr-6": (42.88, 45.54, 68.87, 72.19),
    "sr-7": (58.67, 58.87, 72.79, 75.21),
    "majority": (81.3, 42.9, 30.8, 57.0),
    "all true": (48.5, 100, 64.8, 48.5),
    "probability matching": (48.5, 48.5, 48.5, 51.7),
    "srd": (69.9, 64.6, 66.8, 71.4),
    "winner": (79.7, 69.8, 72.4, 76.3),
}


@contextmanager
def trained(pairs, **settings):
    with TemporaryDirectory() as folder:
        yield relrules.train(pairs, folder, for_extraction=False, **settings)


def every_step(name, training, test, **settings):
    """Train a recipe's steps once and let each answer in turn. Also gives the held-out figures."""
    recipe = load_recipe(name)
    recipe = replace(recipe, keep=[step.id for step in recipe.steps])
    with trained(training, recipe=recipe, **settings) as model:
        evaluations = {}
        for step in recipe.keep:
            manifest = replace(model.manifest, answering_step=step)
            own = relrules.Model(model.library, model.folder, manifest)
            evaluations[step] = relrules.evaluate(test, own)
        return evaluations, {step["id"]: step for step in model.manifest.steps}


def heading(title, columns):
    print(f"\n| {title} | {' | '.join(map(str, columns))} |\n|---|{'---|' * len(columns)}")


def row(name, ours, published=(), digits=2):
    cells = [f"{value:.{digits}f}" for value in ours]
    for place, value in enumerate(published):
        cells[place] += f" ({value:.{digits}f})"
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def finding(claim, *comparisons):
    """Each comparison is the figure that should be higher, and then the other."""
    held = [higher > lower for higher, lower in comparisons]
    verdict = "holds" if all(held) else "holds in part" if any(held) else "does not hold"
    print(f"- {claim}: {verdict} ({'; '.join(f'{a:.2f} against {b:.2f}' for a, b in comparisons)})")


def official(evaluation):
    return 100 * evaluation.scores.macro.f1


def unitn(training, test):
    heading("SemEval-2010 macro-F1 (published)", SIZES)
    curves, steps = {}, []
    for name in ("unitn", "unitn:tree", "unitn:swapped"):
        curves[name] = []
        for size in SIZES:
            with trained(training[:size], recipe=name) as model:
                curves[name].append(official(relrules.evaluate(test, model)))
        row(name, curves[name], PUBLISHED.get(name, ()))
        steps += model.manifest.steps
    heading("UNITN step, 10 folds", ("chance", "accuracy", "macro-F1"))
    for step in steps:
        chosen = "".join(f" (CFS: {', '.join(sets)})" for sets in step["chosen"].values())
        row(step["id"] + chosen, [step[key] for key in ("chance", "accuracy", "f1")])
    print()
    finding("Direction first beats the swap", (curves["unitn"][-1], curves["unitn:swapped"][-1]))
    return curves


def ecnu(training, test):
    curves = {}
    for size in SIZES:
        evaluations, held_out = every_step("ecnu", training[:size], test)
        for name, evaluation in evaluations.items():
            curves.setdefault(name, []).append(official(evaluation))
    heading("SemEval-2010 macro-F1 (published)", (*SIZES, "10 folds"))
    for name, curve in curves.items():
        row(name, [*curve, held_out[name]["f1"]], PUBLISHED[name])
    sr = {int(name[-1]): curve[-1] for name, curve in curves.items()}
    print()
    finding("WordNet helps", (sr[4], sr[1]), (sr[5], sr[2]), (sr[6], sr[3]))
    finding("Binary beats multi-way", (sr[2], sr[1]), (sr[5], sr[4]))
    finding("0.25 beats 0.5", (sr[2], sr[3]), (sr[5], sr[6]))
    return curves


def measures(scores):
    return [scores[name] for name in MEASURES]


def baselines(test):
    relations = [Label.parse(pair.query).relation for pair in test]
    heading("SemEval-2007 baselines (published)", MEASURES)
    for name, scores in question_baselines(relations, [p.label == "true" for p in test]).items():
        row(name, measures(scores), PUBLISHED[name], digits=1)


def srd(training, test, corpus):
    evaluations, held_out = every_step("srd", training, test, corpus=corpus)
    tables = {name: evaluation.to_rows() for name, evaluation in evaluations.items()}
    vote = tables.pop("vote")
    heading("SRD (published)", (*MEASURES, *(f"{name} F" for name in tables)))
    for place, scores in enumerate(vote):
        singles = [table[place]["f1"] for table in tables.values()]
        published = PUBLISHED["srd"] if scores is vote[-1] else ()
        row(scores["relation"], measures(scores) + singles, published, digits=1)
    print()
    finding("The vote beats its best single model on the test set", (vote[-1]["f1"], max(singles)))
    best = max(held_out[name]["f1"] for name in tables)
    finding("And in 10 folds of the training set", (held_out["vote"]["f1"], best))


def default(training, test, pairs_of_2010):
    # Those that 2007 trains on go too, since 2010 labelled them anew.
    background = [*map(in_2007_terms, without_overlap(pairs_of_2010, [*training, *test]))]
    heading("Default recipe on SemEval-2007 (the winner)", MEASURES)
    for name, own in ((f"with {len(background):,} pairs of 2010", background), ("alone", [])):
        with trained(training, background=own) as model:
            scores = relrules.evaluate(test, model).to_rows()[-1]
        row(name, measures(scores), PUBLISHED["winner"], digits=1)


def pairs_of_2007(folder):
    """The training pairs, and the test pairs as the key labels them."""
    return (relrules.read_examples(sorted(folder.glob(f"{p}/*.txt"))) for p in ("train", "key"))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", type=Path, help="an index, which SRD needs")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--plot", type=Path, help="a picture of the 2010 learning curves")
    options = parser.parse_args()
    if "srd" in options.only and not options.corpus:
        parser.error("SRD needs --corpus")
    warnings.simplefilter("ignore", relrules.RelrulesWarning)

    # The task's smaller training sets are the beginning of the file.
    training = relrules.read_examples(options.data / "semeval2010/TRAIN_FILE.TXT")
    test = relrules.read_examples(options.data / "semeval2010/TEST_FILE_FULL.TXT")
    curves = {}
    for name, run in (("unitn", unitn), ("ecnu", ecnu)):
        curves |= run(training, test) if name in options.only else {}
    if options.plot and curves:
        lines = {name: [*zip(SIZES, curve, strict=True)] for name, curve in curves.items()}
        plot_lines(lines, "training pairs", "official macro-F1", options.plot)
    if {"srd", "default"} & {*options.only}:
        questions, key = pairs_of_2007(options.data / "semeval2007")
        baselines(key)
        if "srd" in options.only:
            srd(questions, key, options.corpus)
        if "default" in options.only:
            default(questions, key, training)


if __name__ == "__main__":
    try:
        main()
    except relrules.RelrulesError as error:
        sys.exit(str(error))
