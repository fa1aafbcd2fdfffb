# SRD, entered as UCD-S1 at SemEval-2007 Task 4. It needs an index: --corpus INDEX.
# `--recipe srd` is the vote, and `--recipe srd:model-1` the first of its five models.
description: WordNet hypernyms and corpus phrases, in five polynomial SVMs that vote.
patterns: patterns/srd.yaml

features:
  hypernyms: {cues: [hypernym], wordnet_layers: 8}

steps:
  - {id: model-1, learner: binary-svms, order: roles, degree: 2, threshold: 0.45,
     features: [hypernyms, joining-verb]}
  - {id: model-2, learner: binary-svms, order: roles, degree: 2, threshold: 0.45,
     features: [hypernyms, joining-verb-or-preposition]}
  - {id: model-3, learner: binary-svms, order: roles, degree: 2, threshold: 0.45,
     features: [hypernyms, phrasal-verb-before, phrasal-verb-after]}
  - {id: model-4, learner: binary-svms, order: roles, degree: 2, threshold: 0.45,
     features: [hypernyms, verb-or-preposition-before, verb-or-preposition-after]}
  - {id: model-5, learner: binary-svms, order: roles, degree: 2, threshold: 0.45,
     features: [hypernyms, nominalised-verb, frequent-case-role]}
  - {id: vote, learner: vote, each_relation: true, of: [model-1, model-2, model-3, model-4, model-5]}
