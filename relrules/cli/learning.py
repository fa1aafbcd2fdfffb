"""`train`, `evaluate` and `download`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, progress_bars, say
from relrules.cli.output import chosen_format, opened, protect_inputs, write_rows

if TYPE_CHECKING:
    from relrules.model import Model
    from relrules.scoring import Evaluation

app = typer.Typer()

Labelled = Annotated[list[Path], typer.Argument(help="Labelled pairs or annotated documents.")]
NoRelation = Annotated[
    str | None,
    typer.Option(metavar="LABEL", help="The label for no relation, if it has no usual name."),
]
Precision = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="What a rule needs to pre-empt the fallback. Default: 0.8."),
]
RecipeName = Annotated[
    str | None,
    typer.Option(metavar="NAME|FILE", help="The system to train, such as encoder or ecnu."),
]
EncoderName = Annotated[
    str | None,
    typer.Option(metavar="NAME|DIR", help="Another Hugging Face model for --recipe encoder."),
]


def _settings(terms: list[str] | None, **given: Any) -> dict[str, Any]:
    chosen = {name: value for name, value in given.items() if value is not None}
    return chosen | {"terms": o.assignments(terms, "--terms")}


@app.command()
def train(
    files: Labelled,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder.")
    ],
    recipe: RecipeName = None,
    encoder: EncoderName = None,
    patterns: o.Patterns = None,
    precision: Precision = None,
    no_relation: NoRelation = None,
    terms: o.Terms = None,
    corpus: o.CorpusIndex = None,
    running_text: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Annotated documents that only extract learns from."),
    ] = None,
    background: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Pairs labelled under other guidelines, to help the SVM."
        ),
    ] = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Learn rules and a fallback, and write a model folder."""
    from relrules.formats.reading import read_examples
    from relrules.training import api

    reading = o.read_options(input_format, column, no_relation)
    settings = _settings(
        terms,
        recipe=recipe,
        encoder=encoder,
        corpus=corpus,
        patterns=patterns,
        precision=precision,
        no_relation=no_relation,
        parser=parser,
    )
    with bad_rows() as report:
        examples = read_examples(files, report, reading)
        settings["running_text"] = read_examples(running_text or [], report)
        settings["background"] = read_examples(background or [], report)
        with progress_bars() as progress:
            model = api.train(examples, output, progress=progress, **settings)
        _summarise(model)


def _summarise(model: "Model") -> None:
    rules, manifest = model.rule_list.rules, model.manifest
    first = sum(rule.preempt for rule in rules)
    say(
        f"Wrote {model.folder}: {counted(len(rules), 'rule')} from "
        f"{counted(manifest.training_pairs, 'pair')}; {first} answer before the fallback."
    )
    for step in manifest.steps:
        say(
            f"Step {step['id']}, held out: macro-F1 {step['f1']:.1f}, "
            f"accuracy {step['accuracy']:.1f} against {step['chance']:.1f} by chance."
        )
        for served, sets in step["chosen"].items():
            say(f"  Features chosen for {served}: {', '.join(sets)}")
    if held := manifest.held_out:
        chosen = next(point for point in held["curve"] if point["target"] == held["target"])
        say(
            f"Held-out macro-F1: {chosen['f1']:.1f}, with {chosen['rule_share']:.0f}% of the pairs "
            f"decided by cues and rules. Rules alone {held['rules_only']:.1f}, "
            f"fallback alone {held['fallback_only']:.1f}."
        )


@app.command()
def evaluate(
    files: Labelled,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    cv: Annotated[
        int | None,
        typer.Option(min=2, metavar="K", help="Train and score in K folds of the files."),
    ] = None,
    recipe: RecipeName = None,
    encoder: EncoderName = None,
    curve: Annotated[
        str | None,
        typer.Option(metavar="SIZES", help="A learning curve, as in 1000,2000,4000,8000."),
    ] = None,
    train_on: Annotated[
        list[Path] | None,
        typer.Option("--train", metavar="FILE", help="What --curve trains on, without --cv."),
    ] = None,
    answers: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score these ID<TAB>LABEL lines, not a model."),
    ] = None,
    min_confidence: o.MinConfidence = None,
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Draw the learning curve, or precision against recall in running text.",
        ),
    ] = None,
    precision: Precision = None,
    no_relation: NoRelation = None,
    terms: o.Terms = None,
    corpus: o.CorpusIndex = None,
    format: o.FormatOption = None,
    output: o.Output = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Score a model on labelled pairs or on annotated documents."""
    from relrules import scoring
    from relrules.evaluation.plots import picture_format, plot_lines
    from relrules.formats.reading import read_examples

    if cv and (model or answers):
        raise typer.BadParameter("it trains its own models", param_hint="--cv")
    sizes = _curve_sizes(curve, bool(cv), bool(train_on), bool(model or answers))
    if (recipe or encoder) and not (cv or sizes):
        raise typer.BadParameter(
            "it needs --cv; for a trained model use --model",
            param_hint="--recipe" if recipe else "--encoder",
        )
    protect_inputs(output, [*files, *(train_on or ())])
    if plot:
        picture_format(plot)  # refused now, and not after the long work
    reading, shape = (
        o.read_options(input_format, column, no_relation),
        chosen_format(format, output),
    )
    common: dict[str, Any] = {"only": o.only_of(only)}
    common |= {} if min_confidence is None else {"min_confidence": min_confidence}
    with bad_rows() as report:
        if answers:
            rows = scoring.score_answer_file(files, answers, no_relation, report).to_rows()
            with opened(output) as stream:
                write_rows(rows, shape, stream)
            return
        if not (cv or sizes):
            loaded = o.open_model(model, patterns, parser, terms, corpus)
            reading = replace(reading, relations=loaded.relations)
        examples = read_examples(files, report, reading)
        with progress_bars() as progress:
            if cv or sizes:
                common |= _settings(
                    terms,
                    recipe=recipe,
                    encoder=encoder,
                    corpus=corpus,
                    patterns=patterns,
                    precision=precision,
                    no_relation=no_relation,
                    parser=parser,
                )
            if sizes:
                from relrules.curves import learning_curve

                pool = read_examples(train_on, report, reading) if train_on else None
                common |= {"folds": cv} if cv else {"training": pool}
                rows = learning_curve(examples, sizes, progress=progress, **common)
            elif cv:
                evaluation = scoring.cross_validate(examples, cv, progress=progress, **common)
            else:
                evaluation = scoring.evaluate(examples, loaded, progress=progress, **common)
        with opened(output) as stream:
            write_rows(rows if sizes else evaluation.to_rows(), shape, stream)
        if sizes:
            if plot:
                points = [(row["examples"], row["f1"]) for row in rows]
                plot_lines({recipe or "": points}, "training examples", "macro-F1", plot)
            return
        _remark_on(evaluation)
        if plot:
            if not evaluation.text:
                raise typer.BadParameter("it needs annotated documents", param_hint="--plot")
            points = [
                (recall, precision) for _, precision, recall in evaluation.text.curve() if recall
            ]
            plot_lines({"extract": points}, "recall", "precision", plot, unit_square=True)


def _curve_sizes(curve: str | None, folds: bool, files: bool, trained: bool) -> list[int]:
    if curve is None:
        if files:
            raise typer.BadParameter("it goes with --curve", param_hint="--train")
        return []
    if folds == files or trained:
        fault = "it trains its own models, and needs either --cv K or --train FILE"
        raise typer.BadParameter(fault, param_hint="--curve")
    if not re.fullmatch(r"\d{1,9}(, *\d{1,9})*", curve):
        raise typer.BadParameter("write sizes as in 1000,2000,4000", param_hint="--curve")
    return [*map(int, curve.split(","))]


def _remark_on(evaluation: "Evaluation") -> None:
    if evaluation.pairs:
        share, right = evaluation.rule_share
        if not evaluation.pairs[0].query:
            say(f"Official macro-F1: {100 * evaluation.scores.macro.f1:.2f}")
        elif all(pair.query for pair in evaluation.pairs):
            from relrules.evaluation.baselines import question_baselines

            asked = [result.relation for result in evaluation.results]
            key = [pair.label == "true" for pair in evaluation.pairs]
            for name, own in question_baselines(asked, key).items():
                say(f"Baseline, {name}: F {own['f1']:.1f}, accuracy {own['accuracy']:.1f}.")
        say(f"Cues and rules decided {share:.1%} of the pairs, {right:.1%} of them rightly.")
    if text := evaluation.text:
        precision, recall, f1 = text.at(evaluation.min_confidence).micro
        say(f"Running text: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}.")
        say(
            f"Of {counted(text.actual.total(), 'true pair')}, "
            f"{text.missing_argument + text.not_paired:,} never became candidates: "
            f"{text.missing_argument:,} for a missing term or noun, {text.not_paired:,} not paired."
        )
        for low, high, results, mean, right in text.calibration():
            band = f"Confidence {low:.1f} to {high:.1f} (mean {mean:.2f})"
            say(f"{band}: {right:.0%} right of {counted(results, 'result')}.")


@app.command()
def download(
    folder: Annotated[Path, typer.Argument(help="Gets semeval2010/ and semeval2007/.")] = Path(
        "data"
    ),
    mirror: Annotated[
        str | None, typer.Option(metavar="URL", help="Another address that has the two archives.")
    ] = None,
) -> None:
    """Fetch and check the SemEval-2010 and SemEval-2007 data."""
    from relrules import datasets

    written = datasets.download(folder, mirror or datasets.SOURCE)
    say(f"Wrote {counted(len(written), 'file')} under {folder}.")
