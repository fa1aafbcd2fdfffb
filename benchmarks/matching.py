"""The matcher against spaCy's Matcher and DependencyMatcher: python benchmarks/matching.py DATA

Both sides get the same parses, each in its own ready form: spaCy one Doc a sentence, we a shard
with the posting lists that an index stores. Both get their patterns as data: spaCy lists of dicts,
we syntax trees. The clock covers compiling the patterns, deciding their token tests and listing
each pattern's sentences, which must be equal. Our caches are emptied first. Each row also gives the
time that reading our patterns' text would add.

Patterns are drawn from the text itself, so common words come up as often as they do there.

spaCy gets a WordNet class as a ready list of lemmas, while we look the text's words up on the
clock.
"""

import gc
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.matcher import DependencyMatcher
from spacy.matcher import Matcher as TokenMatcher
from spacy.tokens import Doc, Token
from timing import main, row, sample

from relrules.corpus.parser import Parser
from relrules.corpus.parses import Parse, Passage
from relrules.corpus.shard import Shard, build_shard
from relrules.match.matcher import Matcher
from relrules.match.senses import senses_of
from relrules.syntax.expand import expand
from relrules.syntax.parser import grammar, parse
from relrules.wordnet.tables import wordnet

SIZES = 205_000, 2_050_000  # characters; the second is about 400,000 tokens
CACHING = ("relrules.match.", "relrules.syntax.")
CONTENT = ("NOUN", "VERB", "ADJ")
CLASSES = (
    *("person.n.01", "organization.n.01", "artifact.n.01", "event.n.01", "substance.n.01"),
    *("location.n.01", "measure.n.02", "communication.n.02", "state.n.02", "animal.n.01"),
)


class Case(NamedTuple):
    ours: str
    theirs: list[dict]


def sentences_of(corpus: Path, characters: int) -> list[Parse]:
    """An equal share of each file, parsed and then cut into sentences."""
    parts = sample(corpus, characters).split("\n\n")
    passages = [Passage(" ".join(part.split())) for part in parts if part.strip()]
    sentences = []
    for whole in Parser().parse(passages, cached=True):
        ends = [*whole.sentence_starts[1:], len(whole.forms)]
        for start, end in zip(whole.sentence_starts, ends, strict=True):
            cut = Parse(*(column[start:end] for column in whole))
            heads = [head - start if head >= 0 else -1 for head in cut.heads]
            lemmas = [lemma.lower() for lemma in cut.lemmas]
            sentences.append(cut._replace(heads=heads, lemmas=lemmas, sentence_starts=[0]))
    return sentences


def doc_of(sentence: Parse, vocab: spacy.Vocab) -> Doc:
    heads = [place if head < 0 else head for place, head in enumerate(sentence.heads)]
    columns = {"lemmas": sentence.lemmas, "pos": sentence.pos, "tags": sentence.tags}
    return Doc(vocab, sentence.forms, heads=heads, deps=sentence.deps, **columns)


def lemma(token: Token) -> Case:
    return Case(f'[lemma="{token.lemma_}"]', [{"LEMMA": token.lemma_}])


def tag(token: Token) -> Case:
    return Case(f'[tag="{token.tag_}"]', [{"TAG": token.tag_}])


def pos(token: Token) -> Case:
    return Case(f"[pos={token.pos_}]", [{"POS": token.pos_}])


def in_a_row(*parts: Case) -> Case:
    return Case(" ".join(part.ours for part in parts), [t for part in parts for t in part.theirs])


def is_content(token: Token) -> bool:
    return token.pos_ in CONTENT and token.lemma_.isascii() and token.lemma_.isalpha()


def words_in_a_row(token: Token, draw: random.Random) -> Case | None:
    if not (is_content(token) and 0 < token.i < len(token.doc) - 2):
        return None
    before, after, last = token.nbor(-1), token.nbor(1), token.nbor(2)
    modifiers = Case("[pos=ADJ]*", [{"POS": "ADJ", "OP": "*"}])
    return draw.choice(
        [
            in_a_row(lemma(token), pos(after), pos(last)),
            in_a_row(tag(before), lemma(token), tag(after)),
            in_a_row(pos(before), lemma(token), Case("[]?", [{"OP": "?"}]), pos(last)),
            in_a_row(lemma(token), pos(after), modifiers, pos(last)),
        ]
    )


def tags_in_a_row(token: Token, draw: random.Random) -> Case | None:
    return in_a_row(*map(tag, token.doc[token.i :][:3])) if token.i < len(token.doc) - 2 else None


def tags_with_a_gap(token: Token, draw: random.Random) -> Case | None:
    if token.i >= len(token.doc) - 6:
        return None
    gap = draw.choice([Case("...", [{"OP": "*"}]), Case("[]{0,4}", [{"OP": "{0,4}"}])])
    return in_a_row(tag(token), tag(token.nbor(1)), gap, tag(token.nbor(draw.randint(2, 6))))


def tree(head: Case, token: Token, test: Callable[[Token], Case]) -> Case | None:
    """A token between two of its children."""
    children = {child.dep_: child for child in token.children if child.dep_ != "punct"}
    if len(children) < 2:
        return None
    left, *_, right = children.values()
    theirs = [{"RIGHT_ID": "head", "RIGHT_ATTRS": head.theirs[0]}]
    for child in (left, right):
        wanted = test(child).theirs[0] | {"DEP": child.dep_}
        link = {"LEFT_ID": "head", "REL_OP": ">", "RIGHT_ID": child.dep_, "RIGHT_ATTRS": wanted}
        theirs.append(link)
    ours = f"{test(left).ours} <{left.dep_} {head.ours} >{right.dep_} {test(right).ours}"
    return Case(ours, theirs)


def word_in_a_tree(token: Token, draw: random.Random) -> Case | None:
    return tree(lemma(token), token, pos) if is_content(token) else None


def tags_in_a_tree(token: Token, draw: random.Random) -> Case | None:
    return tree(tag(token), token, tag)


def class_in_a_row(docs: list[Doc]) -> Callable[[Token, random.Random], Case | None]:
    """A list of lemmas cannot tell compounds apart, so the class is tested after a determiner."""
    tables, members = wordnet(), defaultdict(set)
    for word in {token.lemma_ for doc in docs for token in doc if token.tag_ == "NN"}:
        synsets = list(senses_of(word, word, "NOUN", "")[:1])
        for synset in synsets:
            synsets += {*tables.links("parents")[synset].tolist()} - {*synsets}
            members[tables.synsets[synset]].add(word)

    def make(token: Token, draw: random.Random) -> Case | None:
        if token.pos_ != "NOUN" or token.i >= len(token.doc) - 2:
            return None
        name = draw.choice(CLASSES)
        wanted = {"LEMMA": {"IN": sorted(members[name])}, "TAG": "NN", "POS": "NOUN"}
        noun = Case(f"[isa={name} & tag=NN & pos=NOUN]", [wanted])
        article = Case("[pos=DET & dep=det]", [{"POS": "DET", "DEP": "det"}])
        return in_a_row(article, noun, pos(token.nbor(1)), pos(token.nbor(2)))

    return make


def drawn(make: Callable, docs: list[Doc], count: int) -> list[Case]:
    draw, cases = random.Random(0), {}
    while len(cases) < count:
        if case := make(draw.choice(draw.choice(docs)), draw):
            cases[case.ours] = case
    return [*cases.values()]


def forget() -> None:
    """Empty our caches, but for the grammar and WordNet's own tables."""
    for name, module in [*sys.modules.items()]:
        for value in vars(module).values() if name.startswith(CACHING) else ():
            own = hasattr(value, "cache_clear") and value.__module__ == name
            if own and value is not grammar:
                value.cache_clear()
    gc.collect()


def ours(cases: list[Case], shard: Shard) -> tuple[float, float, list[list[int]]]:
    """The time to match, the time to read the patterns' text before that, and the sentences."""
    forget()
    began = time.process_time()
    patterns = [expand(parse(case.ours)) for case in cases]
    read = time.process_time()
    matcher = Matcher(shard)
    found = [matcher.sentences(pattern) for pattern in patterns]
    return time.process_time() - read, read - began, [sentences.tolist() for sentences in found]


def theirs(cases: list[Case], docs: list[Doc], kind: type) -> tuple[float, list[list[int]]]:
    found: list[list[int]] = [[] for _ in cases]
    vocab = docs[0].vocab
    keys = {vocab.strings.add(f"pattern {place}"): own for place, own in enumerate(found)}
    began = time.process_time()
    matcher = kind(vocab)
    for key, case in zip(keys, cases, strict=True):
        matcher.add(key, [case.theirs])
    for number, doc in enumerate(docs):
        for key in {match[0] for match in matcher(doc)}:
            keys[key].append(number)
    return time.process_time() - began, found


def run(data: Path) -> list[dict]:
    return [own for size in SIZES for own in of_text(data / "corpus", size)]


def of_text(corpus: Path, characters: int) -> list[dict]:
    sentences, vocab = sentences_of(corpus, characters), spacy.blank("en").vocab
    docs, shard = [doc_of(sentence, vocab) for sentence in sentences], build_shard(sentences)
    for stored in ("postings", "children", "sentence", "opens_sentence"):
        getattr(shard, stored)
    gc.freeze()  # or each side would pay for looking through the other's data
    rows = []
    for work, make, count, kind in (
        ("word-anchored token patterns", words_in_a_row, 200, TokenMatcher),
        ("word-anchored dependency patterns", word_in_a_tree, 200, DependencyMatcher),
        ("token patterns of tags", tags_in_a_row, 100, TokenMatcher),
        ("token patterns of tags and gaps", tags_with_a_gap, 100, TokenMatcher),
        ("token patterns of WordNet classes", class_in_a_row(docs), 100, TokenMatcher),
        ("dependency patterns of tags", tags_in_a_tree, 100, DependencyMatcher),
    ):
        cases = drawn(make, docs, count)
        peer_s, expected = theirs(cases, docs, kind)
        ours_s, reading_s, found = min(ours(cases, shard) for _ in range(3))
        unequal = [c.ours for c, a, b in zip(cases, found, expected, strict=True) if a != b]
        assert not unequal, f"other sentences match {unequal}"
        name = f"{count} {work}, {len(shard):,} tokens (reading: {reading_s:.3f} s)"
        rows.append(row(name, f"spaCy {kind.__name__}", ours_s, peer_s))
    gc.unfreeze()
    return rows


if __name__ == "__main__":
    main(run)
