"""The second line of a SemEval-2007 record: two senses, and a question with its answer."""

import re
from dataclasses import replace

from relrules.errors import Location, RelrulesError
from relrules.formats.rows import as_label, shown
from relrules.records import Pair

# The released files lack a comma here and a quote there, so each field is looked for alone.
_IS = r"\s*+=\s*+[\"“”]?\s*+"
_SENSE = re.compile(rf"WordNet\s*+\(\s*+e([12])\s*+\){_IS}([^\s\",“”]*+)", re.IGNORECASE)
_QUESTION = re.compile(
    rf"(?<![\w-])([\w-]++\s*+\(\s*+e[12]\s*+,\s*+e[12]\s*+\)){_IS}([\w?]*+)", re.IGNORECASE
)
_LAYOUT = 'the line is like WordNet(e1) = "?", WordNet(e2) = "?", Part-Whole(e1,e2) = "true"'


def is_question(line: str) -> bool:
    return "=" in line and bool(_SENSE.match(line.lstrip()) or _QUESTION.match(line.lstrip()))


def with_question(pair: Pair, line: str, where: Location) -> Pair:
    """A sense that is "?", or that WordNet 3.0 does not have, is left open."""
    from relrules.wordnet.tables import wordnet

    if not (question := _QUESTION.search(line)):
        raise RelrulesError("this line asks about no relation", where, _LAYOUT)
    if (answer := question[2].lower()) not in ("true", "false", "?", ""):
        raise RelrulesError(f"the answer is {shown(answer)}, not true, false or ?", where, _LAYOUT)
    keys = dict(_SENSE.findall(line))
    first, second = (wordnet().synset_of_key(keys.get(number, "")) for number in "12")
    query = str(as_label(question[1], where))
    return replace(pair, label=answer.strip("?") or None, query=query, senses=(first, second))
