"""English for the parser's labels and for WordNet's broad fields."""

PARTS_OF_SPEECH = {
    **{"ADJ": "adjective", "ADP": "preposition", "ADV": "adverb", "AUX": "auxiliary"},
    **{"CCONJ": "coordinating conjunction", "DET": "determiner", "INTJ": "interjection"},
    **{"NOUN": "common noun", "NUM": "numeral", "PART": "particle", "PRON": "pronoun"},
    **{"PROPN": "proper noun", "PUNCT": "punctuation mark", "SCONJ": "subordinating conjunction"},
    **{"SYM": "symbol", "VERB": "verb", "X": "unclassified word"},
}
TAGS = {
    **{"NN": "singular noun", "NNS": "plural noun", "NNP": "singular proper noun"},
    **{"NNPS": "plural proper noun", "VB": "bare infinitive", "VBD": "past-tense verb"},
    **{"VBG": "-ing form", "VBN": "past participle", "VBP": "plain present-tense verb"},
    **{"VBZ": "third-person singular verb", "MD": "modal", "JJ": "plain adjective"},
    **{"JJR": "comparative adjective", "JJS": "superlative adjective", "RB": "adverb"},
    **{"RP": "verb particle", "IN": "preposition or subordinator", "DT": "determiner"},
    **{"CD": "cardinal number", "POS": "possessive ending", "PRP": "personal pronoun"},
    **{"PRP$": "possessive determiner", "WDT": "wh-determiner", "WP": "wh-pronoun"},
    **{"HYPH": "hyphen", "TO": "infinitival “to”", "CC": "coordinating conjunction"},
}
# What a dependent is to its head.
FUNCTIONS = {
    **{"nsubj": "subject", "nsubjpass": "passive subject", "csubj": "clausal subject"},
    **{"dobj": "direct object", "obj": "direct object", "dative": "indirect object"},
    **{"iobj": "indirect object", "pobj": "prepositional object", "obl": "oblique"},
    **{"prep": "prepositional modifier", "agent": "agent marker", "prt": "particle"},
    **{"pcomp": "clausal object", "attr": "nominal predicate", "acomp": "adjectival predicate"},
    **{"oprd": "object predicate", "ccomp": "clausal complement", "xcomp": "open complement"},
    **{"amod": "adjectival modifier", "advmod": "adverbial modifier", "det": "determiner"},
    **{"nmod": "nominal modifier", "nummod": "numeral modifier", "poss": "possessor"},
    **{"npadvmod": "adverbial noun phrase", "compound": "compound modifier", "neg": "negator"},
    **{"appos": "appositive", "conj": "later conjunct", "cc": "coordinator", "aux": "auxiliary"},
    **{"auxpass": "passive auxiliary", "relcl": "relative clause", "acl": "adnominal clause"},
    **{"advcl": "adverbial clause", "mark": "subordinator", "case": "case marker"},
    "root": "root of the sentence",
}
# The paths of builtin/grammar.yaml: whether each leads away from the noun, and its function.
PATHS = {
    **{"subject-of": (True, "logical subject"), "to-subject": (False, "logical subject")},
    **{"object-of": (True, "logical object"), "to-object": (False, "logical object")},
    **{"theme-of": (True, "theme"), "to-theme": (False, "theme")},
    **{"said-of": (True, "notional subject"), "to-predicated": (False, "notional subject")},
}
SILENT_PATHS = ("climb", "descend", "same-token")
NOUN_FIELDS = {
    **{"act": "an act", "animal": "an animal", "artifact": "an artefact", "body": "a body part"},
    **{"attribute": "an attribute", "cognition": "a mental process or content", "food": "a food"},
    **{"communication": "a form of communication", "event": "an event", "feeling": "a feeling"},
    **{"group": "a group", "location": "a location", "motive": "a motive", "person": "a person"},
    **{"object": "a natural object", "phenomenon": "a natural phenomenon", "plant": "a plant"},
    **{"possession": "a possession", "process": "a natural process", "quantity": "a quantity"},
    **{"relation": "a relation", "shape": "a shape", "state": "a state", "time": "a time"},
    **{"substance": "a substance", "tops": "a very general category"},
}
VERB_FIELDS = {"body": "bodily care", "social": "social activity", "stative": "state"}
LINKS = {
    **{"part_of": "a part of", "member_of": "a member of"},
    **{"substance_of": "a substance of", "kind_of": "a kind of"},
}
DETERMINERS = (
    *("a", "all", "an", "another", "any", "both", "each", "either", "every", "neither", "no"),
    *("some", "that", "the", "these", "this", "those", "what", "which"),
)
