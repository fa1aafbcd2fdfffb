# UNITN's features 1 to 18. A count becomes one feature for each "at least this many", which is
# how RIPPER and C4.5 cut a number.

classes:
  auxiliary: [be, have, do]

patterns:
  # 1-13: parts of speech in the sentence
  - {id: prepositions, match: 'count([pos=ADP], sentence) >= $n'}
  - {id: nouns, match: 'count([pos=NOUN | pos=PROPN], sentence) >= $n'}
  - {id: lexical-verbs, match: 'count([tag=/VB.?/ & !@auxiliary], sentence) >= $n'}
  - {id: be-verbs, match: 'count([lemma=be], sentence) >= $n'}
  - {id: have-verbs, match: 'count([lemma=have], sentence) >= $n'}
  - {id: do-verbs, match: 'count([lemma=do], sentence) >= $n'}
  - {id: modal-verbs, match: 'count([tag=MD], sentence) >= $n'}
  - {id: conjunctions, match: 'count([pos=CCONJ | pos=SCONJ], sentence) >= $n'}
  - {id: adjectives, match: 'count([pos=ADJ], sentence) >= $n'}
  - {id: determiners, match: 'count([pos=DET], sentence) >= $n'}
  - {id: pronouns, match: 'count([pos=PRON], sentence) >= $n'}
  - {id: punctuation, match: 'count([pos=PUNCT], sentence) >= $n'}
  - {id: negative-particles, match: 'count([lemma=not], sentence) >= $n'}

  # 14-16: between the entities
  - {id: words-between, match: 'distance >= $n'}
  - {id: verbs-between, match: 'count([tag=/VB.?|MD/], between) >= $n'}
  - {id: from-between, match: 'e1 ... from ... e2'}
  - {id: in-between, match: 'e1 ... in ... e2'}
  - {id: on-between, match: 'e1 ... on ... e2'}
  - {id: by-between, match: 'e1 ... by ... e2'}
  - {id: of-between, match: 'e1 ... of ... e2'}
  - {id: to-between, match: 'e1 ... to ... e2'}

  # 17-18: each entity is a noun, an adjective or neither
  - {id: e1-noun, match: 'e1[pos=NOUN | pos=PROPN]'}
  - {id: e1-adjective, match: 'e1[pos=ADJ]'}
  - {id: e2-noun, match: 'e2[pos=NOUN | pos=PROPN]'}
  - {id: e2-adjective, match: 'e2[pos=ADJ]'}
