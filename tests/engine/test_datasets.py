import hashlib
import tarfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from io import BytesIO
from threading import Thread

import pytest

from relrules import RelrulesError
from relrules.datasets import download


def archive(files, mode="w:gz"):
    with tarfile.open(fileobj=(buffer := BytesIO()), mode=mode) as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, BytesIO(content))
    return buffer.getvalue()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("RELRULES_CACHE", str(tmp_path / "cache"))
    inner = archive({"train/relation-1-train.txt": b"2007"})
    contents = {
        "a.tar.gz": archive({"../deep/TRAIN_FILE.TXT": b"2010", "scorer.pl": b""}),
        "b.tar.gz": archive({"train.tar.gz": inner}, "w"),
    }
    (served := tmp_path / "served").mkdir()
    for name, content in contents.items():
        (served / name).write_bytes(content)
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)
    ) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        digests = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
        yield f"http://127.0.0.1:{server.server_port}", digests
        server.shutdown()


def test_data_files_are_unpacked_by_name_through_nested_archives(mirror, tmp_path):
    written = download(data := tmp_path / "data", *mirror)
    assert {path.relative_to(data).as_posix(): path.read_bytes() for path in written} == {
        "semeval2010/TRAIN_FILE.TXT": b"2010",
        "semeval2007/train/relation-1-train.txt": b"2007",
    }
    assert download(data, *mirror) == []


@pytest.mark.parametrize("name", ["a.tar.gz", "missing.tar.gz"])
def test_a_changed_or_missing_archive_is_refused(mirror, tmp_path, name):
    with pytest.raises(RelrulesError, match="cannot download"):
        download(tmp_path / "data", mirror[0], {name: "0" * 64})
    assert not (tmp_path / "data").exists()
