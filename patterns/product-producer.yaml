# Product-Producer: arg2 makes arg1, which is an object, a substance, an organisation or a work of
# the mind. An event or a state is an effect, not a product.

classes:
  manufacturing-verb:
    [assemble, author, bake, brew, build, carve, coin, compile, compose, construct, craft, design,
     devise, draft, erect, fabricate, forge, founded, invent, knit, manufacture, pen, sculpt,
     secrete, sew, synthesise, synthesize, weave, write]
  # These make a product only with the right subject and object.
  making-verb: [create, develop, make, produce]
  loosely-making-verb:
    [cast, complete, concoct, cook, cultivate, dig, draw, engineer, establish, fashion, film,
     finish, form, formulate, generate, grow, improvise, issue, lay, mint, mould, paint, post,
     prepare, print, publish, record, release, shoot, sketch, spin, stitch]
  any-making-verb: '[@manufacturing-verb | @making-verb | @loosely-making-verb]'
  making-phrase: >-
    ([put | draw | think | dream | set | pile | whip | throw] up | come up with | [put | turn
    | churn | bring | carve] out | [put | throw] together)
  maker-word:
    [architect, artist, author, baker, bakery, bee, brewery, builder, carpenter, chef, composer,
     craftsman, creator, dairy, designer, developer, director, factory, filmmaker, foundry, founder,
     gland, industry, inventor, maker, manufacturer, mill, novelist, painter, plant, playwright,
     poet, potter, producer, publisher, refinery, scribe, sculptor, shipyard, studio, winery,
     workshop, writer]
  maker-noun: '[@maker-word | isa=creator.n.02 | isa=plant.n.01 | company | firm]'
  work-word:
    [album, creation, design, device, drug, idea, invention, method, model, music, output, piece,
     plan, product, program, software, system, technique, technology, theory, tool, vaccine, work]
  product-noun: >-
    [@work-word | @message-word | lexname=/noun.(artifact|food|substance|communication)/]

patterns:
  - id: manufactures
    means: arg2, a possible maker, is said to manufacture, build or write arg1
    match: >-
      arg2[@actor-noun | @maker-noun | @creature-noun | pos=PROPN] @subject-of [@manufacturing-verb
      & pos=VERB] @to-object arg1[@product-noun | @concrete-noun | @organisation-noun]
    relation: Product-Producer
    examples:
      - The <e2>firm</e2> builds <e1>ferries</e1>.
      - The <e1>sonnet</e1> was written by a <e2>nurse</e2>.
      - We admired the <e1>dam</e1> that the <e2>engineers</e2> had built.
    counterexamples:
      - The <e2>coach</e2> builds <e1>confidence</e1>.
      - The <e2>shipyard</e2> repairs <e1>ferries</e1>.

  - id: maker-makes
    means: arg2, a possible maker, is said to make arg1, a typical product
    match: >-
      arg2[@actor-noun | @maker-noun | @creature-noun] @subject-of [@making-verb & pos=VERB
      & !>/ccomp|oprd|prt/] @to-object arg1[@product-noun & !@typical-effect & !(name | point
      | stand | way)]
      | arg2[@actor-noun | @creature-noun] @subject-of [cook | dig | draw | issue | paint | publish
      | spin] @to-object arg1[@message-word | isa=creation.n.02 | isa=dish.n.02 | burrow | hole
      | meal | portrait | tunnel | web]
      | arg2[@body-part-noun | isa=machine.n.01] @subject-of [produce | secrete] @to-object
      arg1[@stuff-noun | isa=body_substance.n.01]
    relation: Product-Producer
    examples:
      - The <e2>dairy</e2> produces <e1>cheese</e1>.
      - These <e1>sandals</e1> are made by <e2>monks</e2>.
      - A <e2>student</e2> painted this <e1>mural</e1>.
    counterexamples:
      - The <e2>patient</e2> developed a <e1>rash</e1>.
      - The <e2>driver</e2> made a <e1>mistake</e1>.

  - id: makes
    means: arg2 is the logical subject, and arg1 the logical object, of a verb of making
    match: >-
      arg2 @subject-of [@any-making-verb] @to-object arg1
      | arg2 @verb-lead-in (@any-making-verb | @making-phrase) @modifier* arg1
    examples:
      - The <e2>badger</e2> dug a <e1>burrow</e1>.
      - The <e2>clerk</e2> drew up a <e1>contract</e1>.
    counterexamples:
      - The <e2>badger</e2> left the <e1>burrow</e1>.

  - id: making-word-between
    means: arg2 comes before arg1, which follows a verb of making
    match: >-
      arg2 ... ([@any-making-verb & pos=VERB] | @making-phrase | production of) @loose-modifier*
      arg1
    examples:
      - The <e2>monks</e2> spent years learning to brew <e1>beer</e1>.
    counterexamples:
      - The <e2>monks</e2> spent years learning to like <e1>beer</e1>.

  - id: made-by
    means: arg1 is said to be made by arg2
    match: 'arg1 ... (@any-making-verb | @making-phrase) [pos=ADV]? by ... arg2'
    examples:
      - The <e1>stew</e1> was cooked by my <e2>uncle</e2>.
    counterexamples:
      - The <e1>stew</e1> was eaten by my <e2>uncle</e2>.

  - id: work-by
    means: the text reads “arg1 by arg2”
    match: 'arg1 (by | from the (pen | mind | imagination) of) @modifier* arg2'
    examples:
      - We saw a <e1>play</e1> by a young <e2>dramatist</e2>.
    counterexamples:
      - We saw a <e1>play</e1> about a young <e2>dramatist</e2>.

  - id: makers-product
    means: the text reads “arg2’s arg1”, where arg2 is a possible maker and arg1 a typical product
    match: 'arg2[@actor-noun | @maker-noun] [tag=POS] @modifier* arg1[@product-noun]'
    examples:
      - The <e2>poet</e2>'s last <e1>book</e1> sold well.
    counterexamples:
      - The <e2>poet</e2>'s last <e1>illness</e1> was short.

  - id: maker-of
    means: the text reads “arg2 of arg1”, where arg2 is a word for a maker
    match: 'arg2[@maker-word] of @modifier* arg1'
    examples:
      - The <e2>inventor</e2> of the <e1>zip</e1> died poor.
    counterexamples:
      - The <e2>owner</e2> of the <e1>mill</e1> died poor.

  - id: maker-compound
    means: the text reads “arg1 arg2”, where arg2 is a maker, or “arg1-producing arg2”
    match: >-
      arg1 arg2[@maker-noun]
      | arg1 "-" [word=/producing|secreting/] @inner-modifiers arg2[@phrase-head]
    examples:
      - He works at a <e1>biscuit</e1> <e2>factory</e2>.
      - The <e1>insulin</e1>-producing <e2>cells</e2> had died.
    counterexamples:
      - He opened the <e1>biscuit</e1> <e2>tin</e2>.

  - id: second-is-maker
    means: arg2 is a maker, such as an author or a factory
    match: 'arg2[@maker-noun]'
    examples:
      - The <e1>rain</e1> delayed the <e2>sculptor</e2>.
    counterexamples:
      - The <e1>rain</e1> delayed the <e2>postman</e2>.

  - id: first-is-product
    means: arg1 is a typical product
    match: 'arg1[@product-noun]'
    examples:
      - The <e1>engine</e1> surprised the <e2>judges</e2>.
    counterexamples:
      - The <e1>delay</e1> surprised the <e2>judges</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-product
    means: one of the usual wordings of production presents arg1 as made by arg2
    match: >-
      any(@manufactures, @maker-makes, @maker-of, @maker-compound, @makers-product,
      all(any(@makes, @making-word-between, @made-by), arg2[@actor-noun | @maker-noun
      | @creature-noun], not(@acts-by-means-of)),
      all(any(@makes, @made-by), @first-is-product, arg1[!@typical-effect], not(@acts-by-means-of)),
      all(any(@work-by, @possessive(arg2, arg1), @compound(arg2, arg1)), arg2[@actor-noun],
      @first-is-product),
      all(any(@work-by, @from), arg2[@human-noun | @maker-noun], arg1[@message-noun | @work-word]))
    examples:
      - The <e2>badger</e2> dug a <e1>burrow</e1>.
    counterexamples:
      - The <e2>badger</e2> left the <e1>burrow</e1>.
