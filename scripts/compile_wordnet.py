"""Compile WordNet 3.0, read through NLTK, into the tables that the package ships.

Run with NLTK_DATA naming a folder that holds corpora/wordnet.zip.
"""

import numpy as np
from nltk.corpus import wordnet

from relrules.arrays import Ragged, pack_strings
from relrules.wordnet.tables import TABLES, split_sense_key


def above(synset):
    return synset.hypernyms() + synset.instance_hypernyms()


def key_codes(senses, entries):
    """For each sense of each entry, the two numbers of its sense key, as one."""
    codes = {}
    with wordnet.open("index.sense") as lines:
        for line in lines:
            key, offset, *_ = line.split()
            entry, code = split_sense_key(key)
            codes[entry, int(offset)] = code
    return [codes[entry, synset.offset()] for entry in entries for synset in senses[entry]]


def verb_behind(noun, senses):
    """WordNet's derivations have no direction, so tell "baker" and "walk" from "spoon" by form.

    A longer noun is made from its verb. Any other must, in its commonest sense, name a happening.
    """
    for rank, synset in enumerate(senses):
        own = [lemma for lemma in synset.lemmas() if lemma.name().lower() == noun]
        related = [form for lemma in own for form in lemma.derivationally_related_forms()]
        verbs = sorted(form.name().lower() for form in related if form.synset().pos() == "v")
        happens = rank == 0 and synset.lexname() in ("noun.act", "noun.event", "noun.process")
        if made_from := [verb for verb in verbs if happens or len(verb) < len(noun)]:
            return min(made_from, key=len)
    return None


def familiar(senses, entries):
    """The entries whose first sense occurs in WordNet's tagged texts, commonest first; no names."""
    with wordnet.open("cntlist.rev") as lines:
        tagged = {key: int(count) for key, _, count in map(str.split, lines)}
    counts = {
        number: tagged.get(lemma.key(), 0)
        for number, entry in enumerate(entries)
        for lemma in senses[entry][0].lemmas()
        if lemma.name() == entry[:-2]
    }
    return sorted(filter(counts.get, counts), key=lambda number: -counts[number])


def main():
    assert wordnet.get_version() == "3.0"
    synsets = sorted(wordnet.all_synsets(), key=lambda synset: synset.name())
    number = {synset.name(): index for index, synset in enumerate(synsets)}
    lexnames = sorted({synset.lexname() for synset in synsets})

    senses = {}
    for pos in "nvar":
        for lemma in wordnet.all_lemma_names(pos):
            # synsets() would also add the senses of other words that this one could inflect.
            offsets = wordnet._lemma_pos_offset_map[lemma][pos]
            found = [wordnet.synset_from_pos_and_offset(pos, offset) for offset in offsets]
            senses[f"{lemma}.{pos}"] = found
    entries = sorted(senses)

    def numbered(rows):
        return Ragged.of([[number[synset.name()] for synset in row] for row in rows])

    def linked(links):
        return numbered(sorted(set(links(synset)), key=str) for synset in synsets)

    lists = {
        "senses": numbered(senses[entry] for entry in entries),
        "parents": linked(above),
        "part": linked(lambda synset: synset.part_holonyms()),
        "member": linked(lambda synset: synset.member_holonyms()),
        "substance": linked(lambda synset: synset.substance_holonyms()),
    }
    nouns = [entry.removesuffix(".n") for entry in entries if entry.endswith(".n")]
    verbs = {noun: verb_behind(noun, senses[f"{noun}.n"]) for noun in nouns if "_" not in noun}
    arrays = {
        "verbs_behind": pack_strings(f"{noun}\t{verb}" for noun, verb in verbs.items() if verb),
        "synsets": pack_strings(number),
        "entries": pack_strings(entries),
        "familiar": np.array(familiar(senses, entries), np.int32),
        "lexnames": pack_strings(lexnames),
        "lexname_of": np.array([lexnames.index(s.lexname()) for s in synsets], np.uint8),
        "key_codes": np.array(key_codes(senses, entries), np.uint16),
    }
    for name, rows in lists.items():
        arrays[f"{name}_sizes"] = np.diff(rows.offsets).astype(np.uint8)
        arrays[name] = rows.values
    np.savez_compressed(TABLES, **arrays)
    print(f"{len(synsets)} synsets, {len(entries)} entries, {TABLES.stat().st_size} bytes")


if __name__ == "__main__":
    main()
