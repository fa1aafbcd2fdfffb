import signal
import subprocess
import sys

import httpx2
import pytest
from fastapi.testclient import TestClient

import relrules
from relrules import Document, Relation, RelrulesError
from relrules.authoring.dataset import Dataset
from relrules.workbench.app import create_app
from relrules.workbench.bench import Bench
from relrules.workbench.guards import BODY_LIMIT
from relrules.workbench.project import Project
from relrules.workbench.server import listen

NAME = "patterns/cues.yaml"
MARKED = "The <e1>storm</e1> caused the <e2>delay</e2>."


def client_of(bench):
    return TestClient(create_app(bench), base_url="http://127.0.0.1:8765")


@pytest.fixture
def client(bench):
    return client_of(bench)


def opened(client, name=NAME):
    return next(file for file in client.get("/api/project").json()["files"] if file["name"] == name)


def test_an_edit_is_scored_as_evaluate_scores_it_once_saved(client, bench, cue_file):
    draft = cue_file.read_text().replace("[cause]", "[cause, trigger]")
    asked = {"drafts": {NAME: draft}, "file": NAME, "line": 7}
    answer = client.post("/api/preview", json=asked).json()
    assert (answer["score"]["fixed"]["count"], answer["score"]["broken"]["count"]) == (3, 0)
    assert (answer["entry"]["id"], answer["entry"]["figures"]["hits"]) == ("causes", 5)
    case = answer["score"]["fixed"]["cases"][1]
    assert [case["text"][start:end] for start, end in case["fired"]] == ["triggered", "the"]
    assert "trigger" not in cue_file.read_text()
    cue_file.write_text(draft)
    evaluation = relrules.evaluate(bench.data.pairs, relrules.load(patterns=cue_file.parent))
    assert answer["score"]["after"]["f1"] == evaluation.scores.macro.f1


def test_a_project_with_a_fault_opens_so_that_it_can_be_mended(client, bench, cue_file):
    sound = cue_file.read_text()
    cue_file.write_text(sound.replace("hold the", "[lema=hold] the"))
    bench.warm_up()
    where = client.post("/api/preview", json={}).json()["fault"]["where"]
    assert (where["file"], where["line"], where["column"]) == (NAME, 13, 19)
    assert "score" in client.post("/api/preview", json={"drafts": {NAME: sound}}).json()


def test_the_rules_of_a_model_can_be_edited_and_retraining_is_noticed(bench, cue_file):
    folder, pairs = cue_file.parents[2] / "model", bench.data.pairs
    relrules.train(pairs[:8], folder, patterns=cue_file.parent, for_extraction=False)
    client = client_of(Bench(Project(folder, None), bench.data))
    rule = "rules: [{id: mine, if: ['e1 notice the e2'], then: 'Cause(e1,e2)'}]"
    answer = client.post("/api/preview", json={"drafts": {"rules/learned.yaml": rule}}).json()
    assert [case["decided_by"] for case in answer["score"]["broken"]["cases"]] == ["mine"]
    assert "text of 8 of these 9" in answer["notes"][0]
    relrules.train(pairs[1:8], folder, patterns=cue_file.parent, for_extraction=False)
    assert "text of 7 of these 9" in client.post("/api/preview", json={}).json()["notes"][0]


def test_the_matrix_has_a_column_for_the_wrong_direction(client):
    cells = client.post("/api/confusion", json={}).json()["cells"]
    assert {("Holder", None, 1), ("Holder", "Holder", 1), ("Cause", "Other", 3)} < {
        *map(tuple, cells)
    }
    (case,) = client.post("/api/cell", json={"key": "Holder", "answer": None}).json()["cases"]
    assert case["text"] == "The peg holds the coat."


def test_annotated_documents_are_scored_too(cue_file):
    text = "It was May. The rain triggered the flood. Damp means rot."
    relations = [Relation("Cause", (16, 20), (35, 40)), Relation("Cause", (42, 46), (47, 52))]
    data = Dataset([Document("memo", text, relations=relations)])
    client = client_of(Bench(Project(None, cue_file), data))
    drafts = {NAME: cue_file.read_text().replace("[cause]", "[trigger]")}
    score = client.post("/api/preview", json={"drafts": drafts}).json()["score"]
    (case,) = score["fixed"]["cases"]
    assert case["text"][slice(*case["fired"][0])] == "triggered"
    missed = client.post("/api/cell", json={"key": "Cause", "answer": "Other"}).json()
    assert len(missed["cases"]) == 2


def test_without_a_corpus_the_data_is_searched(client, bench):
    bench.corpus = None
    assert client.post("/api/search", json={"pattern": "e1 trigger the e2"}).json()["count"] == 3
    found = client.post("/api/search", json={"pattern": MARKED}).json()
    assert (found["pattern"], found["count"]) == ("e1 <nsubj cause >dobj e2", 2)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_saving_changes_only_what_was_edited(client, cue_file, ending):
    cue_file.write_bytes(before := cue_file.read_bytes().replace(b"\n", ending))
    file = opened(client)
    saved = client.post("/api/save", json=file | {"text": file["text"].replace("hold ", "keep ")})
    assert cue_file.read_bytes() == before.replace(b"hold ", b"keep ")
    assert saved.json()["version"] == opened(client)["version"]


@pytest.mark.parametrize("is_new", [False, True])
def test_saving_never_overwrites_what_it_has_not_seen(client, cue_file, is_new):
    file = opened(client) | ({"version": None} if is_new else {})
    cue_file.write_text("# someone else's work\n")
    assert client.post("/api/save", json=file).status_code == 409
    assert cue_file.read_text() == "# someone else's work\n"


@pytest.mark.parametrize(
    "name",
    [
        *("../outside.yaml", "patterns/../../outside.yaml", "patterns/..\\..\\outside.yaml"),
        *("{outside}", "patterns/{outside}", "patterns/link.yaml", "patterns/linked/outside.yaml"),
        *("patterns/run.py", "rules/model.json", "patterns/.hidden.yaml"),
    ],
)
def test_no_file_outside_the_project_is_read_or_written(client, cue_file, tmp_path, name):
    (outside := tmp_path / "outside.yaml").write_text("# private\n")
    (cue_file.parent / "link.yaml").symlink_to(outside)
    (cue_file.parent / "linked").symlink_to(tmp_path)
    name, before = name.format(outside=outside), sorted(tmp_path.rglob("*"))
    saving = client.post("/api/save", json={"name": name, "text": "", "version": None})
    assert "not a file of this project" in saving.json()["error"]["message"]
    assert "fault" in client.post("/api/preview", json={"drafts": {name: ""}}).json()
    assert "private" not in client.get("/api/project").text
    assert (sorted(tmp_path.rglob("*")), outside.read_text()) == (before, "# private\n")


def test_the_shipped_files_are_never_written(client):
    inherited = opened(client, "patterns/builtin/grammar.yaml")
    assert client.post("/api/save", json=inherited).status_code == 400
    shipped = client_of(Bench(Project(None, None)))
    refusal = shipped.post("/api/save", json=opened(shipped, inherited["name"]))
    assert "read-only" in refusal.json()["error"]["message"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:9000", "origin": "http://localhost:9000"}, 200),
        ({"host": "other.invalid"}, 400),
        ({"host": "localhost.other.invalid:8765"}, 400),
        ({"origin": "http://other.invalid"}, 403),
        ({"origin": "http://127.0.0.1:9000"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/extract", json=[], headers=headers).status_code == status


@pytest.mark.parametrize("route", ["/extract", "/api/save"])
def test_a_large_request_is_refused_with_or_without_a_stated_length(client, route):
    body, headers = b" " * (BODY_LIMIT + 1), {"content-type": "application/json"}
    for content in (body, iter([body])):
        assert client.post(route, content=content, headers=headers).status_code == 413


def test_extract_and_classify_answer_as_the_library_does(client, cue_file):
    model, text = relrules.load(patterns=cue_file.parent), "The storm caused the delay."
    expected = {"results": [result.to_dict() for result in model.extract(text)]}
    assert expected["results"]
    for body in (
        {"text": text},
        [text],
        {"texts": [text], "only": "rules"},
        [{"id": 1, "text": text}],
    ):
        assert client.post("/extract", json=body).json() == expected
    expected = {"results": [result.to_dict() for result in model.classify(MARKED)]}
    for body in ({"sentence": MARKED}, [MARKED], {"text": text, "e1": [4, 9], "e2": "delay"}):
        assert client.post("/classify", json=body).json() == expected


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("/extract", b"The storm", "not JSON"),
        ("/extract", b"[" * 100_000, "not JSON"),
        ("/extract", b"[3]", "no text or object"),
        ("/extract", b'{"txet": "a"}', 'no "text"'),
        ("/extract?min_confidence=7", b'["a"]', "min_confidence"),
        ("/classify", b'["no tags"]', "no <e1> is marked"),
        ("/api/hits", b"{}", "required"),
        ("/api/search", b'{"pattern": "[lema=a]"}', "lema"),
    ],
    ids=range(8),
)
def test_bad_requests_are_told_why(client, route, body, message):
    answer = client.post(route, content=body, headers={"content-type": "application/json"})
    assert answer.status_code == 400
    assert message in answer.json()["error"]["message"]


def test_it_listens_on_loopback_and_names_a_busy_port():
    with listen(0) as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(RelrulesError, match="in use"):
            listen(port)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
def test_the_command_serves_until_ctrl_c(cue_file):
    command = [sys.executable, "-m", "relrules", "serve", str(cue_file.parents[1]), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(word for word in process.stderr.readline().split() if "://" in word)
            answer = httpx2.get(f"{address}api/project", timeout=60, trust_env=False)
            assert answer.json()["title"] == "project"
            process.send_signal(signal.SIGINT)
            assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()
