# Templates for arguments that have types, and that cost nothing where none has. WordNet seldom
# knows such terms, so what counts is the wording around each one and the rival mentions nearby.

classes:
  typed: '[type=/.+/]'
  link-word: '[pos=ADP | pos=VERB | pos=PART]'
  # What may stand between a preposition and the last item of its list: "with fever, rash and X".
  list-filler: '[@filler | pos=CCONJ]'

patterns:
  - {id: argument-type, match: 'arg1[type=$type]'}
  - {id: both-types, match: 'e1[type=$first] ... e2[type=$second]', only: fallback}
  - {id: type-between, match: 'e1 ... [type=$type] ... e2'}
  - {id: type-before, match: '[type=$type] ... e1'}
  - {id: type-after, match: 'e2 ... [type=$type]'}
  - {id: type-in-list-before, match: '[type=$type] ([pos=CCONJ] | ",")+ arg1'}
  - {id: type-in-list-after, match: 'arg1 ([pos=CCONJ] | ",")+ [type=$type]'}
  - {id: type-below, match: 'arg1 >$dep [type=$type]'}
  - {id: word-before-type, match: '[lemma=$word] [type=$type]', only: fallback}
  - {id: word-and-type-between, match: 'arg1 ... [lemma=$word] [type=$type] ... arg2', only: fallback}

  - {id: typed-lead-word, match: '[lemma=$link & @link-word] @list-filler* arg1[@typed]'}
  - {id: typed-lead-phrase, match: '[lemma=$word] [lemma=$link & @link-word] @list-filler* arg1[@typed]'}
  - {id: typed-word-shortly-before, match: '[lemma=$word] []{0,3} arg1[@typed]'}
  - {id: typed-word-shortly-after, match: 'arg1[@typed] []{0,3} [lemma=$word]'}
  - {id: typed-bigram-before, match: '[lemma=$first] [lemma=$second] arg1[@typed]', only: fallback}
  - {id: typed-word-anywhere-before, match: '[lemma=$word & !pos=DET] ... e1[@typed]', only: fallback}
  - {id: typed-ancestor, match: 'arg1[@typed] <+ [lemma=$word]', only: fallback}
  - {id: typed-preposition, match: 'arg1[@typed] </conj|appos|compound|nmod|amod/* <pobj [lemma=$preposition] < [lemma=$word]'}
