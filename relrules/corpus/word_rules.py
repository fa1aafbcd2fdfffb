"""The answers of spaCy's attribute ruler and lemmatizer, remembered by word, tag and dependency."""

import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_TESTED = ("LOWER", "IS_SPACE", "TAG", "DEP")
_SET = {"LEMMA", "POS", "MORPH", "TAG", "DEP"}
_OPERATORS: dict[str, Callable[[Any], Callable[[Any], object]]] = {
    "IN": lambda wanted: lambda value: value in wanted,
    "NOT_IN": lambda wanted: lambda value: value not in wanted,
    "REGEX": lambda wanted: re.compile(wanted).search,
}


class _Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str
    dep: str
    opens: int  # this and the next are sets of two-token patterns, one bit for each
    closes: int


class WordRules:
    """Each pattern of the ruler has a bit, and a set of patterns is an integer."""

    @staticmethod
    def fit(nlp: "Language") -> bool:
        """Whether the pipeline's rules keep to what this class does in their place."""
        ruler: Any = nlp.get_pipe("attribute_ruler")
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        patterns = [pattern for rule in ruler.patterns for pattern in rule["patterns"]]
        tests = [test for pattern in patterns for token in pattern for test in token.items()]
        operators = [item for _, test in tests if isinstance(test, dict) for item in test.items()]
        return (
            getattr(lemmatizer, "mode", None) == "rule"
            and not lemmatizer.overwrite
            and all(_SET.issuperset(rule["attrs"]) for rule in ruler.patterns)
            and all(len(pattern) <= 2 for pattern in patterns)
            and all(name in _TESTED for name, _ in tests)
            and all(name in _OPERATORS and not isinstance(x, dict) for name, x in operators)
        )

    def __init__(self, nlp: "Language"):
        ruler: Any = nlp.get_pipe("attribute_ruler")
        lemmatizer: Any = nlp.get_pipe("lemmatizer")
        self._lemmatize, self._tables = lemmatizer.lemmatize, lemmatizer.lookups
        known_lemmas = self._tables.get_table("lemma_index", {})
        for pos, lemmas in list(known_lemmas.items()):
            known_lemmas[pos] = frozenset(lemmas)  # spaCy searches these lists from end to end
        self._strings = nlp.vocab.strings
        rules = [(pattern, rule) for rule in ruler.patterns for pattern in rule["patterns"]]
        self._changes = [rule["attrs"] for _, rule in rules]
        self._singles = sum(1 << bit for bit, (p, _) in enumerate(rules) if len(p) == 1)
        self._on_first = sum(
            1 << bit for bit, (p, rule) in enumerate(rules) if rule["index"] % len(p) == 0
        )
        self._first = _Tests([pattern[0] for pattern, _ in rules])
        self._second = _Tests([pattern[1] if pattern[1:] else None for pattern, _ in rules])
        self._attributes = cache(self._merged_changes)
        self._words: dict[tuple[int, ...], _Word] = {}
        self._lemmas: dict[tuple[str, str, str], str] = {}

    def columns(self, doc: "Doc") -> list[list[str]]:
        """The forms, lemmas, parts of speech, tags and dependencies of a tagged and parsed Doc."""
        keys = list(zip(*doc.to_array(["ORTH", "TAG", "DEP"]).T.tolist(), strict=True))
        known = self._words.get
        words = [known(key) or self._learn(doc, token, key) for token, key in enumerate(keys)]
        paired: dict[int, int] = {}
        for token in [token for token, word in enumerate(words[:-1]) if word.opens]:
            if both := words[token].opens & words[token + 1].closes:
                paired[token] = paired.get(token, 0) | both & self._on_first
                paired[token + 1] = both & ~self._on_first
        for token, patterns in paired.items():
            words[token] = self._word(doc, token, keys[token], patterns)
        return [list(column) for column in zip(*words, strict=True)][:5] or [[], [], [], [], []]

    def spellings(self, lemma: str) -> set[str] | None:
        """All forms, in small letters, that can get this lemma; None if there is no telling."""
        if any(own.get("LEMMA", "").lower() == lemma for own in self._changes):
            return None
        forms = {lemma, *self._irregular.get(lemma, ())}
        for rules in self._tables.get_table("lemma_rules", {}).values():
            forms |= {lemma.removesuffix(new) + old for old, new in rules if lemma.endswith(new)}
        return forms

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {}
        for exceptions in self._tables.get_table("lemma_exc", {}).values():
            for form, lemmas in exceptions.items():
                for lemma in lemmas:
                    forms.setdefault(lemma.lower(), []).append(form)
        return forms

    def _learn(self, doc: "Doc", token: int, key: tuple[int, ...]) -> _Word:
        word = self._words[key] = self._word(doc, token, key, 0)
        return word

    def _word(self, doc: "Doc", token: int, key: tuple[int, ...], paired: int) -> _Word:
        form, tag, dep = (str(self._strings[code]) for code in key)
        values = form.lower(), form.isspace(), tag, dep
        first = self._first.passed(values)
        given = self._attributes(first & self._singles | paired)
        pos, morph = given.get("POS", ""), given.get("MORPH", "")
        if not (lemma := given.get("LEMMA") or self._lemmas.get((form, pos, morph))):
            own = doc[token]
            own.pos_ = pos
            own.set_morph(morph)  # type: ignore[attr-defined]
            lemma = self._lemmas[form, pos, morph] = self._lemmatize(own)[0]
        tag, dep = given.get("TAG", tag), given.get("DEP", dep)
        return _Word(
            form, lemma, pos, tag, dep, first & ~self._singles, self._second.passed(values)
        )

    def _merged_changes(self, patterns: int) -> dict[str, str]:
        """A later rule overrides an earlier one."""
        chosen = (own for bit, own in enumerate(self._changes) if patterns >> bit & 1)
        return {name: value for own in chosen for name, value in own.items()}


class _Tests:
    """What each pattern asks of the token at one place; None if it has no such place."""

    def __init__(self, tokens: list[Mapping[str, Any] | None]):
        present = {1 << bit: token for bit, token in enumerate(tokens) if token is not None}
        self._by_field = [
            cache(_passing({bit: token.get(name) for bit, token in present.items()}))
            for name in _TESTED
        ]

    def passed(self, values: tuple[str, bool, str, str]) -> int:
        lower, is_space, tag, dep = self._by_field
        return lower(values[0]) & is_space(values[1]) & tag(values[2]) & dep(values[3])


def _passing(tests: Mapping[int, Any]) -> Callable[[str | bool], int]:
    """From each pattern's test of one field, the patterns that a value of the field suits."""
    free = sum(bit for bit, test in tests.items() if test is None)
    listed: dict[str | bool, int] = {}
    others = {}
    for bit, test in tests.items():
        if isinstance(test, dict) and [*test] != ["IN"]:
            others[bit] = [_OPERATORS[name](wanted) for name, wanted in test.items()]
        elif test is not None:
            for value in test["IN"] if isinstance(test, dict) else [test]:
                listed[value] = listed.get(value, 0) | bit

    def patterns(value: str | bool) -> int:
        found = free | listed.get(value, 0)
        for bit, checks in others.items():
            for check in checks:
                if not check(value):
                    break
            else:
                found |= bit
        return found

    return patterns
