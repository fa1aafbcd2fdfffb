"""How long the workbench takes to show the effect of an edit, from request to decoded answer.

python benchmarks/workbench.py ../shared/data/semeval2010/TRAIN_FILE.TXT
"""

import sys
import time
from statistics import median

from fastapi.testclient import TestClient

from relrules.authoring.dataset import Dataset
from relrules.workbench.app import create_app
from relrules.workbench.bench import Bench
from relrules.workbench.project import Project

FILE = "patterns/cause-effect.yaml"
VERBS = "make force drive prompt start produce create yield bring generate raise spur".split()  # noqa: SIM905
NEW_CUE = """
  - id: timed
    match: 'arg1 @subject-of {} @to-object arg2'
    relation: Cause-Effect
"""
EDITS = {
    "a cue": lambda text, verb: text + NEW_CUE.format(verb),
    "a class that cues and rules use": lambda text, verb: text.replace(
        "[cause,", f"[cause, {verb},", 1
    ),
}


def main(data: str) -> None:
    bench = Bench(Project(None, None), Dataset(data))
    start = time.perf_counter()
    bench.warm_up()
    print(f"{len(bench.data):,} examples ready in {time.perf_counter() - start:.1f} s")
    text = next(file.text for file in bench.project.files() if file.name == FILE)
    with TestClient(create_app(bench), base_url="http://localhost") as client:
        for name, edit in EDITS.items():
            walls, cpus = [], []
            for verb in VERBS:
                draft = edit(text, verb)
                assert draft != text
                asked = {"drafts": {FILE: draft}, "file": FILE, "line": draft.count("\n")}
                wall, cpu = time.perf_counter(), time.process_time()
                answer = client.post("/api/preview", json=asked).json()
                walls.append(1000 * (time.perf_counter() - wall))
                cpus.append(1000 * (time.process_time() - cpu))
                assert "score" in answer, answer
            print(
                f"editing {name}: median {median(walls):.0f} ms, slowest {max(walls):.0f} ms, "
                f"median CPU time {median(cpus):.0f} ms"
            )


if __name__ == "__main__":
    main(sys.argv[1])
