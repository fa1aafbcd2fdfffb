# ECNU's six feature sets.

classes:
  phrase-head: '[pos=VERB | pos=AUX | pos=ADP]'

patterns:
  # 1
  - {id: lemma, match: 'arg1[lemma=$word]'}

  # 2
  - {id: porter-stem-between, match: 'e1 ... [stem=$stem] ... e2'}
  - {id: tag-between, match: 'e1 ... [tag=$tag] ... e2'}

  # 3: climb from the noun to the first verb or preposition. Its part of speech labels the phrase.
  - {id: phrase-label, match: 'arg1 (< [!@phrase-head])* < [pos=$label & @phrase-head]'}
  - {id: phrase-word, match: 'arg1 (< [!@phrase-head])* < [lemma=$word & @phrase-head]'}

  # 4: WordNet is asked for the compound first, and then for the head, and gives its first sense.
  - {id: semantic-class, match: 'arg1[lexname=$class]'}

  # 5: a holonym of one noun is a synonym or hypernym of the other, and of which type it is.
  - {id: meronym, match: 'any(part_of:all(arg1, arg2), member_of:all(arg1, arg2), substance_of:all(arg1, arg2))'}
  - {id: part-meronym, match: 'part_of:all(arg1, arg2)'}
  - {id: member-meronym, match: 'member_of:all(arg1, arg2)'}

  # 6
  - {id: container, match: 'arg1[isa:all=container.n.01]'}
