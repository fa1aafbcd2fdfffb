"""`evaluate`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relrules.cli import learning
from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, progress_bars, say
from relrules.cli.output import chosen_format, opened, protect_inputs, protect_model, write_rows

if TYPE_CHECKING:
    from relrules.scoring import Evaluation

app = typer.Typer()


@app.command()
def evaluate(
    files: learning.Labelled,
    model: o.ModelFolder = None,
    patterns: o.Patterns = None,
    only: o.OnlyOption = None,
    cv: Annotated[
        int | None,
        typer.Option(min=2, metavar="K", help="Train and score in K folds of the files."),
    ] = None,
    recipe: learning.RecipeName = None,
    encoder: learning.EncoderName = None,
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
    precision: learning.Precision = None,
    no_relation: learning.NoRelation = None,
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
    from relrules.records import Document

    if model or answers:
        _refuse("it trains its own models", cv=cv)
    sizes = _curve_sizes(curve, bool(cv), bool(train_on), bool(model or answers))
    if not (cv or sizes):
        fault = "it needs --cv; for a trained model use --model"
        _refuse(fault, recipe=recipe, encoder=encoder, precision=precision is not None)
    if answers:
        fault = "--answers scores a file, and runs no model"
        _refuse(fault, model=model, patterns=patterns, only=only, plot=plot)
    protect_inputs(output, [*files, *(train_on or ()), *filter(None, [answers])])
    protect_model(output, model, patterns, terms=terms)
    if plot:
        picture_format(plot)  # refused now, and not after the long work
    reading = o.read_options(input_format, column, no_relation)
    judging: dict[str, Any] = {"only": o.only_of(only)}
    judging |= {} if min_confidence is None else {"min_confidence": min_confidence}
    training = learning.settings_of(
        terms,
        recipe=recipe,
        encoder=encoder,
        corpus=corpus,
        patterns=patterns,
        precision=precision,
        no_relation=no_relation,
        parser=parser,
    )

    def write(rows: list[dict[str, Any]]) -> None:
        with opened(output) as stream:
            write_rows(rows, chosen_format(format, output), stream)

    with bad_rows() as report:
        if answers:
            write(scoring.score_answer_file(files, answers, no_relation, report).to_rows())
            return
        if sizes:
            from relrules.curves import learning_curve

            examples = read_examples(files, report, reading)
            pool = read_examples(train_on, report, reading) if train_on else None
            training |= {"folds": cv} if cv else {"training": pool}
            with progress_bars() as progress:
                rows = learning_curve(examples, sizes, progress=progress, **judging, **training)
            write(rows)
            if plot:
                points = [(row["examples"], row["f1"]) for row in rows]
                plot_lines({recipe or "": points}, "training examples", "macro-F1", plot)
            return
        if not cv:
            loaded = o.open_model(model, patterns, parser, terms, corpus)
            reading = replace(reading, relations=loaded.relations)
        examples = read_examples(files, report, reading)
        if not any(isinstance(example, Document) for example in examples):
            _refuse("it needs annotated documents", plot=plot)
        with progress_bars() as progress:
            evaluation = (
                scoring.cross_validate(examples, cv, progress=progress, **judging, **training)
                if cv
                else scoring.evaluate(examples, loaded, progress=progress, **judging)
            )
        write(evaluation.to_rows())
        _remark_on(evaluation)
        if plot and evaluation.text:
            points = [(recall, right) for _, right, recall in evaluation.text.curve() if recall]
            plot_lines({"extract": points}, "recall", "precision", plot, unit_square=True)


def _refuse(fault: str, **given: object) -> None:
    """If any of these options is given."""
    for name, value in given.items():
        if value:
            raise typer.BadParameter(fault, param_hint=f"--{name}")


def _curve_sizes(curve: str | None, folds: bool, files: bool, trained: bool) -> list[int]:
    if curve is None:
        _refuse("it goes with --curve", train=files)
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
