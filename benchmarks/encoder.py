"""The encoder recipe on SemEval-2010, beside the default one.

    python benchmarks/encoder.py data/semeval2010 --test
    python benchmarks/encoder.py data/semeval2010 --pairs 1600 --encoders ./my-encoder

Figures come from the folds of the training file. Add --test only once the settings are fixed.
"""

import argparse
import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import relrules
from relrules.examples import examples_in
from relrules.scoring import evaluate


def measure(name, pairs, test, **settings):
    with TemporaryDirectory() as folder:
        start = time.process_time()
        model = relrules.train(pairs, folder, for_extraction=False, **settings)
        held = model.manifest.held_out
        chosen = next(point for point in held["curve"] if point["target"] == held["target"])
        print(f"{name}: trained in {time.process_time() - start:.0f} s of CPU time")
        print(
            f"  held out: macro-F1 {chosen['f1']:.2f}, fallback alone {held['fallback_only']:.2f}; "
            f"rules decide {chosen['rule_share']:.1f}%, {chosen['rule_precision']:.1f}% rightly"
        )
        if test:
            whole, alone = evaluate(test, model), evaluate(test, model, only="fallback")
            share, right = whole.rule_share
            print(
                f"  test: macro-F1 {100 * whole.scores.macro.f1:.2f}, "
                f"fallback alone {100 * alone.scores.macro.f1:.2f}; "
                f"rules decide {share:.1%}, {right:.1%} rightly"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder with TRAIN_FILE.TXT")
    parser.add_argument("--pairs", type=int, help="train on a random sample of this size")
    parser.add_argument("--recipes", nargs="+", default=["encoder"], help="names or files")
    parser.add_argument("--encoders", nargs="+", default=[None], help="in place of the recipe's")
    parser.add_argument("--test", action="store_true", help="also score the test file")
    options = parser.parse_args()

    pairs = examples_in(options.data / "TRAIN_FILE.TXT")
    if options.pairs:
        pairs = random.Random(0).sample(pairs, min(options.pairs, len(pairs)))
    test = examples_in(options.data / "TEST_FILE_FULL.TXT") if options.test else None
    measure("default", pairs, test)
    for recipe in options.recipes:
        for encoder in options.encoders:
            name = f"{recipe} with {encoder}" if encoder else recipe
            measure(name, pairs, test, recipe=recipe, encoder=encoder)


if __name__ == "__main__":
    main()
