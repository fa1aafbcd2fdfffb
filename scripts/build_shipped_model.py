"""Rebuild rules/ from patterns/: python scripts/build_shipped_model.py DATA

DATA holds semeval2010/TRAIN_FILE.TXT, and in corpus/ the texts that data/README.md names.
"""

import gzip
import json
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import relrules
from relrules.cli.console import progress_bars

ROOT = Path(__file__).parents[1]


def labelled_text(data: Path, name: str) -> list[relrules.Document]:
    @cache
    def text_of(corpus: str) -> str:
        return gzip.decompress((data / "corpus" / f"{corpus}.txt.gz").read_bytes()).decode()

    lines = (ROOT / "data" / f"{name}-sentences.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        relrules.Document(
            f"{corpus}:{start}",
            text_of(corpus)[start:end],
            # Sentences that stand near each other share a subject, and so a fold.
            group=f"{corpus}:{start // 20_000}",
            relations=[
                relrules.Relation(name, (a, b), (c, d), *marks) for name, a, b, c, d, *marks in rows
            ],
        )
        for corpus, start, end, rows in map(json.loads, lines)
    ]


if __name__ == "__main__":
    data = Path(sys.argv[1])
    # Training into rules/ itself would keep the rules that are there.
    with TemporaryDirectory() as folder, progress_bars() as progress:
        model = relrules.train(
            data / "semeval2010" / "TRAIN_FILE.TXT",
            folder,
            running_text=[*labelled_text(data, "random"), *labelled_text(data, "selected")],
            rules_name="semeval2010",
            progress=progress,
        )
        shutil.copytree(Path(folder) / "rules", ROOT / "rules", dirs_exist_ok=True)
    print(f"{len(model.rule_list.rules)} rules; held out:", model.manifest.held_out)
