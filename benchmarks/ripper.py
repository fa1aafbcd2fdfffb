"""`relrules.Ripper` against Weka's JRip: python benchmarks/ripper.py DATA

Both learn the 19 SemEval-2010 labels from one matrix, the 8,000 training pairs by their 2,000
commonest hits, and are scored on the test pairs. JRip takes several minutes.
"""

from pathlib import Path

from jrip import run_jrip
from timing import main, on_cores, row, timed

import relrules
from relrules.evaluation.scores import score

COLUMNS = 2_000


def run(data: Path) -> list[dict]:
    train, test = (
        relrules.read_pairs(data / "semeval2010" / name)
        for name in ("TRAIN_FILE.TXT", "TEST_FILE_FULL.TXT")
    )
    labels, key = ([pair.label for pair in pairs] for pairs in (train, test))
    hits = relrules.PatternHits().fit(train)
    seen, unseen = hits.transform(train), hits.transform(test)
    commonest = (-seen.getnnz(axis=0)).argsort(kind="stable")[:COLUMNS]
    seen, unseen = seen[:, commonest], unseen[:, commonest]

    relrules.Ripper(random_state=0).fit(seen[:200], labels[:200])  # as Java's start, not timed
    ripper = relrules.Ripper(random_state=0)
    ours_s = timed(ripper.fit, seen, labels)
    with on_cores(1):
        theirs, their_rules, peer_s = run_jrip(seen, labels, unseen)
    ours_f1, peer_f1 = (
        100 * score(key, [*answers], "Other").macro.f1
        for answers in (ripper.predict(unseen), theirs)
    )
    work = f"Ripper.fit (F1 {ours_f1:.1f}, {len(ripper.rules_)} rules)"
    return [row(work, f"Weka JRip (F1 {peer_f1:.1f}, {their_rules} rules)", ours_s, peer_s)]


if __name__ == "__main__":
    main(run)
