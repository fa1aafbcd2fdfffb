import shutil
import threading
from urllib.parse import urlencode

import pytest

from relrules.workbench.server import address_of, listen, server_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, bench):
    """Each test also fails on a script's error, and on a request to any other server."""
    server, faults = server_of(bench), []
    with listen(0) as listener, browser.new_context() as context:
        address = address_of(listener)
        (thread := threading.Thread(target=server.run, args=([listener],), daemon=True)).start()
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda own: address in own.url or faults.append(own.url))
        page.on("response", lambda own: own.status >= 500 and faults.append(own.url))
        page.goto(address)
        expect(page.locator("#score")).to_contain_text("F1")
        yield page
        page.close()
        server.should_exit = True
        thread.join()
    assert not faults


def type_after(page, words, text):
    page.locator("textarea:visible").evaluate(
        """(area, words) => {
          area.focus();
          area.selectionStart = area.selectionEnd = area.value.indexOf(words) + words.length;
        }""",
        words,
    )
    page.keyboard.type(text)


def visit(page, view, **values):
    page.evaluate("hash => location.hash = hash", f"#{view}?{urlencode(values)}")
    expect(page.locator("nav [aria-current]")).to_have_text(view, ignore_case=True)
    expect(page.locator("[aria-busy]")).to_have_count(0)


def test_typing_shows_the_change_and_saving_keeps_the_comments(page, cue_file):
    before = cue_file.read_text()
    type_after(page, "[cause", ", trigger")
    expect(page.locator("#score .delta")).to_have_text("+14.29")
    expect(page.locator(".tabs")).to_have_text("Fixed3")
    expect(page.locator(".effect mark.e1")).to_have_text(["rumour", "rain", "spark"])
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator("#score .delta")).to_have_text("+14.29")
    page.keyboard.press("Control+s")
    expect(page.locator("#save")).to_have_text("Saved")
    expect(page.locator("#score .delta")).to_have_count(0)
    assert cue_file.read_text() == before.replace("[cause]", "[cause, trigger]")


def test_faults_and_failing_examples_show_in_place(page, cue_file):
    type_after(page, "@causing ", "[lema=x] ")
    expect(page.locator(".editor .wrong")).to_have_text("lema")
    expect(page.locator(".bubble")).to_contain_text("did you mean 'lemma'?")
    page.click("#save")
    page.get_by_role("button", name="Keep editing").click()
    assert "lema" not in cue_file.read_text()
    type_after(page, "[lem", "m")
    expect(page.locator(".problems li")).to_contain_text(["Line 10this example does not match"])
    page.get_by_role("link", name="Explain").click()
    expect(page.locator("main .note:visible")).to_contain_text("stopped at 'the'")


def test_class_names_are_completed(page):
    type_after(page, "hold the", " @causi")
    page.keyboard.press("Enter")
    expect(page.locator(".lines .current")).to_contain_text("hold the @causing arg2")


def test_a_file_that_changed_on_disk_is_not_overwritten(page, cue_file):
    type_after(page, "[cause", ", trigger")
    cue_file.write_text(theirs := cue_file.read_text() + "# theirs\n")
    page.click("#save")
    with page.expect_download() as download:
        page.get_by_role("button", name="then load theirs").click()
    assert "trigger" in download.value.path().read_text()
    expect(page.locator("textarea")).to_have_value(theirs)
    assert cue_file.read_text() == theirs


def test_from_the_matrix_to_a_sentence_its_tree_and_wordnet(page):
    visit(page, "errors")
    page.get_by_title("Holder answered as Holder").click()
    page.get_by_role("link", name="The jar holds the tea.").click()
    expect(page.locator(".arc.on-path text")).to_have_text(["nsubj", "dobj"])
    expect(page.locator(".decision")).to_contain_text("by holds")
    page.locator(".token.e1").click()
    expect(page.locator(".word-card")).to_contain_text("container.n.01")
    page.get_by_label("Why not").fill("causes")
    page.keyboard.press("Enter")
    expect(page.locator(".token.stopped .word")).to_have_text("holds")


def test_a_rule_opens_to_its_evidence_and_its_line(page):
    visit(page, "rules")
    page.get_by_label("Filter").fill("holder")
    page.locator(".rules summary").click()
    expect(page.get_by_label("Right").locator("mark.e1")).to_have_text(["jar"])
    page.get_by_role("link", name="Edit").click()
    expect(page.locator(".lines .current")).to_have_text("- id: holds")


def test_search_lists_matches_and_counts_fillers(page):
    visit(page, "search", pattern="e1 provoke the e2")
    expect(page.locator("main h2:visible")).to_contain_text("8 sentences")
    visit(page, "search", pattern="see the [lemma=$what]")
    expect(page.locator(".fillers tbody tr")).to_have_text(["car3", "dog3", "map3"])


def test_markup_stays_text_and_every_view_fits_a_phone(page):
    page.set_viewport_size({"width": 380, "height": 700})
    markup = "<img src=x onerror="
    views = {
        "patterns": {"id": "holds"},
        "errors": {},
        "search": {"pattern": "provoke"},
        "sentence": {"text": f"The storm caused the delay {markup}1>.", "why_not": f"{markup}1>"},
    }
    for view, values in views.items():
        visit(page, view, **values)
        expect(page.locator("main > :visible")).to_contain_text(markup)
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.querySelector('main').scrollWidth") <= 380


def test_a_suggestion_is_accepted_or_rejected(page, cue_file):
    visit(page, "mine")
    page.get_by_label("Source").select_option("errors")
    page.get_by_role("button", name="Propose cues").click()
    proposal = page.locator(".proposal", has_text="trigger")
    proposal.get_by_role("button", name="Reject").click()
    proposal.get_by_role("button", name="Undo").click()
    proposal.get_by_role("button", name="Accept").click()
    expect(page.locator("#score .delta")).to_have_text("+14.29")
    page.click("#save")
    expect(page.locator("#save")).to_have_text("Saved")
    saved = cue_file.with_name("reviewed.yaml").read_text()
    assert "trigger" in saved
    assert "# rejected" not in saved


@pytest.mark.filterwarnings("ignore:the evidence is thin")
def test_a_rejected_cue_is_not_mined_again(page):
    visit(page, "mine")
    page.get_by_label("Relation", exact=True).select_option("Cause")
    page.get_by_role("button", name="Propose cues").click()
    proposal = page.locator(".proposal", has_text="provoke").first
    pattern = proposal.locator(".conditions").inner_text()
    proposal.get_by_role("button", name="Reject").click()
    page.get_by_role("button", name="Propose cues").click()
    expect(page.locator(".proposal", has_text="led to").first).to_be_visible()
    assert pattern not in page.locator(".proposal .conditions").all_inner_texts()
