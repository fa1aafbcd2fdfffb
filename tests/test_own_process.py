import subprocess
import sys

SCRIPT = """
import sys
from relrules.own_process import tune
tune()
import spacy
assert "spacy.cli" not in sys.modules
assert spacy.info(silent=True)["spacy_version"] == spacy.__version__
import spacy.cli.download
"""


def test_spacys_commands_are_imported_only_when_asked_for():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
