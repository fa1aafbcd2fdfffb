"""`mine`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from relrules.cli import options as o
from relrules.cli.console import bad_rows, counted, harmless, progress_bars, say
from relrules.cli.learning import NoRelation
from relrules.cli.output import chosen_format, opened, protect_inputs, write_rows

if TYPE_CHECKING:
    from relrules.mining.cues import MinedCue
    from relrules.mining.terms import MinedTerm

app = typer.Typer()

_CUE_COLUMNS = ("relation", "precision", "support", "known_pairs", "pattern", "example")
_TERM_COLUMNS = ("term", "score", "mentions", "example")


class Link(StrEnum):
    hypernym = "hypernym"
    part = "part"
    member = "member"
    substance = "substance"


class MineFormat(StrEnum):
    yaml = "yaml"
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


@app.command()
def mine(
    corpus: Annotated[list[Path], typer.Argument(help="An index, or files, folders or -.")],
    patterns: Annotated[
        Path | None,
        typer.Option(
            "--patterns",
            "--seeds",
            "-p",
            metavar="DIR",
            help="Your cues: never proposed again, and the evidence unless other is given.",
        ),
    ] = None,
    cue: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Evidence: a seed cue of --relation. Repeatable."),
    ] = None,
    pair: Annotated[
        list[str] | None,
        typer.Option(metavar="FIRST,SECOND", help="Evidence: two related nouns. Repeatable."),
    ] = None,
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Evidence: rows of two nouns and perhaps a relation."),
    ] = None,
    labelled: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Evidence: labelled pairs or annotated documents."),
    ] = None,
    wordnet: Annotated[
        Link | None, typer.Option(help="Evidence: the pairs that WordNet links so.")
    ] = None,
    relation: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Name the relation, or mine only this one of several."),
    ] = None,
    new_terms: Annotated[
        str | None, typer.Option(metavar="TYPE", help="Propose terms for this type, not cues.")
    ] = None,
    top: Annotated[
        int | None,
        typer.Option("--top", "-n", min=1, help="Default: 20 cues a relation, or 200 terms."),
    ] = None,
    min_pairs: Annotated[
        int | None, typer.Option(min=1, help="New pairs that a cue must join. Default: 2.")
    ] = None,
    min_precision: Annotated[
        float | None, typer.Option(min=0, max=1, help="Leave out what is estimated lower.")
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, max=50, help="Of bootstrapping. Default: 3 from seeds, else 1."),
    ] = None,
    marked: Annotated[
        bool,
        typer.Option("--marked", help="Use only the corpus's marked pairs, and not their labels."),
    ] = False,
    terms: o.Terms = None,
    no_relation: NoRelation = None,
    format: Annotated[
        MineFormat | None,
        typer.Option(
            "--format", "-f", help="Default: yaml with -o; else table on a terminal, or jsonl."
        ),
    ] = None,
    output: o.Output = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    input_format: o.InputFormat = None,
    column: o.Columns = None,
    parser: o.ParserName = None,
) -> None:
    """Propose cues for a relation, or terms for a type, as a pattern file."""
    kinds = {"--cue": cue, "--pair(s)": pair or pairs, "--labelled": labelled, "--wordnet": wordnet}
    given = [name for name, value in (kinds | {"--new-terms": new_terms}).items() if value]
    if len(given) > 1:
        raise typer.BadParameter(f"it does not go with {given[0]}", param_hint=given[1])
    if not (given or patterns):
        choices = "--patterns, --cue, --pair, --pairs, --labelled or --wordnet"
        raise typer.BadParameter(f"give some evidence for the relation: {choices}")
    if new_terms and (marked or relation or rounds or min_pairs):
        fault = "it does not go with --marked, --relation, --rounds or --min-pairs"
        raise typer.BadParameter(fault, param_hint="--new-terms")
    from relrules.formats.reading import ReadOptions, read_examples, read_pairs
    from relrules.index.corpus import Corpus
    from relrules.mining import api, evidence
    from relrules.mining.source import PatternSource, needs_entities
    from relrules.mining.terms import mine_terms

    term_files = o.assignments(terms, "--terms")
    library = PatternSource.of(patterns, term_files).library()
    read = [*corpus, *(labelled or ()), *filter(None, [pairs]), *map(Path, term_files.values())]
    # Writing over an earlier run's file would lose its cues, since they are not proposed again.
    protect_inputs(output, [*read, *(library.folder / name for name in library.texts)])
    reading = o.read_options(input_format, column)
    shape = chosen_format(format, output)
    if output and not format and output.suffix.lower() not in (".csv", ".jsonl", ".json"):
        shape = "yaml"
    settings: dict[str, Any] = {"top": top, "min_pairs": min_pairs, "min_precision": min_precision}
    settings = {name: value for name, value in settings.items() if value is not None}
    settings |= {"patterns": patterns, "terms": term_files, "parser": parser}

    with bad_rows() as report, opened(output) as stream:
        text = (
            read_pairs(corpus, report, reading)
            if marked
            else Corpus.of(
                corpus,
                parser=parser,
                entities=needs_entities(library),
                jobs=jobs,
                scheduler=scheduler,
                on_bad_row=report,
                options=reading,
            )
        )
        if pair or pairs:
            settings["pairs"] = [evidence.seed_pair(own.split(",", 2)) for own in pair or ()]
            settings["pairs"] += evidence.read_seed_pairs(pairs, report) if pairs else []
        if labelled:
            options = ReadOptions(no_relation=no_relation)
            settings["labelled"] = read_examples(labelled, report, options)
        found: Sequence[MinedCue] | Sequence[MinedTerm]
        with progress_bars() as progress:
            if new_terms:
                found = mine_terms(text, new_terms, progress=progress, **settings)
            else:
                settings |= {"cues": cue, "wordnet": wordnet, "no_relation": no_relation}
                found = api.mine(
                    text, relation=relation, rounds=rounds, progress=progress, **settings
                )
        if shape == "yaml":
            written = api.as_yaml(found)
            stream.write(harmless(written) if stream.isatty() else written)
        elif shape == "jsonl":
            write_rows((own.to_dict() for own in found), shape, stream)
        else:
            rows = ({"example": own.example} | own.to_dict() for own in found)
            write_rows(rows, shape, stream, _TERM_COLUMNS if new_terms else _CUE_COLUMNS)
        _summarise(found, "term" if new_terms else "cue")


def _summarise(found: "Sequence[MinedCue] | Sequence[MinedTerm]", noun: str) -> None:
    if not found:
        say(f"No {noun} stands out. Try more text or evidence, or a lower --min-precision.")
        return
    thin = sum(own.thin for own in found)
    remark = f"; {thin} of them on thin evidence" if thin else ""
    say(f"Proposed {counted(len(found), noun)}{remark}.")
