# ECNU at SemEval-2010 Task 8. `--recipe ecnu` is SR-5, and `--recipe ecnu:sr-1` is SR-1.
description: Lexical, syntactic and WordNet features, in multi-way or nine binary SVMs.
patterns: patterns/ecnu.yaml
heads: last-noun
answer: sr-5

features:
  lemmas: [lemma]
  between: [porter-stem-between, tag-between]
  phrase: [phrase-label, phrase-word]
  class: [semantic-class]
  meronymy: [meronym, part-meronym, member-meronym]
  containers: [container]

steps:
  - {id: sr-1, learner: multi-way-svm, features: &text [lemmas, between, phrase]}
  - {id: sr-2, learner: binary-svms, threshold: 0.25, choose_features: true, features: *text}
  - {id: sr-3, learner: binary-svms, threshold: 0.5, choose_features: true, features: *text}
  - {id: sr-4, learner: multi-way-svm, features: &all [*text, class, meronymy, containers]}
  - {id: sr-5, learner: binary-svms, threshold: 0.25, choose_features: true, features: *all}
  - {id: sr-6, learner: binary-svms, threshold: 0.5, choose_features: true, features: *all}
  - {id: sr-7, learner: vote, of: [sr-1, sr-2, sr-4, sr-5]}
