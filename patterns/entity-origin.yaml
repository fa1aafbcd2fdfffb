# Entity-Origin: arg1 comes from arg2, a place, a source or a raw material that plays no active
# part. An active source is a producer or a cause.

classes:
  leaving-verb:
    [abscond, arrive, bail, come, depart, descend, drip, emerge, emigrate, escape, evaporate, fall,
     flee, flow, fly, go, graduate, hail, jump, leak, leap, migrate, move, originate, pop, return,
     run, sail, seep, spill, travel]
  removing-verb:
    [borrow, bring, collect, copy, deliver, download, draw, eject, evacuate, expel, gather, harvest,
     import, obtain, pull, receive, recover, release, remove, rescue, retrieve, salvage, send, ship,
     steal, take, withdraw]
  deriving-verb:
    [adapt, brew, derive, distil, distill, evolve, extract, ferment, isolate, make, manufacture,
     prepare, produce, refine, spin, synthesise, synthesize, weave]
  # What is pressed, brewed or ground from something else.
  extract-word:
    [ale, ash, beer, brandy, bread, broth, butter, cake, cheese, cider, concentrate, essence,
     extract, fiber, fibre, flour, gin, jam, jelly, juice, liqueur, liquor, marmalade, meal, milk,
     nectar, oil, paste, pie, powder, protein, pulp, puree, rum, sauce, soup, spirit, starch, stew,
     sugar, syrup, tea, vinegar, vodka, wax, whiskey, whisky, wine]
  excerpt-word: [clip, excerpt, extract, quotation, quote, sample, snippet]
  # Not a part, which still belongs to its whole, nor a picture, which is "taken from" a viewpoint.
  movable-noun: '[!(@abstract-noun | @typical-effect | @part-word | photo | photograph | picture)]'
  from-word: '(from | out of)'

patterns:
  - id: comes-from
    means: arg1 is said to come from or out of arg2, a place or a concrete thing
    match: >-
      arg1[!@typical-effect & !@abstract-noun] @theme-of [@leaving-verb & !>dobj] >/advmod|prt/?
      >prep ([from] | [out] >prep [of]) >pobj @descend arg2[@destination-noun & !@body-part-noun]
    relation: Entity-Origin
    examples:
      - The <e1>timber</e1> came from a <e2>forest</e2> in the north.
      - A <e1>parrot</e1> escaped from the <e2>aviary</e2>.
      - The <e1>coin</e1> fell out of his <e2>pocket</e2>.
    counterexamples:
      - The <e1>rash</e1> came from an <e2>allergy</e2>.
      - The <e1>parrot</e1> suffers from <e2>boredom</e2>.

  - id: derived-from
    means: arg1 is said to be derived or made from arg2
    match: >-
      arg1[!@typical-effect & !@abstract-noun] @theme-of [@deriving-verb & pos=VERB & !make
      & !produce | originate | descend & @passive-verb] >prep [from] >pobj @descend
      arg2[!@actor-noun & !@happening-noun]
      | arg1[@stuff-noun | @extract-word] @object-of [(make | produce) & !>prt] >prep [from] >pobj
      @descend arg2[@stuff-noun]
      | arg2 "-" [word=derived] @inner-modifiers arg1[@phrase-head]
    relation: Entity-Origin
    proposes: true
    examples:
      - This <e1>brandy</e1> is distilled from <e2>pears</e2>.
      - The <e1>dye</e1> extracted from the <e2>bark</e2> is red.
      - They sell <e2>plant</e2>-derived <e1>dyes</e1>.
    counterexamples:
      - This <e1>brandy</e1> is distilled by <e2>monks</e2>.

  - id: taken-from
    means: arg1 is said to be taken from or out of arg2
    match: >-
      (@removing-verb @modifier* arg1[@movable-noun & dep=dobj]
      | arg1[@movable-noun] @verb-lead-in [@removing-verb & tag=VBN]) [pos=ADV]?
      @from-word @modifier* arg2[@destination-noun & @phrase-head]
    relation: Entity-Origin
    examples:
      - They pulled a <e1>boot</e1> from the <e2>canal</e2>.
    counterexamples:
      - They hid the <e1>boot</e1> from the <e2>owner</e2>.

  - id: moves-from
    means: a verb of leaving, deriving or removing comes after arg1 and leads on to “from … arg2”
    match: >-
      arg1 ... [@leaving-verb | @deriving-verb | @removing-verb | get | break] [pos=/ADV|ADP/]?
      @from-word ... arg2
    examples:
      - The <e1>thief</e1> ran away from the <e2>scene</e2>.
    counterexamples:
      - The <e1>thief</e1> differs from his <e2>brother</e2>.

  - id: noun-from-noun
    means: the text reads “arg1 from arg2”
    match: 'arg1 from @modifier* arg2'
    examples:
      - We tasted <e1>honey</e1> from the <e2>hills</e2>.
    counterexamples:
      - We tasted <e1>honey</e1> in the <e2>hills</e2>.

  - id: from
    means: the text reads “arg1 … from arg2” or “arg1 … out of arg2”
    match: 'arg1 ... @from-word @loose-modifier* arg2'
    examples:
      - The <e1>tune</e1> was lifted from an old <e2>hymn</e2>.
    counterexamples:
      - The <e1>tune</e1> was turned into a <e2>hymn</e2>.

  - id: leaves
    means: arg1 is said to leave arg2
    match: 'arg1 @verb-lead-in [leave | depart | exit | flee | quit | vacate] @modifier* arg2'
    examples:
      - The <e1>ferry</e1> has left the <e2>harbour</e2>.
    counterexamples:
      - The <e1>ferry</e1> has reached the <e2>harbour</e2>.

  - id: originates-in
    means: arg1 is said to begin or originate in arg2
    match: >-
      arg1 ... ([originate | born | rooted | begin | start | manufacture] | [origin | root]) in ...
      arg2
    examples:
      - The <e1>custom</e1> originated in the <e2>mountains</e2>.
    counterexamples:
      - The <e1>custom</e1> survives in the <e2>mountains</e2>.

  - id: made-of
    means: arg1 is said to be made of or from arg2
    match: 'arg1 ... [make | build | carve | construct] (of | out of | from | with) ... arg2'
    examples:
      - The <e1>flute</e1> is made of <e2>bamboo</e2>.
    counterexamples:
      - The <e1>flute</e1> was made by a <e2>shepherd</e2>.

  - id: source-of
    means: arg2 is called the source or origin of arg1
    match: 'arg2 ... [source | origin] of @modifier* arg1'
    examples:
      - <e2>Seaweed</e2> is a good source of <e1>iodine</e1>.
    counterexamples:
      - <e2>Seaweed</e2> is a kind of <e1>alga</e1>.

  - id: grown-for
    means: arg2 is said to be grown, hunted or mined for arg1
    match: 'arg2 ... [farm | grow | raise | breed | hunt | harvest | cultivate | mine] for ... arg1'
    examples:
      - The <e2>goats</e2> are farmed for their <e1>wool</e1>.
    counterexamples:
      - The <e2>goats</e2> are known for their <e1>temper</e1>.

  - id: extract-compound
    means: >-
      the text reads “arg2 arg1”, where arg2 is a plant, an animal or a food and arg1 an extract
      such as “oil”
    match: >-
      arg2[lexname=/noun.(food|plant|animal)/ | isa:3=plant.n.02 | isa:3=food.n.02]
      arg1[@extract-word & !spirit]
    examples:
      - Fry it in <e2>sunflower</e2> <e1>oil</e1>.
    counterexamples:
      - Top up the <e2>engine</e2> <e1>oil</e1>.

  - id: first-is-extract
    means: arg1 is an extract, an excerpt, a drink or a foodstuff
    match: 'arg1[@extract-word | @excerpt-word | isa=beverage.n.01 | isa=foodstuff.n.02]'
    examples:
      - The <e1>syrup</e1> stained the <e2>cloth</e2>.
    counterexamples:
      - The <e1>scissors</e1> cut the <e2>cloth</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-origin
    means: one of the usual wordings of origin presents arg1 as coming from arg2
    match: >-
      any(@comes-from, @derived-from, @taken-from, @extract-compound, @leaves, @grown-for,
      all(any(@from, @originates-in), arg1[!@typical-effect & !@happening-noun],
      arg2[!@human-noun]),
      all(@made-of, @first-is-stuff),
      all(@compound(arg2, arg1), @first-is-extract))
    examples:
      - We tasted <e1>honey</e1> from the <e2>hills</e2>.
    counterexamples:
      - He got <e1>blisters</e1> from the <e2>rowing</e2>.
