"""`explain`: the parse of one sentence, and the grounds of each answer in it."""

import re
from dataclasses import replace

import numpy as np

from relrules.authoring.candidacy import claimed_rows, unmarked, why_no_candidate
from relrules.authoring.explanation import Decision, Explanation, Token
from relrules.authoring.misses import ORDERS, Tracer, form_of
from relrules.authoring.reasons import Reasons
from relrules.authoring.why_not import Ruling, entry_called, nearest_misses, why_not_on
from relrules.classification import as_marked
from relrules.corpus.parser import Parser
from relrules.corpus.shard import Shard
from relrules.decision import FALLBACK, Only
from relrules.errors import Location, RelrulesError, suggest
from relrules.gold import listed_relations
from relrules.match.senses import senses_of
from relrules.model import Model
from relrules.records import TAG, Document, Pair, check_sentence_length
from relrules.reporting import results_of
from relrules.scene import Scene
from relrules.syntax.expand import orientations
from relrules.wordnet.tables import wordnet


def explain(
    model: Model,
    sentence: str | Pair,
    why_not: str | None,
    between: tuple[str, str] | None,
    only: Only,
    min_confidence: float,
) -> Explanation:
    entry = entry_called(why_not, model) if why_not else None
    if isinstance(sentence, str) and TAG.search(sentence):
        sentence = Pair.marked(sentence)
    if isinstance(sentence, Pair):
        if between:
            raise RelrulesError("the sentence has its pair marked", hint="leave out --between")
        pair = replace(sentence, offset=0)
        found = _scene(pair, model, model.parser(only)).marked()
        ruling = Ruling(model, found, model.decide(found, only, [pair]), [pair], only, 0)
        misses = [why_not_on(entry, ruling, 0)] if entry else []
        notes = _candidacy(model, pair, only)
        return Explanation(
            pair.text, True, _tokens(found.shard), _decisions(ruling, [0]), misses, notes
        )

    check_sentence_length(sentence)
    if not any(map(str.isalnum, sentence)):
        raise RelrulesError("the sentence has no word", hint='write, say, "Fog caused the delay."')
    document = unmarked(_pair_of(sentence, between), "1") if between else Document("1", sentence)
    scene = _scene(document, model, model.parser(only, in_text=True))
    found = model.candidates.pairs_in(scene)
    ruling = Ruling(model, found, model.decide(found, only), (), only, min_confidence)
    rows, notes = [*range(len(found))], []
    if between:
        [listed] = listed_relations(found)
        if not (rows := [row for row, _ in claimed_rows(listed)]):
            notes = [f"never a candidate: {why_no_candidate(found, listed, model.library)}"]
    elif not rows:
        notes = ["no pair is a candidate; name two words with --between to learn why"]
    misses = []
    if entry:
        misses = (
            [why_not_on(entry, ruling, r) for r in rows]
            if between
            else nearest_misses(entry, ruling)
        )
    return Explanation(
        sentence, False, _tokens(found.shard), _decisions(ruling, rows), misses, notes
    )


def _scene(record: Pair | Document, model: Model, parser: Parser) -> Scene:
    scene = Scene.parse([record], parser, model.library.types)
    scene.matcher.tests.knowledge = model.knowledge
    return scene


def _pair_of(sentence: str, words: tuple[str, str]) -> Pair:
    """The first place of each word; the second, if the same word is named twice."""
    spans: list[tuple[int, int]] = []
    for word in words:
        places = re.finditer(rf"(?<!\w){re.escape(word.strip())}(?!\w)", sentence, re.IGNORECASE)
        if not (span := next((p.span() for p in places if p[0] and p.span() not in spans), None)):
            hint = suggest(word, re.findall(r"\w+", sentence), "write it as the sentence does")
            raise RelrulesError(
                f"the sentence has no '{word}' to pair", Location("--between"), hint
            )
        spans.append(span)
    return Pair(sentence, spans[0], spans[1])


def _candidacy(model: Model, pair: Pair, only: Only) -> list[str]:
    scene = _scene(unmarked(pair), model, model.parser(only))
    [listed] = listed_relations(found := model.candidates.pairs_in(scene))
    if listed.claims:
        return []
    return [f"unmarked, it is never a candidate: {why_no_candidate(found, listed, model.library)}"]


def _tokens(shard: Shard) -> list[Token]:
    tokens = []
    for token, (head, dep) in enumerate(zip(shard.head.tolist(), shard.dep.strings(), strict=True)):
        form, word, lemma, pos, tag, nominal = (
            form_of(shard, token, name)
            for name in ("form", "word", "lemma", "pos", "tag", "nominal")
        )
        sense = next((wordnet().synsets[own] for own in senses_of(word, lemma, pos, nominal)), None)
        span = int(shard.start[token]), int(shard.end[token])
        tokens.append(Token(form, lemma, pos, tag, dep, None if head < 0 else head, sense, *span))
    return tokens


def _decisions(ruling: Ruling, rows: list[int]) -> list[Decision]:
    model, found, answers, marked, only, min_confidence = ruling
    library, fallback = model.library, model.fallback(only, in_text=not marked)
    chosen = [answers[row] for row in rows]
    results = results_of(found[np.array(rows, np.intp)], chosen, library, fallback, model.hash)
    entries, reasons = model.entries, Reasons(library)
    decisions = []
    for row, answer, result in zip(rows, chosen, results, strict=True):
        reported = bool(marked) or model.shows(answer, min_confidence)
        words = result.e1.text, result.e2.text
        decision = Decision(
            as_marked(result, marked[0], 1) if marked else result,
            (int(found.pairs.head[0, row]), int(found.pairs.head[1, row])),
            reported,
            dict(zip(("N1", "N2"), words, strict=True)),
            [],
            overruled=[*ruling.matching(row).items()],
        )
        tracer = Tracer(found, row, library)
        if entry := entries.get(answer.decided_by):
            side = orientations(entry.condition).index(answer.condition)  # type: ignore[arg-type]
            roles = dict(zip("XY", words[:: -1 if side else 1], strict=True))
            decision = replace(
                decision,
                legend=roles if entry.uses_roles else decision.legend,
                reasons=reasons.of_entry(entry, ORDERS[side], tracer),
                overruled=[own for own in decision.overruled if own[0] != entry.id],
            )
        elif fallback and answer.decided_by == FALLBACK and (reported or len(rows) == 1):
            in_favour, against = reasons.of_fallback(fallback, answer.label, tracer)
            decision = replace(decision, reasons=in_favour, against=against)
        decisions.append(decision if decision.reasons else replace(decision, legend={}))
    return decisions
