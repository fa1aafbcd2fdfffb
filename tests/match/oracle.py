"""The slow, obvious matcher: one sentence, one pair and one token at a time."""

import operator
import re
import zlib
from itertools import permutations
from typing import NamedTuple

from nltk.stem.porter import PorterStemmer

from relrules.match.senses import senses_of
from relrules.syntax import nodes as n
from relrules.wordnet.tables import wordnet

_STEMMER = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
_COMPARE = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


class At(NamedTuple):
    token: int  # where an edge would leave from
    taken: int | None  # the last token consumed; None if `token` is reached but not yet consumed
    path: frozenset  # the tokens that the current run of edges has left


def hypernyms(synsets, steps=20):
    found = set(synsets)
    for _ in range(steps):
        found |= {int(p) for synset in found for p in wordnet().links("parents")[synset]}
    return found


class MadeUpUsage:
    """A corpus whose phrases depend on all that they are asked with."""

    def read(self, pairs):
        pass

    def values(self, test, nouns, kind):
        number = zlib.crc32(repr((test, nouns, kind)).encode())
        return [*permutations(["agent", "goal", "source"], number % 3)][-(number % 2)]


def made_up_estimate(first_head, second_head):
    return ["agent", "goal"][(first_head + second_head) % 2]


class Oracle:
    def __init__(self, shard, sentence, pairs=None, row=None):
        self.tokens = range(*shard.sentence_bounds[sentence : sentence + 2])
        self.shard, self.spans = shard, {}
        for side, name in enumerate(n.PLACES if pairs is not None else ()):
            self.spans[name] = [int(a[side, row]) for a in (pairs.first, pairs.last, pairs.head)]

    def holds(self, node):
        match node:
            case n.Logic("all", parts):
                return all(map(self.holds, parts))
            case n.Logic("any", parts):
                return any(map(self.holds, parts))
            case n.Logic("not", parts):
                return not any(map(self.holds, parts))
            case n.Count(token, region, compare, number):
                count = sum(self.passes(token.test, t) for t in self.region(region))
                return getattr(operator, _COMPARE[compare])(count, number)
            case n.Link():
                return self.linked(node)
            case n.Lookup(test, arguments, value, scope, most):
                heads = [self.spans[name][2] for name in [a.name for a in arguments] or n.PLACES]
                nouns = tuple(self.value("lemma", head) for head in heads)
                if test == "estimate":
                    return value.text == made_up_estimate(*heads)
                return value.text in MadeUpUsage().values(test, nouns, scope)[:most]
        return bool(self.after(node, {At(token, None, frozenset()) for token in self.tokens}))

    def region(self, name):
        (first1, last1, _), (first2, last2, _) = self.spans.values()
        return {
            "before": [t for t in self.tokens if t < first1],
            "between": [t for t in self.tokens if last1 < t < first2],
            "after": [t for t in self.tokens if t > last2],
            "sentence": self.tokens,
        }[name]

    def linked(self, link):
        ends = (self.spans[side.name][2] for side in (link.source, link.target))
        source, target = (self.senses(token, link.senses) for token in ends)
        if link.relation == "shared_hypernym" and link.synset:
            return wordnet().synset(link.synset.text) in hypernyms(source) & hypernyms(target)
        if link.relation == "shared_hypernym":
            return bool(hypernyms(source, 2) & hypernyms(target, 2))
        table = wordnet().links({"kind_of": "parents"}.get(link.relation, link.relation[:-3]))
        above = {int(whole) for sense in source for whole in table[sense]}
        if link.relation == "kind_of":
            return bool(hypernyms(above) & set(target))
        return bool(above & hypernyms(target))

    def after(self, node, states):
        match node:
            case n.Seq(parts):
                for part in parts:
                    states = self.after(part, states)
                return states
            case n.Choice(parts):
                return set().union(*(self.after(part, states) for part in parts))
            case n.Gap():
                return self.after(n.Repeat(n.Token(), 0, None), states)
            case n.Repeat():
                return self.repeated(node, states)
            case n.Text(text):
                for word in text.lower().split():
                    states = self.spelt(word, ["word"], states)
                return states
            case n.Word(text):
                return self.spelt(text.lower(), ["word", "lemma"], states)
        return {new for state in states for new in self.step(node, state)}

    def repeated(self, node, states):
        found = set()
        if node.least == 0:
            stays = n.ends_with_edge(node.body)
            found = {state._replace(taken=None) if stays else state for state in states}
        count, seen = 0, []
        while (count := count + 1) <= (count if node.most is None else node.most):
            states = self.after(node.body, states)
            if count >= node.least:
                if states in seen:
                    break
                seen.append(states)
        return found.union(*seen)

    def spelt(self, word, fields, states):
        """Tokens that, end to end, spell the word. The tests' words split only at hyphens."""
        found = set()
        for cut in [*(i for i in range(1, len(word)) if "-" in word[i - 1 : i + 1]), len(word)]:
            test = n.Or(tuple(n.FieldTest(field, n.Value(word[:cut])) for field in fields))
            moved = self.after(n.Token(test), states)
            found |= self.spelt(word[cut:], fields, moved) if word[cut:] else moved
        return found

    def step(self, node, at):
        match node:
            case n.Token(test):
                token = at.token if at.taken is None else at.taken + 1
                if token in self.tokens and self.passes(test, token):
                    yield At(token, token, at.path if at.taken is None else frozenset())
            case n.Argument(name, test):
                first, last, head = self.spans[name]
                here = at.token == head if at.taken is None else at.taken + 1 == first
                if here and self.passes(test, head):
                    yield At(head, last, at.path if at.taken is None else frozenset())
            case n.Edge():
                for token in set(self.neighbours(at.token, node)) - at.path:
                    yield At(token, None, at.path | {at.token})
            case _:
                raise TypeError(node)

    def neighbours(self, token, edge):
        for other in self.tokens:
            child, head = (token, other) if edge.up else (other, token)
            label = edge.label and n.FieldTest("dep", edge.label)
            if self.shard.head[child] == head and self.passes(label, child):
                yield other

    def passes(self, test, token):
        match test:
            case None:
                return True
            case n.Word(text):
                return text.lower() in (self.value("word", token), self.value("lemma", token))
            case n.Not(inner):
                return not self.passes(inner, token)
            case n.And(parts):
                return all(self.passes(part, token) for part in parts)
            case n.Or(parts):
                return any(self.passes(part, token) for part in parts)
            case n.HasEdge(edge, inner):
                return any(self.passes(inner, other) for other in self.neighbours(token, edge))
            case n.FieldTest(field, n.Regex(source), senses):
                values = self.values("form" if field == "word" else field, token, senses)
                return any(re.fullmatch(source, value) for value in values)
            case n.FieldTest(field, n.Value(text), senses):
                return text.lower() in map(str.lower, self.values(field, token, senses))
        raise TypeError(test)

    def values(self, field, token, senses=1):
        tables = wordnet()
        if field == "isa":
            return [tables.synsets[s] for s in hypernyms(self.senses(token, senses))]
        if field == "lexname":
            return [tables.lexnames[tables.lexname_of[s]] for s in self.senses(token, senses)]
        if field == "type":
            return [name for name, tokens in self.shard.types.items() if token in tokens]
        return [self.value(field, token)]

    def senses(self, token, count):
        fields = (self.value(field, token) for field in ("word", "lemma", "pos", "nominal"))
        return list(senses_of(*fields)[:count])

    def value(self, field, token):
        if field == "nominalises":
            return wordnet().verb_behind(self.value("lemma", token))
        if field in ("stem", "suffix"):
            word = self.value("word", token)
            return _STEMMER.stem(word) if field == "stem" else word[-3:]
        if field in ("dep", "ent"):
            column = getattr(self.shard, field)
            return column.values[column.codes[token]]
        column = self.shard.lexicon[field]
        return column.values[column.codes[self.shard.lexeme[token]]]


def oracles(matcher):
    """One for each pair."""
    shard, pairs = matcher.shard, matcher.pairs
    return [Oracle(shard, s, pairs, row) for row, s in enumerate(shard.sentence[pairs.head[0]])]
