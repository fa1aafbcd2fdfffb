import io
import zipfile

import pytest

from relrules.errors import RelrulesError, RelrulesWarning
from relrules.formats.reading import ReadOptions, read_documents, read_pairs
from relrules.records import TAG
from tests.formats.reading_helpers import facts, read_with_faults, workbook

A, B = "The lid of the jar broke.", "Thick fog caused long delays."
MA, MB = (
    "The <e1>lid</e1> of the <e2>jar</e2> broke.",
    "Thick <e1>fog</e1> caused long <e2>delays</e2>.",
)
LA, LB = "Part(e1,e2)", "Cause(e1,e2)"
FACTS = [("lid", "jar", LA), ("fog", "delays", LB)]

SHAPES = {
    "marked": ["ID|Sentence|Label", f"1|{MA}|{LA}", f"2|{MB}|{LB}"],
    "label-first": ["RELATION |text", f"{LA}|{MA}", f"{LB}|{MB}"],
    "unknown-header": ["Nr|Satz|Klasse", f"1|{MA}|{LA}", f"2|{MB}|{LB}"],
    "no-header": [f"1|{MA}|{LA}", f"2|{MB}|{LB}"],
    "no-header-or-id": [f"{LA}|{MA}", f"{LB}|{MB}"],
    "plain-and-marked": ["text|tagged|label", f"{A}|{MA}|{LA}", f"{B}|{MB}|{LB}"],
    "strings": ["sentence|Entity 1|Entity 2|label", f"{A}|lid|jar|Part", f"{B}|FOG|delays|Cause"],
    "strings-own-names": ["text|x|y|label", f"{A}|lid|jar|Part", f"{B}|fog|delays|Cause"],
    "strings-no-header": [f"a1|{A}|lid|jar|Part", f"a2|{B}|fog|delays|Cause"],
    "offsets": [
        "text|e1_start|e1_end|e2_start|e2_end|label",
        f"{A}|4|7|15|18|{LA}",
        f"{B}|6.0|9|2.2E+01|28|{LB}",
    ],
    "offsets-no-header": [f"1|{A}|4|7|15|18|{LA}", f"2|{B}|6|9|22|28|{LB}"],
    "ranges": ["text|e1|e2|label", f"{A}|4-7|15-18|{LA}", f"{B}|6:9|[22, 28]|{LB}"],
    "strings-and-starts": [
        "text|head|head_start|tail|tail_start|label",
        f"{A}|lid|4|jar|15|Part",
        f"{B}|fog|6|delays|22|Cause",
    ],
    "data-frame": ["|text|label", f"0|{MA}|{LA}", f"1|{MB}|{LB}"],
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("above", ["", "Second batch\n\n"])
def test_every_shape_with_every_separator(saved, shape, separator, above):
    def quoted(cell):
        return f'"{cell}"' if separator[0] in cell else cell

    rows = [separator.join(map(quoted, row.split("|"))) for row in SHAPES[shape]]
    assert facts(read_pairs(saved(above + "\n".join(rows)))) == FACTS


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_in_a_workbook(saved, shape):
    rows = [[int(c) if c.isdigit() else c for c in row.split("|")] for row in SHAPES[shape]]
    assert facts(read_pairs(saved(workbook(pairs=[["Second batch"], [], *rows])))) == FACTS


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"text,label\n{MA},{LA}\n{MB},{LB}\n", id="comma-in-label-unquoted"),
        pytest.param(f"text;label;note\n{MA};{LA};\n;;seen\n{MB};{LB};", id="stray-remark"),
        pytest.param(f"sep=;\ntext;label;\n{MA};{LA};\n;;\n{MB};{LB};\n", id="excel"),
        pytest.param(f"text;label\n{MA};{LA}\n\ufefftext;label\n{MB};{LB}", id="two-files-joined"),
        pytest.param(
            f"| text | label |\n|---|---|\n| {MA} | {LA} |\n| {MB} | {LB} |", id="markdown"
        ),
        pytest.param(f"Text;Answer\nsentence;label\n{MA};{LA}\n{MB};{LB}", id="two-row-header"),
    ],
)
def test_tables_as_people_type_them(saved, text):
    assert facts(read_pairs(saved(text))) == FACTS


@pytest.mark.parametrize(
    "sentences",
    [
        ['"Ouch," said the <e1>lid</e1> to the <e2>jar</e2>.', MB],
        ['"The <e1>lid</e1> hit the <e2>jar</e2>.', '<e1>Fog</e1> caused <e2>delays</e2>."'],
        ['"The <e1>lid</e1> hit the <e2>jar</e2>.', MB],
    ],
)
def test_quotes_are_text_in_a_tab_file_that_does_not_quote(saved, sentences):
    rows = "".join(f"Other\t{sentence}\n" for sentence in sentences)
    texts = [pair.text for pair in read_pairs(saved(f"label\ttext\n{rows}"))]
    assert texts == [TAG.sub("", sentence) for sentence in sentences]


def test_inner_quotes_that_were_not_doubled(saved):
    (pair,) = read_pairs(saved('text,label\n"A <e1>lid</e1>, or "cap", hid <e2>jam</e2>.",Other'))
    assert pair.text == 'A lid, or "cap", hid jam.'


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (f"{A};lid;;pot;", "e2, 'pot', is not in the sentence"),
        (f"{A};li;;jar;", "e1, 'li', is not in the sentence"),
        (f"{A};;;jar;", "e1 is empty"),
        (f"{A};lid;5;jar;", "the span 5-8 of e1 holds 'id ', not 'lid'"),
        (f"{A};lid;40;jar;", "the span 40-43 of e1 lies outside the text"),
        (f"{A};lid;four;jar;", "the start of e1 is 'four', which is not a whole number"),
        (f"{A};the jar;;jar;", "e1 and e2 overlap"),
        ("A jar, a lid, a jar;lid;;jar;", "e2, 'jar', stands 2 times in the sentence"),
        (f"{A};lid;;jar;;more", "this row has 6 cells, and the table has 5 columns"),
        (";lid;;jar;", "this row has no sentence"),
    ],
)
def test_a_bad_row_names_its_line_and_cause(saved, row, message):
    good = f'"{A}\n";lid;;jar;'
    pairs, faults = read_with_faults(saved(f"text;e1;e1_start;e2;e2_start\n{good}\n{row}\n{good}"))
    assert len(pairs) == 2
    assert faults == [(4, message)]


@pytest.mark.parametrize(
    ("header", "row", "hint"),
    [
        ("e1;e1_start;e1_end;e2", "lid;4;6;jar", "add 1 to every end"),
        ("e1;e1_start;e1_end;e2", "lid;5;7;jar", "count from 1"),
        ("e1_start;e1_end;e2_start;e2_end", "4;6;15;17", "add 1 to it"),
        ("e1_start;e1_end;e2_start;e2_end", "5;8;16;19", "count characters from 0"),
    ],
)
def test_other_ways_to_count_are_named(saved, header, row, hint):
    with pytest.raises(RelrulesError, match=hint):
        read_pairs(saved(f"text;{header}\n{A};{row}"))


@pytest.mark.parametrize(
    ("row", "spans"),
    [
        ("A tree house in a tree;tree house;tree", ((2, 12), (18, 22))),
        ("A box in a box;box;box", ((2, 5), (11, 14))),
        ("The jar has a lid;lid;jar", ((14, 17), (4, 7))),
        ("Ann’s\u00a0cafe\u0301 has a door;Ann's café;door", ((0, 11), (18, 22))),
    ],
)
def test_arguments_are_found_from_their_words(saved, row, spans):
    (pair,) = read_pairs(saved(f"text;e1;e2\n{row}"))
    assert (pair.e1, pair.e2) == spans


def test_columns_can_be_mapped_by_name_or_number(saved):
    path = saved(f"Note;Whole;Piece;Kind;Paper\n{A};jar;lid;Part;p9\n", "pairs.csv")
    columns = {"text": "note", "e1": "Piece", "e2": "2", "label": "KIND", "group": "Paper"}
    (pair,) = read_pairs(path, options=ReadOptions(columns=columns))
    assert (*facts([pair])[0], pair.group) == (*FACTS[0], "p9")
    with pytest.raises(RelrulesError, match=r"no column 'Peice'[\s\S]*did you mean 'Piece'"):
        read_pairs(path, options=ReadOptions(columns=columns | {"e1": "Peice"}))
    with pytest.raises(RelrulesError, match="did you mean 'sentence'"):
        ReadOptions(columns={"sentense": "Note"})


def test_too_many_columns(saved):
    with pytest.raises(RelrulesError, match="20,001 columns, over 16,384"):
        read_pairs(saved("text" + ",a" * 20_000 + f"\n{MA}"))


def test_a_table_with_no_arguments_is_refused_once(saved):
    with pytest.raises(RelrulesError, match="--column e1=NAME"):
        read_pairs(saved(f"id,text\n1,{A}\n2,{B}\n"))


@pytest.mark.parametrize("name", ["notes.csv", "notes.txt"])
def test_documents_keep_their_cells_and_pass_other_columns_through(saved, name):
    path = saved(f'ID,Text,Year\nx," {A}\r\n{B}",1999\ny,,2000\n', name)
    found = [(d.id, d.text, d.extra) for d in read_documents(path)]
    assert found == [("x", f" {A}\r\n{B}", {"Year": "1999"}), ("y", "", {"Year": "2000"})]


def test_the_text_column_is_told_by_its_cells_unless_two_could_be(saved):
    assert [d.text for d in read_documents(saved(f"no,report\n1,{A}\n2,{B}", "a.csv"))] == [A, B]
    assert [d.text for d in read_documents(saved(f"{A}\nFog, too.", "a.csv"))] == [A, "Fog, too."]
    with pytest.raises(RelrulesError, match="--column text=NAME"):
        list(read_documents(saved(f"title,report\n{A},{B}\n", "a.csv")))


@pytest.mark.parametrize(
    "prose",
    [
        "Images, text, and sound\nare bought, sold, and kept.\n",
        "Text\n\nFog caused delays.\nRain caused floods.\n",
        "Abstract\nFog caused delays.\n\tRain caused\tfloods.\n",
        "[1] Fog caused delays.\n",
        "{braces} are prose too.\n",
        "Mark nouns with <e1> and <e2>.\n",
    ],
)
def test_prose_is_not_taken_for_a_table_or_anything_else(saved, prose):
    assert [document.text for document in read_documents(saved(prose))] == [prose]


def test_every_sheet_with_a_table_is_read(saved):
    data = workbook(about=[["Made in May"]], a=[["text"], [MA]], b=[["text"], ["No marks"], [MB]])
    errors = []
    with pytest.warns(RelrulesWarning, match="about"):
        pairs = read_pairs(saved(data, "book.xlsx"), errors.append)
    assert [pair.id for pair in pairs] == ["a:1", "b:2"]
    assert str(errors[0].where).endswith("book.xlsx[b]:2")


def _with_sheet(change):
    source = zipfile.ZipFile(io.BytesIO(workbook(a=[["text"], [MA]])))
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, change(part) if name.endswith("sheet1.xml") else part)
    return data.getvalue()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda part: part + b" " * 20_000_000, "unpacks to 20 MB"),
        (lambda part: b'<!DOCTYPE x [<!ENTITY a "aa">]>' + part, "cannot read the workbook"),
        (lambda part: part[:-40], "cannot read the workbook"),
        (lambda part: part.replace(b'row r="2"', b'row r="4000000000"'), "over 1,048,576 rows"),
    ],
)
def test_hostile_and_damaged_workbooks_are_refused(saved, change, message):
    with pytest.raises(RelrulesError, match=message):
        read_pairs(saved(_with_sheet(change)))
