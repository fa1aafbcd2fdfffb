"""What the grammar cannot say: known names, sensible bounds, and where a slot may stand."""

import re

from relrules.errors import suggest
from relrules.syntax import nodes as n
from relrules.wordnet.tables import wordnet

REPEAT_LIMIT = 100
TEXT_LIMIT = 200  # characters in a word or a quotation
REGEX_SIZE_LIMIT = 2_000_000  # its length times each of its repeat counts
WORDNET_FIELDS = ("isa", "lexname")
FIELDS = (
    *("word", "lemma", "stem", "suffix", "nominalises", "pos", "tag", "dep", "ent", "type"),
    *WORDNET_FIELDS,
)
PHRASE_KINDS = ("verb", "phrasal")
CASE_ROLES = ("agent", "patient", "instrument", "location", "source", "goal", "beneficiary")
REGIONS = ("between", "before", "after", "sentence")

_CLOSED_SETS = {
    "pos": "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X",
    "tag": "$ '' `` , . : # -LRB- -RRB- ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN "
    "NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ "
    "WRB XX",
    # spaCy's English labels, then those that only Universal Dependencies has.
    "dep": "root acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound "
    "conj csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj "
    "nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl "
    "xcomp clf cop discourse dislocated fixed flat goeswith iobj list obj obl orphan reparandum "
    "vocative",
}


def check(pattern: n.Node) -> None:
    """Raise a located error for the first fault in the pattern."""
    slots: set[str] = set()
    for node in n.walk(pattern):
        match node:
            case n.FieldTest(field, value, senses):
                if field not in FIELDS:
                    raise node.error(f"unknown token field '{field}'", suggest(field, FIELDS))
                if senses != 1 and field not in WORDNET_FIELDS:
                    raise node.error(f"'{field}' has no senses", "only isa and lexname take :N")
                _check_value(field, value)
            case n.Edge(_, label) if label:
                _check_value("dep", label)
            case n.Word(text) if re.match(r"(e|arg)\d+($|\W)", text, re.IGNORECASE):
                hint = "the arguments are e1, e2, arg1 and arg2; quote this if it is a word"
                raise node.error(f"unknown argument '{text}'", hint)
            case n.Word(text) | n.Text(text) if not text.strip() or len(text) > TEXT_LIMIT:
                hint = 'write the words to match, as in "due to"'
                raise node.error(f"text must have from 1 to {TEXT_LIMIT} characters", hint)
            case n.Repeat():
                _check_repeat(node)
            case n.Link():
                _check_link(node)
            case n.Lookup():
                _check_lookup(node)
            case n.Count():
                _check_count(node)
            case n.Not() | n.Or() | n.HasEdge() | n.Logic():
                _forbid_slots(node, "under !, |, an edge test, all(), any() or not()")
            case n.ClassRef(_, roles) if roles and set(roles) not in ({*n.PLACES}, {*n.ROLES}):
                raise node.error("these are not the two arguments", "write (e1, e2) or (e2, e1)")
            case n.PhraseSlot(_, body):
                _forbid_slots(body, "inside a phrase slot")
        if isinstance(node, n.Slot | n.PhraseSlot):
            if node.name in slots:
                raise node.error(f"slot ${node.name} is used twice", "give each slot its own name")
            slots.add(node.name)


def _check_value(field: str, value: n.Node) -> None:
    if isinstance(value, n.Regex):
        if field == "isa":
            raise value.error("isa takes a synset's name", "write, say, isa=container.n.01")
        _check_regex(value)
    if not isinstance(value, n.Value):
        return
    text = value.text
    if field == "isa" and wordnet().synset(text) is None:
        raise value.error(f"unknown synset '{text}'", _synset_hint(text))
    if field == "lexname" and text.lower() not in map(str.lower, wordnet().lexnames):
        raise value.error(f"unknown lexname '{text}'", suggest(text, wordnet().lexnames))
    if known := _CLOSED_SETS.get(field, "").split():
        name = text.partition(":")[0] if field == "dep" else text
        if name.lower() not in _CLOSED_SETS[field].lower().split():
            raise value.error(f"unknown {field} value '{text}'", suggest(text, known))


def _check_regex(expression: n.Regex) -> None:
    import regex

    source = expression.source
    if re.search(r"(?<!\\)(\\\\)*\(\?\s*([R&\d]|[+-]\s*\d|P\s*[>&])", source):
        raise expression.error("a regular expression cannot call itself", "repeat it with * or +")
    # The compiler writes each repeat out, so the worst case is that they all lie inside each other.
    size = len(source)
    for least in re.findall(r"(?<!\\[pP])\{([^,{}]*)|\)\s*\+", source):
        size *= int(re.sub(r"\D", "", least)[:20] or 1) + 1
        if size > REGEX_SIZE_LIMIT:
            hint = "lower its repeat counts, or use * and +"
            raise expression.error("this regular expression is too large when written out", hint)
    try:
        regex.compile(source)
    except Exception as error:  # besides its own, the library lets several built-in kinds out
        hint = "put \\ before a character that you mean literally"
        raise expression.error(f"bad regular expression: {error}", hint) from None


def _synset_hint(name: str) -> str:
    tables, word = wordnet(), name.partition(".")[0]
    if senses := [sense for pos in "nv" for sense in tables.senses(word, pos)]:
        return f"the senses of '{word}' are {', '.join(tables.synsets[s] for s in senses[:12])}"
    alike = (known for known in tables.synsets if known.startswith(name[:2].lower()))
    return suggest(name if "." in name else f"{name}.n.01", alike, "write word.n.01 or word.v.01")


def _check_repeat(repeat: n.Repeat) -> None:
    least, most = repeat.least, repeat.most
    if most is not None and most < least:
        raise repeat.error("the repeat counts are in the wrong order", f"write {{{most},{least}}}")
    if max(least, most or 0) > REPEAT_LIMIT:
        raise repeat.error(f"a repeat count is over {REPEAT_LIMIT}", "use * or + for no limit")
    if most is None:
        _forbid_slots(repeat.body, "under * or +", "give the repeat a limit, as in {1,3}")


def _check_link(link: n.Link) -> None:
    if {link.source.name, link.target.name} not in ({*n.PLACES}, {*n.ROLES}):
        raise link.error("these are not the two arguments", f"write {link.relation}(e1, e2)")
    if link.synset:
        if link.relation != "shared_hypernym":
            raise link.synset.error(f"{link.relation} takes two arguments", "remove this one")
        _check_value("isa", link.synset)


def _check_lookup(lookup: n.Lookup) -> None:
    test, value, names = lookup.test, lookup.value, {side.name for side in lookup.arguments}
    if test == "joined_by" and names not in ({*n.PLACES}, {*n.ROLES}):
        raise lookup.error("these are not the two arguments", 'write joined_by(e1, e2, "of")')
    if isinstance(value, n.Regex):
        raise value.error(f"{test} takes no regular expression", "write a value, or a slot")
    if test == "case_role":
        if lookup.scope:
            raise lookup.error("case_role takes an argument and a role", f"remove '{lookup.scope}'")
        if isinstance(value, n.Value) and value.text.lower() not in CASE_ROLES:
            raise value.error(f"unknown case role '{value.text}'", suggest(value.text, CASE_ROLES))
    elif test != "estimate" and lookup.scope not in ("", *PHRASE_KINDS):
        hint = suggest(lookup.scope, PHRASE_KINDS)
        raise lookup.error(f"unknown kind of phrase '{lookup.scope}'", hint)


def _check_count(count: n.Count) -> None:
    if count.region not in REGIONS:
        raise count.error(f"unknown region '{count.region}'", suggest(count.region, REGIONS))
    _forbid_slots(count.token, "in the token that is counted")
    if isinstance(count.number, n.Slot) and count.compare not in ("=", ">="):
        raise count.number.error("endless numbers could fill this slot", "compare with = or >=")


def _forbid_slots(node: n.Node, place: str, hint: str = "join it to its test with &") -> None:
    for part in n.walk(node) if n.has_slots(node) else ():
        if isinstance(part, n.Slot | n.PhraseSlot):
            raise part.error(f"a slot cannot stand {place}", hint)
