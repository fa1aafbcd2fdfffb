# What sets `negated` and `hedged` on a result. These cues know no relation. They look only at the
# words on the dependency path between the two arguments and at what governs those, so a "not" or
# a "may" elsewhere in the sentence marks nothing. Each is tried with the roles in both orders.

classes:
  # `arg1 @path-to [test] @path-on arg2` finds a word on the path. A word says nothing of its
  # conjuncts and adverbial clauses: "did not spread but caused Y" asserts Y.
  path-to: '(<* </(?!conj|advcl).*/)?'
  path-on: '(<+ | >/(?!conj|advcl).*/) >*'

  only-word: [only, just, merely, simply, solely, alone]
  bears-not: >-
    [!pos=/NOUN|PROPN/ & >neg[not | "n't" | never] & !>/advmod|preconj/[@only-word]
    & !>neg[>[@only-word]] | >/advmod|neg/[never | neither | nor | hardly | scarcely
    | longer & >[no]]]
  bears-no: '[>/det|neg|preconj/[no | neither] | >cc[nor] | word=none | word=neither]'
  failing-word: [cease, fail, incapable, refuse, unable]
  evidence-noun: [basis, data, evidence, indication, proof, reason, sign, suggestion]
  denying-verb: [deny, disprove, refute]
  accepting-verb:
    [appear, believe, confirm, demonstrate, establish, expect, find, indicate, mean, prove, seem,
     show, suggest, think]

  modal-word: '[tag=MD & !(will | shall | "wo" | word=/.ll/)]'
  doubting-adverb:
    [allegedly, apparently, arguably, conceivably, likely, maybe, perhaps, possibly, potentially,
     presumably, probably, purportedly, reportedly, seemingly, supposedly]
  doubting-adjective:
    [alleged, capable, conceivable, doubtful, likely, plausible, possible, potential, presumed,
     probable, putative, supposed, suspected, uncertain, unclear, unlikely]
  supposing-verb:
    [allege, appear, argue, assume, believe, claim, doubt, expect, fear, guess, hint, hope,
     hypothesise, hypothesize, imagine, imply, postulate, predict, presume, propose, reckon, seem,
     speculate, suggest, suppose, suspect, theorise, theorize, think, wonder, worry]
  supposing-noun:
    [allegation, assumption, belief, chance, claim, concern, fear, hypothesis, idea, possibility,
     rumor, rumour, speculation, suggestion, suspicion, theory]
  intending-verb:
    [aim, attempt, hope, intend, plan, promise, propose, seek, threaten, try,
     want, wish]

patterns:
  - id: negated-by-not
    match: >-
      arg1 @path-to [@bears-not | <conj[@bears-not & >cc[or | nor]] & !>/nsubj.*/
      | <xcomp[@bears-not]] @path-on arg2
    marks: negated
    examples:
      - The <e1>leak</e1> did not cause the <e2>outage</e2>.
      - The <e1>tablets</e1> never relieved her <e2>cough</e2>.
      - The <e2>crack</e2> wasn't made by the <e1>frost</e1>.
      - The <e1>firm</e1> no longer owns the <e2>mine</e2>.
      - The <e1>leak</e1> did not cause or prolong the <e2>outage</e2>.
      - The <e1>leak</e1> continued but did not cause an <e2>outage</e2>.
      - The <e1>talk</e1> was not about <e2>whales</e2>.
    counterexamples:
      - <e1>Noise</e1> not only disturbs <e2>sleep</e2>, it harms hearing.
      - The <e1>leak</e1> does not just waste <e2>water</e2>.
      - The <e1>leak</e1>, which we did not notice, caused the <e2>outage</e2>.
      - The <e1>leak</e1> did not stop but caused an <e2>outage</e2>.
      - The <e1>lid</e1> of the <e2>jar</e2> is not tight.
      - We did not sleep because the <e1>storm</e1> shook the <e2>house</e2>.

  - id: negated-by-contrast
    match: >-
      ("," not | rather than | instead of) [pos=ADP]? [pos=/DET|ADJ/]* arg1
      (</conj|appos|dep|pobj|prep/+ < >* | <+ [pos=VERB] >+) arg2
      | [pos=VERB] not [pos=ADP]? [pos=/DET|ADJ/]* arg1 <+ [pos=VERB] >+ arg2
    marks: negated
    examples:
      - The <e1>frost</e1> cracked the pipe, not the <e2>tank</e2>.
      - The <e2>rot</e2> came not from <e1>damp</e1> but from beetles.
    counterexamples:
      - The <e1>frost</e1> cracked the <e2>pipe</e2>, not the tank.
      - She mended the pipe, not the <e1>lid</e1> of the <e2>tank</e2>.

  - id: negated-by-no
    match: 'arg1 @path-to [@bears-no | <conj[@bears-no & >cc[or | nor]]] @path-on arg2'
    marks: negated
    examples:
      - The <e1>leak</e1> caused no <e2>damage</e2>.
      - No <e1>insurer</e1> covers such <e2>losses</e2>.
      - None of the <e1>tablets</e1> relieved the <e2>cough</e2>.
      - Neither the heat nor the <e1>dust</e1> harmed the <e2>engine</e2>.
    counterexamples:
      - There is no cure for the <e2>rot</e2> caused by this <e1>fungus</e1>.
      - With no warning, the <e1>storm</e1> wrecked the <e2>pier</e2>.

  - id: negated-by-without
    match: 'arg1 <* >* [without] >+ arg2'
    marks: negated
    examples:
      - The <e1>storm</e1> passed without causing any <e2>damage</e2>.
      - She bought a <e1>teapot</e1> without a <e2>lid</e2>.
    counterexamples:
      - The <e1>storm</e1> wrecked the <e2>pier</e2> without warning.

  - id: negated-by-failure
    match: >-
      arg1 <* >* [@failing-word] (>xcomp | >prep [of] >pcomp) >* arg2
      | arg1 @path-to [pos=VERB & <xcomp[@failing-word]] @path-on arg2
    marks: negated
    examples:
      - The <e1>tablets</e1> failed to relieve the <e2>cough</e2>.
      - The <e1>plant</e1> was unable to produce <e2>steel</e2>.
      - They refused to ship the <e1>piano</e1> to the <e2>island</e2>.
    counterexamples:
      - The <e1>pump</e1> failed and caused a <e2>flood</e2>.

  - id: negated-by-denial
    match: >-
      arg1 <* [pos=/VERB|AUX/ & </ccomp|acl|relcl/[@denying-verb & !@bears-not
      | @accepting-verb & (@bears-not | >nsubj[@bears-no] | <[@evidence-noun & @bears-no])
      | @evidence-noun & (>[no | little] | </dobj|attr/[@bears-not])
      | be & (@bears-not & >[true | case] | !@bears-not & >[false | untrue | myth]
      | >attr[@evidence-noun & >[no | little]])] & >/nsubj.*/[!tag=WDT]] @path-on arg2
    marks: negated
    examples:
      - There is no evidence that the <e1>masts</e1> cause <e2>headaches</e2>.
      - The firm denied that its <e1>factory</e1> polluted the <e2>river</e2>.
      - It is not true that <e1>toads</e1> give people <e2>warts</e2>.
      - The trial did not show that the <e1>tablets</e1> relieve <e2>pain</e2>.
    counterexamples:
      - There is good evidence that the <e1>masts</e1> cause <e2>headaches</e2>.
      - There is no evidence that the <e1>lid</e1> of the <e2>jar</e2> was loose.

  - id: hedged-by-modal
    match: >-
      arg1 @path-to [>aux[@modal-word] | tag=/VBN?/ & !>aux & <conj[>aux[@modal-word]]
      | </xcomp|advcl/[>aux[@modal-word]] & (dep=xcomp | tag=VBG & !>/aux|nsubj/)] @path-on arg2
    marks: hedged
    examples:
      - A <e1>leak</e1> might cause an <e2>outage</e2>.
      - The <e2>crack</e2> could have been made by <e1>frost</e1>.
      - The <e1>mould</e1> may spread and spoil the <e2>grain</e2>.
    counterexamples:
      - The <e2>crack</e2> made by the <e1>frost</e1> may widen.
      - The <e1>leak</e1>, which may be old, caused the <e2>outage</e2>.

  - id: hedged-by-adverb
    match: >-
      arg1 @path-to [>advmod[@doubting-adverb] | <acl[>advmod[@doubting-adverb]]] @path-on arg2
      | arg1 <* >* [>amod[@doubting-adjective] | @doubting-adjective] >+ arg2
    marks: hedged
    examples:
      - The <e1>leak</e1> probably caused the <e2>outage</e2>.
      - The <e1>leak</e1> is likely to cause an <e2>outage</e2>.
      - <e1>Frost</e1> is a possible cause of the <e2>crack</e2>.
    counterexamples:
      - The <e1>leak</e1> certainly caused the <e2>outage</e2>.
      - The <e1>leak</e1> caused the <e2>outage</e2>, which will probably last.

  - id: hedged-by-belief
    match: >-
      arg1 <* >* [@supposing-verb | @intending-verb | say & tag=VBN]
      (>/xcomp|oprd/ | >prep [of] >pcomp) >* arg2
      | arg1 @path-to [>aux[to] & </xcomp|acl/[@intending-verb]] @path-on arg2
    marks: hedged
    examples:
      - The <e1>fungus</e1> is thought to cause the <e2>rot</e2>.
      - The <e1>firm</e1> is suspected of polluting the <e2>river</e2>.
      - The <e1>tablets</e1> seem to relieve <e2>pain</e2>.
      - The <e1>firm</e1> plans to build a <e2>dam</e2>.
      - They hope to ship the <e1>piano</e1> to the <e2>island</e2>.
    counterexamples:
      - The <e1>fungus</e1> is known to cause the <e2>rot</e2>.

  - id: hedged-by-report
    match: >-
      arg1 <* [pos=/VERB|AUX/ & (</ccomp|acl/[@supposing-verb & pos=VERB
      | be & >acomp[@doubting-adjective] | @supposing-noun & >/acl|ccomp/[>mark]]
      | >parataxis[@supposing-verb])] @path-on arg2
    marks: hedged
    examples:
      - The survey suggests that <e1>noise</e1> disturbs <e2>sleep</e2>.
      - Vets suspect that a <e1>fungus</e1> killed the <e2>frogs</e2>.
      - It is possible that the <e1>frost</e1> cracked the <e2>pipe</e2>.
    counterexamples:
      - The survey proved that <e1>noise</e1> disturbs <e2>sleep</e2>.
      - We think that the <e1>lid</e1> of the <e2>jar</e2> is loose.

  - id: hedged-by-condition
    match: 'arg1 @path-to [>/mark|advmod/[if | unless | whether]] @path-on arg2'
    marks: hedged
    examples:
      - If the <e1>leak</e1> causes an <e2>outage</e2>, call us.
      - They asked whether the <e1>tablets</e1> relieve <e2>pain</e2>.
    counterexamples:
      - If you must know, the <e1>leak</e1> caused the <e2>outage</e2>.

  # The second form is for short questions, whose verb the parser often takes for a noun.
  - id: hedged-by-question
    match: >-
      arg1 <* [pos=/VERB|AUX/ & >punct["?"]] @path-on arg2
      | [word=/(?i)do|does|did|can|could|will|would/] [pos=/DET|ADJ/]* arg1 [!of]
      [pos=/DET|ADJ|ADP/]* arg2 "?"
      | [word=/Is|Are|Was|Were/] [pos=/DET|ADJ/]* arg1 [tag=VBN] [pos=/DET|ADJ|ADP/]* arg2 "?"
    marks: hedged
    examples:
      - Did the <e1>leak</e1> cause the <e2>outage</e2>?
      - Does <e1>sugar</e1> cause <e2>decay</e2>?
      - Is the <e2>rot</e2> caused by a <e1>fungus</e1>?
    counterexamples:
      - Who repaired the <e2>damage</e2> caused by the <e1>storm</e1>?
      - Is the <e1>lid</e1> of the <e2>jar</e2> loose?
