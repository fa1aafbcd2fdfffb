import pytest

from relrules import Corpus, RelrulesError
from relrules.formats.conllu import read_conllu
from relrules.formats.docbin import read_docbin
from tests.index.treebank import SENTENCES, sentence


@pytest.fixture
def read(tmp_path):
    def documents(text, **options):
        (path := tmp_path / "x.conllu").write_text(text, encoding="utf-8")
        return list(read_conllu(path, **options))

    return documents


def edges(parse):
    heads = [parse.forms[head] if head >= 0 else "" for head in parse.heads]
    return " ".join(map("{}:{}:{}".format, parse.forms, parse.deps, heads))


@pytest.mark.parametrize(
    ("universal", "ours"),
    [
        pytest.param(
            "Fog/NOUN/2/nsubj causes/VERB/0/root delays/NOUN/2/obj",
            "Fog:nsubj:causes causes:root: delays:dobj:causes",
            id="object",
        ),
        pytest.param(
            "lid/NOUN/0/root of/ADP/4/case a/DET/4/det jar/NOUN/1/nmod",
            "lid:root: of:prep:lid a:det:jar jar:pobj:of",
            id="preposition",
        ),
        pytest.param(
            "It/PRON/4/nsubj:pass was/AUX/4/aux:pass not/PART/4/advmod made/VERB/0/root "
            "by/ADP/6/case bees/NOUN/4/obl",
            "It:nsubjpass:made was:auxpass:made not:neg:made made:root: by:agent:made bees:pobj:by",
            id="passive",
        ),
        pytest.param(
            "Tea/NOUN/4/nsubj is/AUX/4/cop in/ADP/4/case cups/NOUN/0/root",
            "Tea:nsubj:is is:root: in:prep:is cups:pobj:in",
            id="copula-and-preposition",
        ),
        pytest.param(
            "Ann/PROPN/5/nsubj Lee/PROPN/1/flat is/AUX/5/cop a/DET/5/det cook/NOUN/0/root",
            "Ann:compound:Lee Lee:nsubj:is is:root: a:det:cook cook:attr:is",
            id="name-and-copula",
        ),
        pytest.param(
            "pets/NOUN/0/root such/ADJ/4/case as/ADP/2/fixed cats/NOUN/1/nmod dogs/NOUN/4/conj "
            "and/CCONJ/7/cc mice/NOUN/4/conj",
            "pets:root: such:amod:as as:prep:pets cats:pobj:as dogs:conj:cats and:cc:dogs "
            "mice:conj:dogs",
            id="fixed-phrase-and-list",
        ),
        pytest.param(
            "Bo/PROPN/3/nmod:poss 's/PART/1/case hat/NOUN/0/root",
            "Bo:poss:hat 's:case:Bo hat:root:",
            id="possessive",
        ),
        pytest.param(
            "Win/VERB/0/root by/SCONJ/3/mark waiting/VERB/1/advcl",
            "Win:root: by:prep:Win waiting:pcomp:by",
            id="gerund",
        ),
    ],
)
def test_universal_dependencies_are_converted(read, universal, ours):
    words = " ".join(word.replace("/", "/_/", 1) for word in universal.split())
    ((_, parse),) = read(sentence(words))
    assert edges(parse) == ours


def test_our_own_labels_stay(read):
    ((document, parse),) = read(sentence(SENTENCES[0]))
    assert document.text == "The flood resulted from rain."
    assert parse.deps == ["det", "nsubj", "ROOT", "prep", "pobj", "punct"]


@pytest.mark.parametrize(
    ("bad", "message", "line"),
    [
        (sentence("Dogs/dog/NOUN/2/sb bark/bark/VERB/0/root"), "scheme .* 'sb'", 1),
        (sentence("a/a/NOUN/2/nn b/b/NOUN/0/root of/of/ADP/2/prep"), "scheme .* 'nn'", 1),
        (sentence("a/a/X/0/root b/b/X/3/dep c/c/X/2/dep"), "own ancestor", 3),
        (sentence("a/a/X/0/root b/b/X/9/dep"), "no word has the number '9'", 2),
        (sentence("a/a/_/0/root"), "no part of speech", 1),
        ("1 a a X _ _ 0 root _ _\n\n", "1 columns", 1),
    ],
)
def test_a_bad_sentence_is_reported_and_skipped(read, bad, message, line):
    with pytest.raises(RelrulesError, match=message) as raised:
        read(bad)
    assert raised.value.where.line == line
    ((document, _),) = read(bad + sentence(SENTENCES[0]), on_bad_row=lambda _: None)
    assert document.text == "The flood resulted from rain."


def test_fused_words_and_empty_nodes(read):
    lines = sentence("I/I/PRON/2/nsubj ca/can/AUX/0/root n't/not/PART/2/advmod").splitlines(True)
    lines[1:1] = ["1.1" + "\t_" * 9 + "\n", "2-3\tcan't" + "\t_" * 8 + "\n"]
    ((document, parse),) = read("".join(lines))
    assert (document.text, parse.starts) == ("I can't", [0, 2, 4])


def test_words_without_a_parse_are_parsed(tmp_path):
    (path := tmp_path / "x.conllu").write_text(sentence("She/_/_/_/_ sells/_/_/_/_ tea/_/_/_/_"))
    assert Corpus.of(path).count("sell >dobj tea") == 1


def test_docbin_keeps_its_parses_less_the_line_breaks(tmp_path):
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    parsed = Doc(
        Vocab(),
        ["Fog", "\n", "causes", "delays"],
        [False, False, True, False],
        user_data={"id": "fog"},
        lemmas=["fog", "\n", "cause", "delay"],
        pos=["NOUN", "SPACE", "VERB", "NOUN"],
        heads=[2, 0, 2, 2],
        deps=["nsubj", "dep", "ROOT", "obj"],
    )
    docs = [parsed, Doc(Vocab(), ["Unparsed"])]
    DocBin(docs=docs, store_user_data=True).to_disk(path := tmp_path / "x.spacy")
    (first, parse), (second, none) = read_docbin(path)
    assert (first.id, second.id, none) == ("fog", f"{path}:2", None)
    assert edges(parse) == "Fog:nsubj:causes causes:root: delays:dobj:causes"
    assert [hit.match.text for hit in Corpus.of(path).search("fog cause")] == ["Fog\ncauses"]
    path.write_bytes(path.read_bytes()[:50])
    with pytest.raises(RelrulesError, match="not a DocBin"):
        list(read_docbin(path))
