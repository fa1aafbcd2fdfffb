"""Keeping only the corpus sentences that pass as a cue's examples."""

from collections.abc import Sequence
from dataclasses import replace

from relrules.authoring.trials import try_examples
from relrules.mining.cues import MinedCue, cues_as_yaml
from relrules.mining.source import PatternSource
from relrules.model import Model
from relrules.model_folder import Manifest
from relrules.progress import Progress

EXAMPLES = 3


def with_passing_examples(
    cues: Sequence[MinedCue],
    patterns: PatternSource,
    parser: str | None,
    progress: Progress,
) -> list[MinedCue]:
    """A sentence may parse otherwise once it stands alone, or get a better cue's answer."""
    library = patterns.with_file("mining-trial.yaml", cues_as_yaml(cues)).library()
    loaded = library.cues_by_id
    model = Model(library, None, Manifest(), parser)
    findings = try_examples(model, [loaded[cue.id] for cue in cues], progress)
    failed = {finding.where for finding in findings}
    kept = []
    for cue in cues:
        tried = zip(cue.examples, loaded[cue.id].examples, strict=True)
        passed = [text for text, pair in tried if pair.where not in failed][:EXAMPLES]
        seen_in = None if passed else next(iter(cue.examples), None)
        kept.append(replace(cue, examples=passed, seen_in=seen_in))
    return kept
