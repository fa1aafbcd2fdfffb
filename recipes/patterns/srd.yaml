# SRD's features. None reads the pair's own sentence: they come from WordNet and from the index
# that --corpus names. `:20` keeps the 20 commonest phrases of a noun or of a pair.

patterns:
  # The given sense, or else the first
  - {id: hypernym, match: 'arg1[isa=$kind]'}

  # Between the two nouns, in either order
  - {id: joining-verb, match: 'joined_by:20(arg1, arg2, $phrase, verb)'}
  - {id: joining-verb-or-preposition, match: 'joined_by:20(arg1, arg2, $phrase)'}

  # Straight before and after each noun
  - {id: phrasal-verb-before, match: 'preceded_by:20(arg1, $phrase, phrasal)'}
  - {id: phrasal-verb-after, match: 'followed_by:20(arg1, $phrase, phrasal)'}
  - {id: verb-or-preposition-before, match: 'preceded_by:20(arg1, $phrase)'}
  - {id: verb-or-preposition-after, match: 'followed_by:20(arg1, $phrase)'}

  - {id: nominalised-verb, match: 'arg1[nominalises=/.+/]'}
  - {id: frequent-case-role, match: 'case_role(arg1, $role)'}
