"""Parsed text written by hand, so that most tests of the index need no parser."""

from itertools import cycle, islice

# Each word is form/lemma/UPOS/head/label, with the labels of spaCy's English pipelines.
SENTENCES = [
    "The/the/DET/2/det flood/flood/NOUN/3/nsubj resulted/result/VERB/0/ROOT from/from/ADP/3/prep "
    "rain/rain/NOUN/4/pobj ././PUNCT/3/punct",
    "Fog/fog/NOUN/2/nsubj caused/cause/VERB/0/ROOT long/long/ADJ/5/amod dull/dull/ADJ/5/amod "
    "delays/delay/NOUN/2/dobj ././PUNCT/2/punct",
    "The/the/DET/2/det lid/lid/NOUN/7/nsubj of/of/ADP/2/prep the/the/DET/6/det "
    "café/café/NOUN/6/compound jar/jar/NOUN/3/pobj broke/break/VERB/0/ROOT ././PUNCT/7/punct",
    "Delays/delay/NOUN/4/nsubjpass are/be/AUX/4/auxpass often/often/ADV/4/advmod "
    "caused/cause/VERB/0/ROOT by/by/ADP/4/agent the/the/DET/7/det fog/fog/NOUN/5/pobj "
    "././PUNCT/4/punct",
]


def sentence(words):
    rows = [word.split("/") for word in words.split()]
    lines = []
    for number, (form, lemma, pos, head, label) in enumerate(rows, 1):
        misc = "SpaceAfter=No" if rows[number:] and rows[number][2] == "PUNCT" else "_"
        tag = "VBG" if pos == "VERB" and form.endswith("ing") else "_"
        lines.append(f"{number}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{head}\t{label}\t_\t{misc}\n")
    return "".join(lines) + "\n"


def treebank(documents=1, name="doc"):
    """CoNLL-U in which each document holds all of SENTENCES."""
    body = "".join(map(sentence, SENTENCES))
    return "".join(f"# newdoc id = {name}{number}\n{body}" for number in range(documents))


def long_treebank(sentences):
    """One document."""
    return "".join(islice(cycle(map(sentence, SENTENCES)), sentences))
