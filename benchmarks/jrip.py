"""Weka's JRip with its default options, the reference for `relrules.Ripper`."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse


def run_jrip(X_train: Any, y_train: Sequence[str], X_test: Any) -> tuple[list[str], int, float]:
    """The predictions, the number of rules, and the seconds Weka spent building the model.

    A cell above zero is a hit. The count leaves out JRip's closing default rule, and the
    time leaves out starting Java and reading the file.
    """
    classes, labels = np.unique(y_train, return_inverse=True)
    with tempfile.TemporaryDirectory() as folder:
        train, test, model = (Path(folder, name) for name in ("train.arff", "test.arff", "model"))
        _write_arff(train, X_train, [f"c{label}" for label in labels], len(classes))
        _write_arff(test, X_test, ["?"] * X_test.shape[0], len(classes))
        report = _jrip("-t", train, "-d", model, "-no-cv")
        answers = _jrip("-l", model, "-T", test, "-p", "0")
    n_rules = re.search(r"Number of Rules : (\d+)", report)
    seconds = re.search(r"Time taken to build model: ([\d.]+) seconds", report)
    predicted = re.findall(r"^ *\d+ +\S+ +\d+:c(\d+)", answers, re.MULTILINE)
    if not n_rules or not seconds or len(predicted) != X_test.shape[0]:
        raise RuntimeError(f"Weka's output is not as expected:\n{report}\n{answers}")
    return [str(classes[int(label)]) for label in predicted], int(n_rules[1]) - 1, float(seconds[1])


def _write_arff(path: Path, values: Any, labels: list[str], n_classes: int) -> None:
    # Weka truncates labels when it prints them, so classes go by number.
    hits = sparse.csr_array(values, copy=True) > 0
    hits.sort_indices()
    n_columns = hits.shape[1]
    with path.open("w", encoding="ascii") as arff:
        arff.write("@relation hits\n")
        arff.writelines(f"@attribute f{column} {{0,1}}\n" for column in range(n_columns))
        arff.write(f"@attribute class {{{','.join(f'c{i}' for i in range(n_classes))}}}\n@data\n")
        for columns, label in zip(np.split(hits.indices, hits.indptr[1:-1]), labels, strict=True):
            cells = "".join(f"{column} 1," for column in columns)
            arff.write(f"{{{cells}{n_columns} {label}}}\n")


def _jrip(*options: str | Path) -> str:
    jar = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
    command = ["java", "-cp", jar, "weka.classifiers.rules.JRip", *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    # Weka reports bad input on standard error and still exits with 0.
    if done.returncode or not done.stdout.strip():
        raise RuntimeError(f"JRip from {jar} failed (WEKA_JAR names the jar):\n{done.stderr}")
    return done.stdout
