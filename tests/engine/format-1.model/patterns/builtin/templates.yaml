types:
  noun: '[pos=NOUN]'
patterns:
  - {id: nearby, match: 'distance <= 6', marks: candidate}
  - {id: denied, match: 'e1 ... not ... e2', marks: negated}
  - {id: word-between, match: 'e1 ... [lemma=$word] ... e2'}
  - {id: argument-field, match: 'arg1[lexname=$field]'}
