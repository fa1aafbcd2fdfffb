"""`train`, and the options of every command that trains."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, progress_bars, say

if TYPE_CHECKING:
    from relrules.model import Model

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


def settings_of(terms: list[str] | None, **given: Any) -> dict[str, Any]:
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
    settings = settings_of(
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
    summary = f"from {counted(manifest.training_pairs, 'pair')}"
    if rules or not manifest.steps:
        first = sum(rule.preempt for rule in rules)
        summary = f"{counted(len(rules), 'rule')} {summary}; {first} answer before the fallback"
    else:
        summary = f"{counted(len(manifest.steps), 'step')} {summary}"
    say(f"Wrote {model.folder}: {summary}.")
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
