# UNITN at SemEval-2010 Task 8, the part-of-speech context counter.
#   --recipe unitn           RIPPER at every step
#   --recipe unitn:tree      a C4.5-style tree at every step
#   --recipe unitn:swapped   the relation is estimated before the direction
description: Part-of-speech counts, in three steps from direction to relation to label.
patterns: patterns/unitn.yaml
answer: ripper

features:
  preposition-between: [from-between, in-between, on-between, by-between, of-between, to-between]
  e1-part-of-speech: [e1-noun, e1-adjective]
  e2-part-of-speech: [e2-noun, e2-adjective]

steps:
  - id: direction
    predicts: direction
    learner: ripper
    features: &context
      [prepositions, nouns, lexical-verbs, be-verbs, have-verbs, do-verbs, modal-verbs,
       conjunctions, adjectives, determiners, pronouns, punctuation, negative-particles,
       words-between, verbs-between, preposition-between, e1-part-of-speech, e2-part-of-speech]
  # A step named as a feature passes on its estimate: these are features 19 and 20.
  - {id: relation, predicts: relation, learner: ripper, features: [*context, direction]}
  - {id: ripper, learner: ripper, select: cfs, features: [*context, direction, relation]}

  - {id: tree-direction, predicts: direction, learner: tree, features: *context}
  - {id: tree-relation, predicts: relation, learner: tree, features: [*context, tree-direction]}
  - {id: tree, learner: tree, select: cfs, features: [*context, tree-direction, tree-relation]}

  - {id: relation-first, predicts: relation, learner: ripper, features: *context}
  - {id: direction-second, predicts: direction, learner: ripper, features: [*context, relation-first]}
  - {id: swapped, learner: ripper, select: cfs, features: [*context, direction-second, relation-first]}
