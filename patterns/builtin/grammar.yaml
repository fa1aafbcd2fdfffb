# English grammar, written once as dependency paths. Every pattern folder inherits these classes.
#
#   arg1 @subject-of [cause & pos=VERB] @to-object arg2
#
# matches "X causes Y", "Y is caused by X", "Y, which X caused", "Y caused by X", "X, which causes
# Y", "X causing Y", "X tends to cause Y" and "X spreads and causes Y", where X and Y may each be a
# conjunct, an apposition or "a kind of X".
#
#   from the noun   to                                              and back
#   @subject-of     the verb whose logical subject it is            @to-subject
#   @object-of      the verb whose logical object it is             @to-object
#   @theme-of       the same, or the intransitive verb it governs   @to-theme
#   @said-of        any predicate of it: "X is Y", "X, found in Y"  @to-predicated
#   @climb          the noun that holds its place in the clause     @descend
#
# Each path ends on the token that it reaches, so the test that follows it applies to that token.

classes:
  # Takes no step: the next test applies to this token, not to the one after it.
  same-token: '>{0}'

  # "A number of X" is about X.
  transparent-noun:
    [all, amount, any, billion, bit, both, couple, deal, dozen, each, few, form, half, handful,
     hundred, kind, lot, majority, many, million, most, much, none, number, one, percent, plenty,
     quantity, range, several, some, sort, thousand, ton, tonne, type, variety]
  relative-pronoun: '[tag=WDT | tag=WP | word=that]'
  # The parser often misses the passive of a bare participle, or tags it as a past tense.
  passive-verb: '[>auxpass | >agent | tag=VBN & !>/aux|dobj|nsubj/]'
  # A verb that takes its subject from the noun or the verb above it.
  subjectless-verb: '[!>/[nc]subj(pass)?|expl/ | dep=relcl & >/nsubj(pass)?/[@relative-pronoun]]'
  # A relative clause that lacks its object: "the harm (that) it did".
  objectless-verb: >-
    [>nsubj[!@relative-pronoun] & !>/dobj|ccomp|attr|xcomp/[!@relative-pronoun]
    & !>advmod[tag=WRB] & !>prep[>pobj[@relative-pronoun]]]
  intransitive-verb: '[!>/dobj|ccomp/ & !(dep=relcl & @objectless-verb)]'
  # "Of" in "a kind of X"; "as" in "Y such as X".
  see-through-link: '[of & <prep[@transparent-noun] | as & >amod[such] | word=including]'

  # The "number" of "a number of X" is never an argument itself.
  not-a-mere-amount: '@same-token [!(@transparent-noun & >prep[of])]'

  climb: '@not-a-mere-amount (</conj|appos/ | <pobj [@see-through-link] <prep)* @same-token'
  descend: '(>/conj|appos/ | >prep [@see-through-link] >pobj)* @not-a-mere-amount @same-token'

  # From a verb to another with the same subject: "tends to V", "is likely to V", "spreads and
  # Vs", "spread, V-ing". In "forces Y to V" the subject changes, so the path stops there.
  to-shared-verb: >-
    (>acomp? >xcomp [!<xcomp[>dobj] & @subjectless-verb]
    | >/conj|advcl/ [@subjectless-verb & (dep=conj | tag=VBG | tag=VB)])* @same-token
  from-shared-verb: >-
    (@same-token [@subjectless-verb & (dep=conj | dep=xcomp & !<xcomp[>dobj] | dep=advcl & (tag=VBG
    | tag=VB))] </xcomp|conj|advcl/ <acomp?)* @same-token

  said-of: >-
    @climb (</nsubj(pass)?/ | >conj* >/relcl|acl/ [@subjectless-verb]) @to-shared-verb
  to-predicated: >-
    @from-shared-verb (>/nsubj(pass)?/ | [@subjectless-verb] </relcl|acl/ <conj*) @descend

  # From a noun to the verb in "V by X", in "V X" or "V and W X", and in "X that Y V".
  agent-of: '@climb <pobj [dep=agent | by & <prep[tag=VBN]] <'
  direct-object-of: >-
    @climb (<dobj (<conj [!>/dobj|prep|ccomp|xcomp/ & !@passive-verb])? | >relcl [@objectless-verb])
    @same-token
  to-direct-object: >-
    @same-token (([!>/dobj|prep|ccomp|xcomp/ & !@passive-verb] >conj)? >dobj | [@objectless-verb]
    <relcl) @descend

  subject-of: '@said-of [!@passive-verb] @same-token | @agent-of'
  object-of: '@said-of [@passive-verb] @same-token | @direct-object-of'
  theme-of: '@said-of [@passive-verb | @intransitive-verb] @same-token | @direct-object-of'

  to-subject: >-
    @same-token ([!@passive-verb] @to-predicated | > [dep=agent | by & <prep[tag=VBN]] >pobj
    @descend)
  to-object: '@same-token [@passive-verb] @to-predicated | @to-direct-object'
  to-theme: '@same-token [@passive-verb | @intransitive-verb] @to-predicated | @to-direct-object'

  # For sequences, which need no parse of the clause: `arg1 @lead-up* "made of" @premodifier* arg2`
  # matches "X, which is mostly made of the finest Y".
  lead-up: '[word="," | @relative-pronoun | pos=AUX | pos=ADV]'
  premodifier: >-
    [pos=/DET|ADJ|NUM/ | tag=HYPH | tag=POS & <case[dep=poss] | dep=/amod|compound|poss|nmod|nummod/
    | pos=ADV & <advmod[dep=amod]]
