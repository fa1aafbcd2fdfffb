"""`check`: examples, lints and, with data, what each cue does on it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.authoring.findings import Finding
from relrules.authoring.lints import lint
from relrules.authoring.targets import home_of, is_model, open_target
from relrules.authoring.trials import try_examples
from relrules.errors import Location, RelrulesError
from relrules.model import Model
from relrules.model_folder import PATTERNS
from relrules.noting import noting
from relrules.progress import Progress, silent
from relrules.rulebook.arguments import TermFiles

if TYPE_CHECKING:
    from relrules.authoring.coverage import Figures
    from relrules.authoring.dataset import Dataset
    from relrules.authoring.outcome import Outcome


@dataclass(frozen=True)
class Report:
    findings: list[Finding]  # in the order of files and lines
    cues: int = 0
    rules: int = 0
    examples: int = 0  # with the counterexamples
    outcome: "Outcome | None" = None
    figures: "list[Figures]" = field(default_factory=list)

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_error]


def check(
    path: str | Path,
    data: "Dataset | None" = None,
    *,
    model: Path | None = None,
    parser: str | None = None,
    terms: TermFiles | None = None,
    progress: Progress = silent,
) -> Report:
    """Check a model folder, a folder of patterns or one file. Faults in them are not raised.

    A part of a model or project is read with the rest of it, whose classes it may use.
    """
    path = Path(path)
    home = home_of(path) if path.exists() and not is_model(path) else path
    if model and is_model(home):
        home /= PATTERNS
    try:
        with noting() as notes:
            loaded = open_target(home, model, parser=parser, terms=terms)
    except RelrulesError as error:
        return Report([Finding.of(error)])
    report = check_model(loaded, data, path if home != path else None, progress)
    report.findings.extend(Finding(False, "stale", note) for note in notes)
    return report


def check_model(
    model: Model,
    data: "Dataset | None" = None,
    within: Path | None = None,
    progress: Progress = silent,
) -> Report:
    """`within` limits the check to one file or folder. Inherited cues are left out."""
    places = [within] if within else [model.library.path, *filter(None, [model.folder])]
    roots = [place.absolute() for place in places]

    def is_wanted(where: Location | None) -> bool:
        return not where or any(Path(where.file).absolute().is_relative_to(own) for own in roots)

    cues = [cue for cue in model.library.cues if is_wanted(cue.where)]
    rules = [rule for rule in model.rule_list.rules if is_wanted(rule.where)]
    outcome, figures = None, []
    if data is not None:
        from relrules.authoring.coverage import entry_figures, is_judged

        outcome = data.run(model)
        figures = entry_figures(outcome, [*filter(is_judged, cues)])
    relations = {label.relation for label in set(outcome.key_by_row) if label} if outcome else ()
    findings = [own for own in lint(model, relations) if is_wanted(own.where)]
    try:
        findings += try_examples(model, cues, progress)
    except RelrulesError as error:
        findings.append(Finding.of(error))
    findings.sort(key=lambda own: (own.where.file, own.where.line) if own.where else ("", 0))
    examples = sum(len(cue.examples) + len(cue.counterexamples) for cue in cues)
    return Report(findings, len(cues), len(rules), examples, outcome, figures)
