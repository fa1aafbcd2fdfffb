# Cause-Effect: arg1 brings about arg2, which is an event or a state. What gives off light, heat
# or sound causes it; what makes an object is its producer.

classes:
  causing-verb:
    [cause, elicit, engender, incite, induce, instigate, precipitate, provoke, spark, trigger]
  # These are causal only with the right object: "produce pain", but "produce cars".
  yielding-verb:
    [arouse, beget, breed, bring, create, evoke, foster, fuel, generate, give, inflict, make,
     produce, prompt, spawn, stimulate, unleash, wreak, yield]
  emitting-verb: [emit, radiate]
  arising-verb:
    [arise, come, derive, develop, emanate, ensue, flow, follow, grow, radiate, result, spring,
     stem]
  cause-noun: [cause, culprit, trigger]
  effect-noun: [aftereffect, byproduct, complication, consequence, outcome, result, symptom]

  list-link: '["," | and | or]'
  item: '[pos=/NOUN|PROPN|ADJ|VERB/ & !@causing-verb]'
  more-items: '(@list-link+ @item{1,2})*'
  earlier-items: '(@item{1,2} @list-link+)* @item?'

  emission-word:
    [beam, current, echo, emission, energy, field, fume, glare, glow, heat, hum, light, noise, odor,
     odour, pulse, radiation, ray, scent, signal, smell, smoke, sound, steam, vibration, warmth,
     wave]
  harm-word:
    [accident, ache, alarm, avalanche, blackout, blast, blaze, blister, blockage, breakdown, bruise,
     burn, cancellation, casualty, catastrophe, chaos, collapse, collision, commotion, conflict,
     confusion, congestion, corrosion, crack, cramp, crash, crisis, damage, death, decay, decline,
     deficit, delay, destruction, deterioration, devastation, disaster, disruption, disturbance,
     drought, earthquake, epidemic, erosion, error, eruption, explosion, extinction, failure,
     famine, fatigue, fire, flood, flooding, harm, havoc, headache, inflation, irritation,
     landslide, loss, malfunction, mortality, outage, outbreak, outrage, panic, pollution, poverty,
     problem, rash, reaction, recession, riot, scandal, scar, shock, shortage, sore, spill, strain,
     stress, suffering, swelling, tension, trauma, trouble, tsunami, unemployment, unrest, violence,
     war, wrinkle]
  ailment-noun: >-
    [isa=ill_health.n.01 | isa=symptom.n.01 | isa=disorder.n.01 | isa=physical_condition.n.01
    | lexname=noun.feeling]
  typical-effect: '[@ailment-noun | @harm-word | @emission-word]'
  typical-cause: >-
    [isa=microorganism.n.01 | isa=natural_phenomenon.n.01 | isa=drug.n.01 | isa=happening.n.01
    | @ailment-noun | @harm-word | allergen | bacteria | exposure | fungus | germ | parasite | sun
    | toxin]

patterns:
  - id: causes
    means: arg1 is the logical subject, and arg2 the logical object, of a verb such as “cause”
    match: 'arg1 @subject-of [@causing-verb & pos=VERB] @to-object arg2[!@human-noun]'
    relation: Cause-Effect
    examples:
      - A loose <e1>wire</e1> caused the <e2>fire</e2>.
      - The <e2>riot</e2> was sparked by a <e1>rumour</e1>.
      - The <e2>rot</e2> that the <e1>damp</e1> caused is deep.
      - Salt and <e1>frost</e1> tend to cause cracks and <e2>stains</e2>.
    counterexamples:
      - The <e1>donors</e1> support a worthy <e2>cause</e2>.
      - <e1>Salt</e1> and <e2>frost</e2> cause cracks.

  # The parser often takes the verb of a short sentence for a noun.
  - id: causes-in-sequence
    means: the text reads “arg1 causes arg2”, with any verb of causing
    match: >-
      arg1[!dep=/pobj|dobj/] [pos=ADV]? [@causing-verb & !tag=VBN & !pos=ADJ] @modifier*
      arg2[@phrase-head & !@transparent-noun & !@human-noun & !<nsubj[>aux[to]]]
    relation: Cause-Effect
    examples:
      - <e1>Friction</e1> causes <e2>blisters</e2>.
      - <e1>Storms</e1> cause <e2>floods</e2>.
    counterexamples:
      - Salt in the <e1>air</e1> causes <e2>rust</e2>.
      - The <e1>causes</e1> of the <e2>fire</e2> are unknown.

  # After a list of bare nouns the parser seldom finds the verb at all, and reads one long compound.
  - id: list-causes
    means: the text reads “arg1 and others cause arg2”, and the parser found no verb
    if:
      - >-
        arg1[!@causing-verb & !tag=/JJ[RS]/] @more-items [pos=ADV]?
        [@causing-verb & !word=/.*(ed|ing)/] @earlier-items arg2[!@causing-verb] ["." | ";" | @list-link]
      - >-
        @list-link [pos=ADJ]? @item [pos=ADV]? [@causing-verb & !word=/.*(s|ed|ing)/ & !(pos=VERB & >nsubj)]
        | [@causing-verb & word=/.*s/ & dep=nsubj & !>det & !>poss] @item "."
      - 'count([tag=/VB[DZP]|MD/ & >/nsubj|nsubjpass|expl/ & !>nsubj[@causing-verb] | pos=AUX], sentence) = 0'
    relation: Cause-Effect
    proposes: true
    examples:
      - <e1>Ice</e1> and snow cause accidents and <e2>delays</e2>.
      - Drought and <e1>war</e1> cause <e2>famine</e2>.
    counterexamples:
      - <e1>Root</e1> cause <e2>analysis</e2>.
      - We fitted oil and <e1>engine</e1> spark <e2>plugs</e2>.

  # A participle, after its noun or hyphenated before it.
  - id: caused-by
    means: >-
      the text reads “arg2 (is) caused by arg1” or “arg1-induced arg2”, with any verb of causing
    match: >-
      arg2 @verb-lead-in [@causing-verb & word=/.*ed/] [pos=ADV]? by @modifier* arg1[@phrase-head
      & !@transparent-noun]
      | arg1 "-" [@causing-verb & word=/.*ed/] @inner-modifiers arg2[@phrase-head]
      | arg2 "-" [@causing-verb & word=/.*ing/] @inner-modifiers arg1[@phrase-head]
    relation: Cause-Effect
    proposes: true
    examples:
      - They mended the <e2>damage</e2> caused by last week's <e1>gale</e1>.
      - He was treated for <e1>exercise</e1>-induced <e2>asthma</e2>.
      - The soil holds <e2>disease</e2>-causing <e1>fungi</e1>.
    counterexamples:
      - He joined an <e1>exercise</e1>-based <e2>class</e2>.
      - The <e2>damage</e2> was noticed by the <e1>warden</e1>.

  - id: leads-to
    means: arg1 is said to lead to, result in or bring about arg2
    match: >-
      arg1[!@actor-noun & !isa=way.n.06 & !(discovery | finding | research | study | work)]
      @subject-of ([result & pos=VERB] >prep [in] >pobj | [lead & pos=VERB & !>dobj] >prep [to]
      >pobj | [give & >dobj[rise]] >dobj? >/prep|dative/ [to] >pobj | [bring & >/prt|prep/[about
      | on] | set & >prt[off] | touch & >prt[off]] >dobj) @descend arg2[!@place-noun & !@actor-noun
      & !lexname=noun.artifact]
    relation: Cause-Effect
    examples:
      - Poor <e1>drainage</e1> often leads to <e2>subsidence</e2>.
      - The <e1>merger</e1> resulted in <e2>layoffs</e2>.
      - The <e1>ruling</e1> gave rise to <e2>protests</e2>.
      - The <e1>drought</e1> brought about a <e2>famine</e2>.
    counterexamples:
      - The <e1>path</e1> leads to the <e2>beach</e2>.
      - The <e1>guide</e1> led us to the <e2>cave</e2>.

  - id: results-from
    means: arg2 is said to result from arg1 or, if it is a harm, to stem from arg1
    match: >-
      arg2 @said-of [result | ensue] >prep [from] >pobj @descend arg1
      | arg2[@ailment-noun | @harm-word] @said-of [stem | arise | come] >prep [from] >pobj @descend
      arg1[!@actor-noun & !@place-noun]
    relation: Cause-Effect
    examples:
      - The <e2>shortage</e2> resulted from a <e1>strike</e1>.
      - Her <e2>insomnia</e2> stems from <e1>stress</e1>.
    counterexamples:
      - The <e2>letter</e2> came from the <e1>bank</e1>.
      - The <e2>results</e2> from the <e1>survey</e1> are in.

  # Phrases that name the cause or the effect as such.
  - id: named-cause
    means: arg1 is called a cause of arg2, or arg2 an effect of arg1
    match: >-
      arg1 (@said-of [be | become | remain] >attr | >appos) (@same-token [one | among] >prep?
      >pobj)? [@cause-noun] >prep [of | behind] >pobj @descend arg2
      | arg1 <attr [be] >nsubj [@cause-noun] >prep [of] >pobj @descend arg2
      | arg2 (@said-of [be] >attr | >appos) [@effect-noun | effect & >[side | after]
      | product & >[by]] >prep [of] >pobj @descend arg1
      | arg2 @verb-lead-in (a | the | one) @modifier* ("side effect" | "side-effect" | "by-product")
      of @modifier* arg1[@phrase-head]
      | arg2[!dep=pobj & @typical-effect] @verb-lead-in [due | owing | attributable] to @modifier*
      arg1[@phrase-head & !@transparent-noun & pos=NOUN]
      | arg2[!@actor-noun & !lexname=noun.possession] @said-of [be & !>/acomp|attr/[!due]]
      >/acomp|prep/ [due & >[to]] (>/prep|pcomp/ [to])? >pobj @descend arg1[!@actor-noun]
    relation: Cause-Effect
    examples:
      - <e1>Damp</e1> is the main cause of <e2>rot</e2>.
      - <e1>Speed</e1> is one of the leading causes of <e2>crashes</e2>.
      - The cause of the <e2>fire</e2> was a <e1>candle</e1>.
      - The <e2>flood</e2> was a consequence of the <e1>thaw</e1>.
      - His <e2>thirst</e2> is a side-effect of the <e1>tablets</e1>.
      - The <e2>closure</e2> was due to a <e1>leak</e1>.
    counterexamples:
      - The <e1>rent</e1> is due on <e2>Friday</e2>.
      - The <e1>lawyer</e1> took up the cause of the <e2>miners</e2>.

  - id: emits
    means: arg1 is said to emit or give off arg2
    match: >-
      arg1 @subject-of [(@emitting-verb | give & >prt[off]) & pos=VERB] @to-object
      arg2[!@stuff-noun]
      | arg1[!@actor-noun] @subject-of [(produce | generate | create) & pos=VERB] @to-object
      arg2[@typical-effect]
      | arg1[!@actor-noun] @subject-of [make] >dobj arg2[noise | sound]
      | arg2[@emission-word] @said-of [radiate | emanate | emit] >prep [from] >pobj @descend arg1
    relation: Cause-Effect
    examples:
      - The <e1>stove</e1> gives off a steady <e2>heat</e2>.
      - The <e2>hum</e2> is generated by a <e1>transformer</e1>.
      - <e2>Warmth</e2> radiated from the <e1>bricks</e1>.
    counterexamples:
      - The <e1>mill</e1> produces <e2>flour</e2>.

  - id: causal-word-between
    means: >-
      a causal expression, such as “lead to” or “due to”, stands between them and points from arg1
      to arg2
    match: >-
      arg1 ... ([(@causing-verb | @emitting-verb) & !>agent] [!by] | result in | lead to
      | responsible for | rise to) ... arg2
      | arg1 ... [@causing-verb | @emitting-verb] arg2
      | arg2 ... ([@causing-verb | @emitting-verb] by | result (from | of) | "due to"
      | "because of") ... arg1
    examples:
      - <e1>Damp</e1>, as builders know, is a common cause of <e2>rot</e2>.
      - The <e2>match</e2> was put off because of <e1>fog</e1>.
    counterexamples:
      - <e1>Damp</e1> was found near the <e2>rot</e2>.

  - id: yields
    means: arg1 is the logical subject, and arg2 the logical object, of a verb such as “bring”
    match: 'arg1 @subject-of [@yielding-verb] @to-object arg2'
    examples:
      - The <e1>news</e1> brought <e2>relief</e2>.
    counterexamples:
      - The <e1>news</e1> reached the <e2>village</e2>.

  - id: arises-from
    means: arg2 is said to arise or come from arg1
    match: 'arg2 ... @arising-verb [pos=ADV]? (from | out of) @modifier* arg1'
    examples:
      - Her <e2>confidence</e2> comes from <e1>practice</e1>.
    counterexamples:
      - Her <e2>confidence</e2> comes and goes with the <e1>weather</e1>.

  - id: effect-from
    means: arg2 is a typical effect, and the text reads “arg2 from/after/through arg1”
    match: >-
      arg2[@typical-effect] ([pos=CCONJ | ","]+ @modifier* [pos=NOUN])* [pos=/AUX|VERB|ADV/]* [from
      | after | through | following] @modifier* arg1
    examples:
      - He got <e2>blisters</e2> from the <e1>rowing</e1>.
      - She had <e2>nausea</e2> and cramps after the <e1>meal</e1>.
    counterexamples:
      - He got <e2>boots</e2> from the <e1>cobbler</e1>.

  - id: noun-after-noun
    means: the text reads “arg2 after arg1” or “arg2 following arg1”
    match: 'arg2 [after | following] @modifier* arg1'
    examples:
      - The <e2>silence</e2> after the <e1>speech</e1> was awkward.
    counterexamples:
      - The <e2>silence</e2> before the <e1>speech</e1> was awkward.

  - id: contributes-to
    means: arg1 is said to contribute to, account for or be responsible for arg2
    match: >-
      arg1 @said-of ([contribute] >prep [to] | [be] >acomp [responsible] >prep [for] | [account]
      >prep [for]) >pobj @descend arg2
    examples:
      - <e1>Traffic</e1> contributes to <e2>smog</e2>.
      - A <e1>fungus</e1> is responsible for the <e2>blight</e2>.
    counterexamples:
      - <e1>Traffic</e1> returned to the <e2>bridge</e2>.

  - id: second-is-typical-effect
    means: arg2 is a typical effect, such as an ailment
    match: 'arg2[@typical-effect]'
    examples:
      - The <e1>walk</e1> gave him a <e2>headache</e2>.
    counterexamples:
      - The <e1>walk</e1> took an <e2>hour</e2>.

  - id: first-is-typical-cause
    means: arg1 is a typical cause
    match: 'arg1[@typical-cause]'
    examples:
      - The <e1>virus</e1> reached the <e2>island</e2>.
    counterexamples:
      - The <e1>ferry</e1> reached the <e2>island</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-cause
    means: one of the usual causal wordings presents arg1 as the cause of arg2
    match: >-
      any(@causal-word-between, @causes, @leads-to, @results-from, @named-cause, @emits,
      @effect-from,
      all(any(@yields, @contributes-to, @arises-from, @source-of(arg2, arg1)),
      @second-is-typical-effect),
      all(any(@yields, @made-by(arg2, arg1)), arg2[@abstract-noun | @happening-noun],
      not(@first-is-actor)),
      all(any(@arises-from, @noun-from-noun(arg2, arg1)), @second-is-abstract,
      arg1[@abstract-noun]),
      all(any(@noun-after-noun, @from(arg2, arg1), arg2 ... through @modifier* arg1),
      arg2[@abstract-noun], arg1[@happening-noun | @typical-cause]),
      all(@from(arg2, arg1), @second-is-typical-effect, @first-is-typical-cause))
    examples:
      - She woke with a <e2>rash</e2> from the <e1>nettles</e1>.
    counterexamples:
      - She woke with a <e1>rash</e1> on her <e2>arm</e2>.
