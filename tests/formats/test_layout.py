"""What the parser is given of a text: its passages, and their cleaned copies."""

import pytest

from relrules.boundaries import PASSAGE_LIMIT, passages, sentence_starts
from relrules.corpus.cleaning import clean


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "marked",
    [
        "Notes from the yard\n|The crack was caused by frost.",
        "Storm damage in the northern depot last week\n|The roof fell.",
        "Flood report\n|Rain fell.",
        "Annual Safety Report of the Depot\n|Smoke came from the kiln.",
        "RESULTS AND DISCUSSION\n|Smoke came from the kiln.",
        "The kiln cooled over the weekend, as was planned.\nNext steps\n|Masons will reline it.",
        "# What the storm did to the\n|roof",
        "Damage\n|======\n|frost did it",
        "We found:\n|- a crack in the wall\n|- a leak in\n  the roof\n|2) mould",
        "The flooding\nwas caused by a blocked\ndrain.",
        "The outage was caused by\nHurricane Ida.",
        "Engineers blamed the old\nThames barrier.",
        "Dr Maria Ito of the Northern Railway\nBoard said that the depot would stay\nshut.",
        "The lack of vitamin\nA causes blindness.",
        "The report on the outage was signed by Chief Engineer\nMaria Ito and sent to the depot.",
        "The pump, which had been running without a pause since\n1990. It failed.",
        "THE OUTAGE WAS CAUSED BY A FALLEN\nBRANCH NEAR THE DEPOT.",
        "The valve that was fitted to the boiler last winter\n- a cheap one - burst.",
    ],
)
def test_headings_stand_apart_and_wrapped_lines_do_not(marked, line_end):
    parts = marked.replace("\n", line_end).split("|")
    text = "".join(parts)
    assert [text[start:end].strip() for start, end in passages(text)] == list(map(str.strip, parts))


def test_a_long_paragraph_is_cut_after_a_sentence():
    text = "Fog caused long delays. " * 1000
    parts = [text[start:end] for start, end in passages(text)]
    assert "".join(parts) == text
    assert all(len(part) <= PASSAGE_LIMIT and part.endswith(". ") for part in parts)


def test_sentence_starts():
    marked = '|J. Ito saw Mt. Fuji, e.g. at dawn. |"It rose." |Did it? |Yes (at 3.5 km). so be it'
    text = marked.replace("|", "")
    starts = [len(marked[:n].replace("|", "")) for n, mark in enumerate(marked) if mark == "|"]
    assert sentence_starts(text) == starts


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("lithium-\r\n  induced tremor", "lithium-induced tremor"),
        ("pre-\nand post-war tremor", "pre- and post-war tremor"),
        ("a -LRB- `` mild '' -rrb- tremor", 'a ( " mild " ) tremor'),
        ("a <e1>mild</e1> \x1b[1;31mtremor\x1b[0m", "a mild tremor"),
    ],
)
def test_cleaning_keeps_the_way_back(text, cleaned):
    copy = clean(text)
    assert copy.text == cleaned
    assert text[copy.starts[-6] : copy.ends[-1]] == "tremor"
