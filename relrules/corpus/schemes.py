"""Dependency labels: patterns use those of spaCy's English pipelines, and UD is converted."""

from collections.abc import Collection

from relrules.corpus.parses import Parse
from relrules.errors import Location, RelrulesError

_SHARED = {
    *("root", "acl", "advcl", "advmod", "amod", "appos", "aux", "auxpass", "case", "cc", "ccomp"),
    *("compound", "conj", "csubj", "csubjpass", "dep", "det", "dobj", "expl", "mark", "neg"),
    *("nmod", "nsubj", "nsubjpass", "nummod", "parataxis", "punct", "xcomp"),
}
_ONLY_OURS = {
    *("acomp", "agent", "attr", "dative", "intj", "meta", "npadvmod", "oprd", "pcomp", "pobj"),
    *("poss", "preconj", "predet", "prep", "prt", "quantmod", "relcl"),
}
# Each label that only UD has, and ours for it. Some wait for the tree to be rearranged.
_FROM_UD = {
    **{"nsubj:pass": "nsubjpass", "csubj:pass": "csubjpass", "aux:pass": "auxpass"},
    **{"obj": "dobj", "iobj": "dative", "nmod:poss": "poss", "compound:prt": "prt"},
    **{"acl:relcl": "relcl", "advcl:relcl": "relcl", "det:predet": "predet"},
    **{"cc:preconj": "preconj", "nmod:desc": "compound", "discourse": "intj"},
    **{"obl": "npadvmod", "obl:agent": "agent", "vocative": "npadvmod"},
    **dict.fromkeys(["nmod:tmod", "nmod:npmod", "nmod:unmarked"], "npadvmod"),
    **dict.fromkeys(["clf", "dislocated", "goeswith", "list", "orphan", "reparandum"], "dep"),
    **{"cop": "cop", "flat": "flat", "name": "flat", "fixed": "fixed", "mwe": "fixed"},
}
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_OF_THE_CLAUSE = (*_SUBJECTS, "aux", "neg", "mark", "advcl", "parataxis")
_NEGATIONS = ("not", "n't", "n\u2019t", "never")


def in_our_scheme(
    parse: Parse, where: Location | None = None, labels: Collection[str] = ()
) -> Parse:
    """The parse as it is if it has our labels, or converted if it has Universal Dependencies'.

    Any other scheme is an error. `labels` are all that its parser can give, if that is known.
    """
    used = {label.lower() for label in {*parse.deps, *labels}}
    if used & _ONLY_OURS:
        if not (foreign := used - _ONLY_OURS - _SHARED):
            return parse
    elif not (foreign := {label for label in used if _renamed(label) is None}):
        tree = _Tree(parse)
        return tree.converted() if used - _SHARED or tree.has_ud_shape() else parse
    raise RelrulesError(
        "this parse has dependency labels of a scheme that patterns cannot match: "
        + ", ".join(repr(label) for label in sorted(foreign)[:6]),
        where,
        "use spaCy's English labels or Universal Dependencies, or give the plain text",
    )


def _renamed(label: str) -> str | None:
    main = label.partition(":")[0]
    return _FROM_UD.get(label) or _FROM_UD.get(main) or (main if main in _SHARED else None)


class _Tree:
    """UD hangs function words from content words. Ours makes heads of `be` and prepositions."""

    def __init__(self, parse: Parse):
        self._parse, self._pos = parse, parse.pos
        self._words = [form.lower() for form in parse.forms]
        self._deps = [_renamed(label.lower()) or "dep" for label in parse.deps]
        self._heads = list(parse.heads)
        self._children: dict[int, set[int]] = {}
        for token, head in enumerate(parse.heads):
            self._children.setdefault(head, set()).add(token)

    def has_ud_shape(self) -> bool:
        """For a parse so simple that both schemes have all of its labels."""
        return any(
            written == "root"  # spaCy writes it in capitals
            or (written == "case" and self._pos[token] == "ADP" and token < head)
            or (written == "cc" and token < head and self._deps[head] == "conj")
            for token, (written, head) in enumerate(zip(self._parse.deps, self._heads, strict=True))
        )

    def converted(self) -> Parse:
        steps = (self._relabel, self._name, self._copula, self._preposition, self._conjuncts)
        for step in steps:
            for token in range(len(self._heads)):
                step(token)
        leftovers = {"fixed": "advmod", "cop": "aux", "flat": "compound"}
        deps = [leftovers.get(label, label) for label in self._deps]
        return self._parse._replace(heads=self._heads, deps=deps)

    def _below(self, token: int, *labels: str) -> list[int]:
        children = sorted(self._children.get(token, ()))
        return [child for child in children if not labels or self._deps[child] in labels]

    def _attach(self, token: int, head: int, label: str | None = None) -> None:
        self._children[self._heads[token]].discard(token)
        self._children.setdefault(head, set()).add(token)
        self._heads[token], self._deps[token] = head, label or self._deps[token]

    def _promote(self, child: int, token: int, label: str) -> None:
        """`child` takes the place of `token`, which then hangs from it."""
        self._attach(child, self._heads[token], self._deps[token])
        self._attach(token, child, label)

    def _relabel(self, token: int) -> None:
        label, word, pos = self._deps[token], self._words[token], self._pos[token]
        if label == "advmod" and word in _NEGATIONS:
            self._deps[token] = "neg"
        elif label == "mark" and word == "to" and pos == "PART":
            self._deps[token] = "aux"
        elif label == "xcomp" and pos not in ("VERB", "AUX") and not self._below(token, "cop"):
            has_object = self._below(self._heads[token], "dobj", "nsubjpass")
            self._deps[token] = "oprd" if has_object else "acomp" if pos == "ADJ" else "attr"
        elif label == "nsubj" and self._follows_there(token):
            self._deps[token] = "attr"

    def _follows_there(self, token: int) -> bool:
        return any(self._words[t] == "there" for t in self._below(self._heads[token], "expl"))

    def _name(self, token: int) -> None:
        """A name hangs from its last word."""
        if parts := self._below(token, "flat"):
            *middle, last = parts
            for child in self._below(token):
                if child != last:
                    self._attach(child, last, "compound" if child in middle else None)
            self._promote(last, token, "compound")

    def _copula(self, token: int) -> None:
        if not (copulas := self._below(token, "cop")):
            return
        verb = copulas[-1]
        for child in self._below(token):
            label = self._deps[child]
            beyond = child < verb < token or token < verb < child
            ends = label == "punct" and self._heads[token] < 0 and child > token
            clause = label == "conj" and (
                self._pos[child] in ("VERB", "AUX") or self._below(child, "cop", *_SUBJECTS)
            )
            if child != verb and (beyond or ends or clause or label in _OF_THE_CLAUSE):
                self._attach(child, verb)
        by_pos = {"ADJ": "acomp", "ADV": "advmod", "VERB": "ccomp"}
        label = "npadvmod" if self._cases(token) else by_pos.get(self._pos[token], "attr")
        self._promote(verb, token, label)

    def _cases(self, token: int) -> list[int]:
        """Its prepositions, and not the 's of a possessive."""
        return [case for case in self._below(token, "case") if self._pos[case] != "PART"]

    def _preposition(self, token: int) -> None:
        cases, label = self._cases(token), "pobj"
        if not cases and self._parse.tags[token] == "VBG" and not self._below(token, *_SUBJECTS):
            marks = self._below(token, "mark")
            cases = [t for t in marks if self._words[t] not in ("while", "when", "if", "although")]
            label = "pcomp"
        for case in cases:
            for word in self._prepositions_in(case):
                role, head = self._deps[token], self._heads[token]
                if role == "conj" and self._deps[head] in ("pobj", "pcomp"):
                    self._attach(token, self._heads[head])
                elif role not in ("root", "conj", "agent"):
                    by_whom = self._words[word] == "by" and label == "pobj"
                    passive = by_whom and self._below(head, "auxpass")
                    self._deps[token] = "agent" if passive else "prep"
                for conjunction in self._below(token, "cc"):
                    if conjunction < word:
                        self._attach(conjunction, word)
                self._promote(word, token, label)

    def _prepositions_in(self, first: int) -> list[int]:
        """The words of a fixed phrase that become heads, outermost first."""
        rest = self._below(first, "fixed")
        if rest and self._words[first] in ("because", "due"):
            for word in rest:
                self._deps[word] = "pcomp"
            return [first]
        if rest and self._words[first] in ("such", "instead", "rather"):
            self._promote(rest[-1], first, "amod" if self._words[first] == "such" else "advmod")
            return rest[-1:]
        for word in rest:
            self._attach(word, self._heads[first])
        return [first, *rest]

    def _conjuncts(self, token: int) -> None:
        """Each conjunct hangs from the one before it, and so does the word that joins them."""
        before = token
        for conjunct in self._below(token, "conj"):
            self._attach(conjunct, before)
            for joiner in self._below(conjunct, "cc", "punct"):
                if joiner < conjunct and (self._deps[joiner] == "cc" or self._words[joiner] == ","):
                    self._attach(joiner, before)
            before = conjunct
