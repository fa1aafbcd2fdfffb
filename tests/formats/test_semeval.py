import pytest

from relrules.errors import RelrulesError
from relrules.formats.reading import read_documents, read_pairs
from relrules.formats.semeval import read_answers
from tests.formats.reading_helpers import facts, read_with_faults

LID = "The <e1>lid</e1> of the <e2>jar</e2>, sadly, broke."
FACT = ("lid", "jar", "Part-Whole(e1,e2)")


@pytest.mark.parametrize(
    "record",
    [
        pytest.param(f'7\t"{LID}"\nPart-Whole(e1,e2)\nComment: none\n\n', id="as-released"),
        pytest.param(f'7 "{LID}"\nPart-Whole(e1,e2)\n', id="space-for-tab"),
        pytest.param(f"7\t“{LID}”\nPart-Whole (E1, E2)\n", id="curly-quotes"),
        pytest.param(f"7\t{LID}\nPart-Whole(e1,e2)\n", id="no-quotes"),
        pytest.param(f"{LID}\nPart-Whole(e1,e2)\n", id="no-id"),
        pytest.param(f'7\t"{LID}"\rPart-Whole(e1,e2)\r', id="old-mac"),
        pytest.param(f'7\t"{LID}"\0\nPart-Whole(e1,e2)\u200b\n', id="invisible-characters"),
        pytest.param(f'7\t"{LID}"\nPart-Whole(e1,e2)\nComment: long\nand wrapped\n', id="comment"),
        pytest.param(
            '7\t"The <e1>lid</e1> of\nthe <e2>jar</e2>, sadly,\nbroke."\nPart-Whole(e1,e2)\n',
            id="hard-wrapped",
        ),
    ],
)
@pytest.mark.parametrize("above", ["", "Second batch, checked\n\n"])
def test_records_as_people_save_them(saved, record, above):
    pairs = read_pairs(saved(above + record * 2))
    assert facts(pairs) == [FACT, FACT]
    assert pairs[0].text == "The lid of the jar, sadly, broke."


@pytest.mark.parametrize(
    "ending", [", sadly, broke.", " cost 1,000 euros.", ' said "ouch," then broke.', "; it broke."]
)
@pytest.mark.parametrize("name", ["pairs.txt", "pairs.csv"])
def test_bare_sentences_are_not_split_at_their_punctuation(saved, ending, name):
    pairs = read_pairs(saved(f"The <e1>lid</e1> of the <e2>jar</e2>{ending}\n" * 2, name))
    assert [(p.text, p.label) for p in pairs] == [(f"The lid of the jar{ending}", None)] * 2


def test_a_quote_that_is_never_closed_swallows_nothing(saved):
    pairs = read_pairs(saved(f'1\t"{LID}\nOther\n2\t"{LID}"\nOther\n'))
    assert [(pair.id, pair.label) for pair in pairs] == [("1", "Other"), ("2", "Other")]


def test_missing_labels_are_told_once_for_a_file_and_else_by_row(saved):
    with pytest.raises(RelrulesError, match="no pair in the file has a label"):
        read_pairs(saved(f'1\t"{LID}"\n2\t"{LID}"\n'), labelled=True)
    errors = []
    pairs = read_pairs(saved(f'1\t"{LID}"\n2\t"{LID}"\nOther\n'), errors.append, labelled=True)
    assert [pair.id for pair in pairs] == ["2"]
    assert [(e.where.line, e.message) for e in errors] == [(1, "this pair has no label")]


def test_documents_from_marked_sentences_have_no_marks(saved):
    (document,) = read_documents(saved(f'7\t"{LID}"\nOther\n'))
    assert (document.id, document.text) == ("7", "The lid of the jar, sadly, broke.")


@pytest.mark.parametrize(
    ("senses", "answer", "expected"),
    [
        ('"lid%1:06:00::", WordNet(e2) = "jar%1:06:00::",', "true", ("lid.n.02", "jar.n.01")),
        ('"lid%1:08:00::" WordNet(e2) = "jar%1:06:00::,', "false", ("eyelid.n.01", "jar.n.01")),
        ('"?" , WordNet(e2) = "jar%1:06:00:",', "?", (None, "jar.n.01")),
        ('"lid%1:06:77::",\nWordNet(e2) = "n3",', "TRUE", (None, None)),
    ],
)
def test_semeval_2007(saved, senses, answer, expected):
    line = f'WordNet(e1) = {senses} Part-Whole(e1, e2) = "{answer}", Query = "* of the jar"'
    (pair,) = read_pairs(saved(f'001 "{LID}"\n{line}\nComment: "the lid" -> "lid"\n'))
    assert (pair.id, pair.query, pair.senses) == ("001", "Part-Whole(e1,e2)", expected)
    assert pair.label == (None if answer == "?" else answer.lower())


def test_semeval_2007_with_an_unknown_answer(saved):
    path = saved(f'1 "{LID}"\nWordNet(e1) = "?", Part-Whole(e1,e2) = "maybe"\n')
    assert read_with_faults(path) == ([], [(2, "the answer is 'maybe', not true, false or ?")])


def test_answers_come_from_either_kind_of_file(saved):
    assert read_answers(saved("1\tOther\n2\tA(e2, e1)\n")) == {"1": "Other", "2": "A(e2,e1)"}
    assert read_answers(saved(f'1\t"{LID}"\nOther\n')) == {"1": "Other"}
    with pytest.raises(RelrulesError, match="id 1 is given twice"):
        read_answers(saved("1\tOther\n1\tOther\n"))
