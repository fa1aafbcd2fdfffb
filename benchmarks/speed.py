"""Every timing beside its peer, in about half an hour: python benchmarks/speed.py [DATA]"""

import sys
from pathlib import Path

import indexing
import interfaces
import matching
import ripper
from timing import DATA, print_rows

if __name__ == "__main__":
    data = Path(sys.argv[1]) if sys.argv[1:] else DATA
    print("| Work | Ours | Peer | Theirs | Ratio |\n|---|---|---|---|---|")
    print_rows(matching.run(data / "corpus"))
    print_rows(ripper.run(data))
    print_rows(indexing.run(data / "corpus"))
    print_rows(interfaces.run(data))
