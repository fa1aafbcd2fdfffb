# Side effects of drugs, from two term lists and ten cues. The drugs in drugs.txt are invented.

types:
  drug: {file: drugs.txt}
  effect: {file: effects.txt}

signatures:
  - Drug-Effect(drug, effect)

classes:
  # A word that belongs to neither kind of term and stays within the clause.
  other-word: '[!type=drug & !type=effect & !(";" | ":" | but | while | whereas)]'
  # "rash, tremor and ..." or "... zorvatin and kestamol"
  more-effects: '([type=effect] | "," | and | or | [pos=ADJ | pos=DET] | "(" []{1,3} ")")*'
  more-drugs: '([type=drug] | "," | and | or | "-" | [pos=ADJ | pos=DET | pos=NOUN] | "(" []{1,3} ")")*'
  causing: [cause, induce, produce, precipitate, provoke, trigger]

patterns:
  - id: drug-induced
    match: 'arg1 ("(" []{1,3} ")" | ")")? "-"? (induced | associated | related) @more-effects arg2'
    relation: Drug-Effect
    examples: ['We saw <e1>zorvatin</e1>-induced <e2>tremor</e2>.']
    counterexamples: ['We gave <e1>zorvatin</e1> for <e2>tremor</e2>.']

  - id: induced-by
    match: 'arg2 @more-effects @other-word{0,3} @causing by @other-word{0,4} @more-drugs arg1'
    relation: Drug-Effect
    examples: ['The <e2>rash</e2> was induced by <e1>zorvatin</e1>.']

  - id: drug-causes
    match: 'arg1 @other-word{0,6} ([@causing & !>agent & !>prep[of]] | result in | lead to) @other-word{0,2} @more-effects arg2'
    relation: Drug-Effect
    examples: ['<e1>Zorvatin</e1> can cause <e2>tremor</e2>.']

  - id: due-to
    match: 'arg2 @more-effects @other-word{0,2} (due | secondary | related | attributable | attributed) to @other-word{0,4} @more-drugs arg1'
    relation: Drug-Effect
    examples: ['He had a <e2>rash</e2> due to <e1>zorvatin</e1>.']

  - id: effect-associated-with
    match: 'arg2 @more-effects @other-word{0,3} (associated | association) with @other-word{0,4} @more-drugs arg1'
    relation: Drug-Effect
    examples: ['<e2>Tremor</e2> is associated with <e1>zorvatin</e1>.']

  - id: drug-associated-with
    match: 'arg1 @other-word{0,5} associated with @other-word{0,3} @more-effects arg2'
    relation: Drug-Effect
    examples: ['<e1>Zorvatin</e1> has been associated with <e2>tremor</e2>.']

  - id: after-drug
    match: 'arg2 @more-effects @other-word{0,5} (after | following | during) @other-word{0,5} @more-drugs arg1'
    relation: Drug-Effect
    examples: ['She had a <e2>rash</e2> after taking <e1>zorvatin</e1>.']

  - id: developed-on-drug
    match: 'arg1 @other-word{0,10} (develop | experience) @other-word{0,2} @more-effects arg2'
    relation: Drug-Effect
    examples: ['A man who took <e1>zorvatin</e1> developed a <e2>rash</e2>.']

  - id: in-patient-on-drug
    match: 'arg2 @more-effects @other-word{0,2} (in | while) @other-word{0,6} (receiving | taking | on | treated with) @other-word{0,2} @more-drugs arg1'
    relation: Drug-Effect
    examples: ['We saw <e2>tremor</e2> in a patient taking <e1>zorvatin</e1>.']
    counterexamples: ['The <e2>tremor</e2> was treated with <e1>zorvatin</e1>.']

  - id: side-effect-of
    match: 'arg2 @other-word{0,6} (complication | effect | reaction) (of | to) @other-word{0,3} arg1'
    relation: Drug-Effect
    examples: ['<e2>Tremor</e2> is a rare side effect of <e1>zorvatin</e1>.']
