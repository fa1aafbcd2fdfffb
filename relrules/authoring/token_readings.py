"""English for the tests of one token."""

from collections.abc import Sequence
from typing import NamedTuple

from relrules.authoring import glossary
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text


class Predicate(NamedTuple):
    """What is said of a word, as in ("is", "a verb") or ("has", "a subject")."""

    verb: str
    rest: str

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}"

    def denied(self) -> "Predicate":
        if self.verb == "is":
            return Predicate("is not", self.rest)
        if self.verb == "is not":
            return Predicate("is", self.rest)
        if self.verb == "has" and self.rest.startswith(("a ", "an ")):
            return Predicate("has", f"no {self.rest.partition(' ')[2]}")
        if self.verb == "ends in":
            return Predicate("does not end in", self.rest)
        return Predicate("is not", f"a word that {self}")


def listed(items: Sequence[str], conjunction: str) -> str:
    """
    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def one(noun: str) -> str:
    """
    >>> one("adverb"), one("unit"), one("-ing form")
    ('an adverb', 'a unit', 'an -ing form')
    """
    start = noun.lstrip("-“").lower()
    sounds_vowel = start[:1] in "aeiou" and not start.startswith(("uni", "use", "ute", "eu"))
    return f"{'an' if sounds_vowel else 'a'} {noun}"


def spoken(name: str) -> str:
    """The name of a class, a cue or a synset's word, as words."""
    return name.replace("-", " ").replace("_", " ")


def class_noun(name: str) -> str:
    words = spoken(name)
    is_whole = words.endswith(("noun", "verb", "word", "adjective", "modifier", "pronoun"))
    return words if is_whole else f"“{words}” word"


def function_of(label: n.Node | None) -> str:
    """The name of the grammatical function that an edge's label gives its dependent."""
    if isinstance(label, n.Value):
        return glossary.FUNCTIONS.get(label.text.lower(), f"{label.text} dependent")
    if names := _alternatives(label):
        return listed([function_of(name) for name in names], "or")
    return f"dependent labelled {to_text(label)}" if label else "dependent"


def _alternatives(value: n.Node | None) -> list[n.Value]:
    """The values of an expression that merely lists some."""
    names = value.source.split("|") if isinstance(value, n.Regex) else [""]
    return [*map(n.Value, names)] if all(map(str.isalpha, names)) else []


def noun_phrase(test: n.Node | None) -> str:
    """A token that passes the test: `a verb of motion`, `“of”`, `a word that has a subject`."""
    said = predicates(test)
    head = next((own for own in said if own.verb == "is"), None)
    rest = [own for own in said if own is not head]
    if not rest:
        return head.rest if head else "a word"
    clause = listed([*map(str, rest)], "and")
    if head and head.rest.startswith("“"):
        return f"{head.rest} (when it {clause})"
    return f"{head.rest if head else 'a word'} that {clause}"


def predicates(test: n.Node | None) -> list[Predicate]:
    parts = _conjuncts(test)
    words = {part.text.lower() for part in parts if isinstance(part, n.Word)}
    if words and words.isdisjoint(glossary.DETERMINERS):  # then it goes without saying
        parts = [part for part in parts if part != n.Not(n.FieldTest("pos", n.Value("DET")))]
    if any(_is_verb_class(part) for part in parts):
        parts = [part for part in parts if part != n.FieldTest("pos", n.Value("VERB"))]
    return [*map(_predicate, parts)]


def _conjuncts(test: n.Node | None) -> list[n.Node]:
    if isinstance(test, n.And):
        return [inner for part in test.parts for inner in _conjuncts(part)]
    return [test] if test else []


def _is_verb_class(test: n.Node) -> bool:
    match test:
        case n.FieldTest("isa", n.Value(name)):
            return ".v." in name
        case n.FieldTest("lexname", n.Value(name)):
            return name.startswith("verb.")
    return isinstance(test, n.ClassRef) and test.name.endswith("verb")


def _predicate(test: n.Node) -> Predicate:
    match test:
        case n.Word(text):
            return Predicate("is", f"“{text}”")
        case n.ClassRef(name):
            return Predicate("is", one(class_noun(name)))
        case n.Not(inner):
            return _predicate(inner).denied()
        case n.And():
            return Predicate("is", noun_phrase(test))
        case n.Or(parts):
            options = [*map(_predicate, parts)]
            if {own.verb for own in options} in ({"is"}, {"has"}):
                return Predicate(options[0].verb, listed([own.rest for own in options], "or"))
            return Predicate("either", listed([*map(str, options)], "or"))
        case n.HasEdge(n.Edge(up, label), other):
            function = one(function_of(label))
            if up:
                return Predicate("is", function + (f" of {noun_phrase(other)}" if other else ""))
            return Predicate("has", f"{noun_phrase(other)} as {function}" if other else function)
        case n.FieldTest(field, n.Value(text), senses):
            verb, rest = _field(field, text)
            among = "any of its" if senses == n.ALL_SENSES else f"one of its first {senses}"
            return Predicate(verb, rest if senses == 1 else f"{rest} in {among} senses")
        case n.FieldTest(field, value, senses) if names := _alternatives(value):
            return _predicate(n.Or(tuple(n.FieldTest(field, name, senses) for name in names)))
        case n.FieldTest("nominalises", n.Regex(".+")):
            return Predicate("is", "a noun made from a verb")
        case n.FieldTest(field, n.Regex() as value):
            return Predicate("has", f"{one(field)} that matches {to_text(value)}")
    return Predicate("is", f"a match of [{to_text(test)}]")


def _field(field: str, text: str) -> Predicate:
    match field:
        case "lemma":
            rest = f"“{text}”"
        case "word":
            rest = f"“{text}” in just that form"
        case "stem":
            return Predicate("has", f"the stem “{text}”")
        case "nominalises":
            rest = f"a noun made from the verb “{text}”"
        case "suffix":
            return Predicate("ends in", f"“-{text}”")
        case "pos" | "tag":  # a regular expression may list values that no glossary has
            names = glossary.PARTS_OF_SPEECH if field == "pos" else glossary.TAGS
            rest = one(names.get(text.upper(), f"word tagged {text}"))
        case "dep":
            function = function_of(n.Value(text))
            rest = f"the {function}" if text.lower() == "root" else one(function)
        case "ent":
            rest = f"part of a named entity of type {text.upper()}"
        case "type":
            rest = f"a mention of the type “{text}”"
        case "isa":
            word, pos, _ = text.lower().rsplit(".", 2)
            kind = {"n": "a kind of {}", "v": "a verb meaning “to {}”"}.get(pos, "a word for “{}”")
            rest = f"{kind.format(spoken(word))} ({text})"
        case _:
            pos, _, name = text.lower().partition(".")
            if pos == "noun" and name in glossary.NOUN_FIELDS:
                return Predicate("is", f"a noun for {glossary.NOUN_FIELDS[name]}")
            is_verb, name = pos == "verb", glossary.VERB_FIELDS.get(name, name)
            rest = f"a verb of {name}" if is_verb else f"a word in WordNet's field {text}"
    return Predicate("is", rest)
