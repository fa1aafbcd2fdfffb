# Templates. Each filling that two training pairs share becomes a feature, and is itself a
# pattern that can be pasted into a cue. `only: fallback` keeps a template out of the rules,
# for features that help the SVM but would make a poor reason.

classes:
  # Words that dress up a noun phrase and say nothing about the relation.
  filler: '[pos=DET | pos=ADJ | pos=ADV | pos=NUM | pos=PUNCT | pos=NOUN | pos=PROPN | dep=poss | dep=amod]'

patterns:
  # The two nouns
  - {id: argument-lemma, match: 'arg1[lemma=$word]'}
  - {id: argument-kind, match: 'arg1[isa=$kind]'}
  - {id: argument-field, match: 'arg1[lexname=$field]'}
  - {id: argument-kind-loosely, match: 'arg1[isa:3=$kind]', only: fallback}
  - {id: argument-ending, match: 'arg1[suffix=$ending]', only: fallback}
  - {id: argument-tag, match: 'arg1[tag=$tag]', only: fallback}
  - {id: argument-function, match: 'arg1[dep=$dep]', only: fallback}
  - {id: tag-before, match: '[tag=$tag] arg1', only: fallback}
  - {id: tag-after, match: 'arg1 [tag=$tag]', only: fallback}
  - {id: argument-modifier, match: 'arg1 >$dep [lemma=$word]', only: fallback}
  - {id: both-fields, match: 'e1[lexname=$first] ... e2[lexname=$second]', only: fallback}

  # Tried when many arguments are names, and kept if they help.
  - {id: argument-entity, match: 'arg1[ent=$label]'}
  - {id: both-entities, match: 'e1[ent=$first] ... e2[ent=$second]', only: fallback}
  - {id: entity-between, match: 'e1 ... [ent=$label] ... e2'}

  # The words between them
  - {id: word-between, match: 'e1 ... [$word & !pos=DET] ... e2'}
  - {id: stem-between, match: 'e1 ... [stem=$stem] ... e2', only: fallback}
  - {id: bigram-between, match: 'e1 ... [lemma=$first] [lemma=$second] ... e2', only: fallback}
  - {id: word-after-e1, match: 'e1 $word'}
  - {id: word-before-e2, match: '[$word & !@filler] @filler* e2'}
  - {id: word-before-e1, match: '[lemma=$word] e1', only: fallback}
  - {id: word-after-e2, match: 'e2 [lemma=$word]', only: fallback}
  - {id: joining-phrase, match: 'e1 (@filler* [lemma=$word & !@filler]){1,4} @filler* e2'}
  - {id: joining-tags, match: 'e1 [tag=$tag]{0,4} e2', only: fallback}
  - {id: verb-preposition, match: 'e1 ... [lemma=$verb & pos=VERB] >/prep|agent/ [lemma=$preposition] >pobj e2'}
  - {id: verb-kind-between, match: 'e1 ... [pos=VERB & isa=$kind] ... e2', only: fallback}
  - {id: noun-kind-between, match: 'e1 ... [pos=NOUN & isa=$kind] ... e2', only: fallback}
  - {id: verb-field-between, match: 'e1 ... [pos=VERB & lexname=$field] ... e2', only: fallback}
  - {id: e1-field-and-word, match: 'e1[lexname=$field] ... [lemma=$word & !@filler] ... e2', only: fallback}
  - {id: e2-field-and-word, match: 'e1 ... [lemma=$word & !@filler] ... e2[lexname=$field]', only: fallback}
  - {id: distance, match: 'distance = $tokens', only: fallback}

  # The dependency tree
  - {id: path-labels, match: 'e1 <$up{0,3} >$down{0,3} e2'}
  - {id: path-word, match: 'arg1 <* [lemma=$word] (<+ >* | >+) arg2', only: fallback}
  - {id: path-edge-and-word, match: 'arg1 <* <$dep [lemma=$word] (<+ >* | >+) arg2', only: fallback}
  - {id: path-with-words, match: 'arg1 (<$up [lemma=$above]){1,2} (> [lemma=$below]){0,1} >$down arg2', only: fallback}
  - {id: path-verb-kind, match: 'arg1 <+ [pos=VERB & isa=$kind] >+ arg2', only: fallback}
  - {id: governor, match: 'arg1 <$dep [lemma=$word]'}
  - {id: governor-kind, match: 'arg1 <$dep [pos=VERB & isa=$kind]', only: fallback}
  - {id: preposition-and-governor, match: 'arg1 <pobj [lemma=$preposition] < [lemma=$word]'}
  - {id: verb-frame, match: 'arg1 @subject-of [lemma=$verb] @to-object arg2', only: fallback}

  # "X of Y" and its like, which in running text turn on what X and Y are
  - {id: noun-and-preposition, match: 'arg1[lemma=$noun] >prep [lemma=$preposition] >pobj arg2', only: fallback}
  - {id: preposition-and-noun, match: 'arg1 >prep [lemma=$preposition] >pobj arg2[lemma=$noun]', only: fallback}
  - {id: kind-and-preposition, match: 'arg1[isa=$kind] >prep [lemma=$preposition] >pobj arg2', only: fallback}
  - {id: preposition-and-kind, match: 'arg1 >prep [lemma=$preposition] >pobj arg2[isa=$kind]', only: fallback}
  - {id: fields-and-link, match: 'e1[lexname=$first] @filler* [lemma=$word & !@filler] @filler* e2[lexname=$second]', only: fallback}
