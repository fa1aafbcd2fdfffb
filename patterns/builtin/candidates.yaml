# Which pairs `extract` asks about, for relations that have no signature. A pair of nouns is a
# candidate if a cue below marks it, or if any cue that names a relation matches it.
#
# A compound such as "bone marrow" is one noun. A cue with `proposes: true` can pair its words:
#   - {id: in-compound, match: 'e1 <compound e2', marks: candidate, proposes: true}

classes:
  # A word that is tagged otherwise, but stands alone where only a noun can: "a result of logging".
  stray-noun: >-
    [(tag=JJ | tag=VBG) & !(many | much | few | several | other | same | own | such | last | first)
    & !>/dobj|prep|ccomp|xcomp|acomp|advmod|prt|nsubj|attr|aux|auxpass/
    & (dep=/nsubj|nsubjpass|dobj|pobj/ | dep=conj & <conj[pos=NOUN])]
  # In "X is a result of Y" and "the cause of Y is X", this noun names the relation between X and Y.
  relation-name: >-
    [(cause | consequence | effect | result | product | byproduct | source | part | component | member)
    & >prep[of] & (dep=attr | <nsubj[be & >attr])]
  noun-head: >-
    [((pos=NOUN | pos=PROPN) & !dep=compound & !dep=amod | @stray-noun) & !@relation-name
    & word=/.*\p{L}.*/]
  # Into a clause with a subject of its own: "X caused Y, but Z may cause W" does not join X to W.
  into-own-clause: '<* >/conj|parataxis|advcl|ccomp/ [>/nsubj|nsubjpass/[!pos=PRON]] >+'
  # A bare heading asserts nothing, so there only a cue that answers makes a candidate.
  is-a-statement: 'count([pos=VERB | pos=AUX | tag="."], sentence) >= 1'
  # Compounds and plain adjectives. "sugar-free" and "drug-induced" stay outside, for cues to see.
  noun-modifier: '[dep=compound & !pos=PUNCT] "-"? | [dep=amod & (pos=ADJ | pos=NOUN | pos=PROPN) & !>punct & !>npadvmod & !>advmod & !tag=JJR & !tag=JJS & !(such | other | same | many | several | few | own | certain | various)]'
  # An edge that leads to another name for the same role, and so does not lengthen a path.
  sideways-up: '</conj|appos/*'
  sideways-down: '>/conj|appos/*'

types:
  noun: '@noun-modifier{0,5} @noun-head'

patterns:
  - id: close-in-the-tree
    if:
      - 'e1 (@sideways-up (<{1,4} | <{0,3} > | <{0,2} >{2} | <? >{3} | >{4}) @sideways-down) e2'
      - not: 'e1 >/conj|appos/+ e2'
      - not: 'any(e1 @into-own-clause e2, e2 @into-own-clause e1)'
      - '@is-a-statement'
    marks: candidate
    examples: ['The <e1>soot</e1> came out of a <e2>chimney</e2>.']
    counterexamples: ['We bought <e1>pears</e1> and <e2>plums</e2>.']

  # The parser often attaches a phrase to the wrong word, so neighbours count whatever it says.
  - id: close-in-the-text
    if:
      - 'distance <= 4'
      - not: 'e1 >/conj|appos/+ e2'
      - not: 'any(e1 @into-own-clause e2, e2 @into-own-clause e1)'
      - '@is-a-statement'
    marks: candidate
    examples: ['She dropped a <e1>coin</e1> into the <e2>slot</e2>.']
    counterexamples: ['We bought <e1>pears</e1> and <e2>plums</e2>.']
