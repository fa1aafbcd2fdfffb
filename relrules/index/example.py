"""The pattern that a marked sentence implies: the dependency path between its two nouns."""

from relrules.corpus.annotate import annotate_pairs
from relrules.corpus.parser import Parser
from relrules.corpus.shard import Shard
from relrules.errors import RelrulesError
from relrules.progress import Progress
from relrules.records import Pair
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.syntax.spelling import single_token, word_test


def pattern_like(example: str, parser: Parser, progress: Progress) -> str:
    """For "The <e1>flood</e1> resulted from <e2>rain</e2>", e1 <nsubj result >prep from >pobj e2.

    As in any pattern, e1 is the noun that comes first.
    """
    shard, pairs = annotate_pairs([Pair.marked(example)], parser, progress=progress)
    up, down = (_ancestry(shard, int(head)) for head in pairs.head[:, 0])
    if up[-1] != down[-1]:
        hint = "mark two nouns of one plain sentence"
        raise RelrulesError("the parser found no path between e1 and e2", hint=hint)
    while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
        del up[-1], down[-1]
    deps, lemmas = shard.dep.strings(), shard.lexicon["lemma"].strings()
    edges = [n.Edge(True, n.Value(deps[token])) for token in up[:-1]]
    edges += [n.Edge(False, n.Value(deps[token])) for token in down[-2::-1]]
    words = [word_test(lemmas[shard.lexeme[token]]) for token in [*up, *down[-2::-1]][1:-1]]
    stops = [*(word if single_token(word) else n.Token(word) for word in words), n.Argument("e2")]
    steps = (part for step in zip(edges, stops, strict=True) for part in step)
    return to_text(n.Seq((n.Argument("e1"), *steps)))


def _ancestry(shard: Shard, token: int) -> list[int]:
    """The token, its head, and so on up to the root."""
    tokens = [token]
    while (token := int(shard.head[token])) >= 0:
        tokens.append(token)
    return tokens
