"""Fetching the SemEval archives, checked against their digests."""

import re
import tarfile
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path, PurePosixPath

from relrules.errors import RelrulesError
from relrules.storage import cache_folder, replacing

SOURCE = (
    "https://raw.githubusercontent.com/davidsbatista/Annotated-Semantic-Relationships-Datasets/"
    "ad883cbbaf4e342326b444347cf7d035012a4f4e/datasets"
)
ARCHIVES = {
    "SemEval2010_task8_all_data.tar.gz": (
        "3f178254f03484075d13578812ad92e180f957fc4bc1295eb7749f740ba4fd64"
    ),
    "SemEval2007-Task4.tar.gz": "8e29352b80b401d427dae84dee16886280b3f68951b55732e23071416541cfd2",
}
# Only files with these names are written, so no path inside an archive is ever followed.
_FOLDERS = {
    r"(TRAIN_FILE|TEST_FILE|TEST_FILE_FULL|TEST_FILE_KEY)\.(TXT|txt)": "semeval2010",
    r"relation-\d-train\.txt": "semeval2007/train",
    r"relation-\d-test\.txt": "semeval2007/test",
    r"relation-\d-score\.txt": "semeval2007/key",
}


def download(
    folder: Path, source: str = SOURCE, archives: Mapping[str, str] = ARCHIVES
) -> list[Path]:
    """Unpack the data files under `folder`. One that is there already is left as it is."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    written = []
    for name, sha256 in archives.items():
        url = f"{source.rstrip('/')}/{name}"
        try:
            archive = pooch.retrieve(url, f"sha256:{sha256}", name, cache_folder() / "datasets")
        except (OSError, ValueError) as error:
            hint = f"fetch it by hand into {cache_folder() / 'datasets'}, or name a --mirror"
            raise RelrulesError(f"cannot download {url}: {error}", hint=hint) from None
        for member, content in _members(Path(archive).read_bytes()):
            for shape, place in _FOLDERS.items():
                if re.fullmatch(shape, member) and not (path := folder / place / member).exists():
                    with replacing(path) as scratch:
                        scratch.write_bytes(content)
                    written.append(path)
    return written


def _members(archive: bytes) -> Iterator[tuple[str, bytes]]:
    """Each file's own name and content, through archives inside the archive."""
    with tarfile.open(fileobj=BytesIO(archive)) as tar:
        for member in tar:
            name = PurePosixPath(member.name).name
            if member.isfile() and not name.startswith(".") and (file := tar.extractfile(member)):
                if name.endswith(".tar.gz"):
                    yield from _members(file.read())
                else:
                    yield name, file.read()
