# Content-Container: arg1 is stored or carried inside arg2. Putting it there is Entity-Destination.

classes:
  container-word:
    [backpack, bag, barrel, basin, basket, bathtub, beaker, bin, bottle, bowl, box, briefcase,
     bucket, cabinet, can, canister, capsule, carafe, carton, case, cask, casket, chest, closet,
     coffin, container, cooler, crate, crucible, cup, cupboard, dish, drawer, drum, envelope, flask,
     folder, freezer, fridge, glass, hamper, handbag, jar, jug, keg, kettle, locker, luggage, mug,
     pack, package, packet, pail, pan, parcel, pitcher, pocket, pot, pouch, purse, receptacle,
     refrigerator, rucksack, sack, safe, satchel, sheath, shoebox, suitcase, tank, tin, tray, trunk,
     tub, tube, urn, vase, vat, vault, vial, wallet, wardrobe]
  container-noun: '[@container-word | isa=container.n.01 & !isa=vehicle.n.01]'
  # Loosely: anything in which things are sometimes kept.
  enclosure-noun: >-
    [@container-noun | isa:3=container.n.01 & !isa=vehicle.n.01 | isa=furniture.n.01 | isa=room.n.01
    | isa=depository.n.01 | database | stomach]
  storing-verb:
    [carry, conceal, contain, discover, enclose, encase, find, hide, hold, house, keep, lie, lock,
     pack, preserve, remain, seal, sit, stash, store, stow, trap, wrap]
  holding-verb: [contain, enclose, hold, house, store]
  in-word: [in, inside, within]

patterns:
  - id: kept-in-container
    means: arg1 is said to be, or to be kept, in arg2, a container
    match: >-
      arg1[!@actor-noun & !@abstract-noun] @said-of [be | @storing-verb & (@passive-verb | !>dobj)]
      >prep [@in-word] >pobj @descend arg2[@container-noun & (!case | >det[a])]
    relation: Content-Container
    examples:
      - The <e1>flour</e1> is kept in a <e2>jar</e2>.
      - The <e1>letters</e1> were in a <e2>shoebox</e2>.
      - We found <e1>coins</e1> hidden inside a <e2>sack</e2>.
    counterexamples:
      - The <e1>flour</e1> was poured into a <e2>jar</e2>.
      - The <e1>spider</e1> was in the <e2>garden</e2>.

  - id: container-holds
    means: arg2, a container, is said to hold or be full of arg1
    match: >-
      arg2[@container-noun] (@subject-of [@holding-verb & pos=VERB] @to-object
      | (@said-of [be] >acomp | >amod) [full] >prep [of] >pobj @descend
      | @object-of [fill | stuff | pack | cram] >prep [with] >pobj @descend) arg1[!@part-noun]
      | arg2[@container-noun] full of @modifier* arg1[@phrase-head]
    relation: Content-Container
    examples:
      - The <e2>crate</e2> contained <e1>lemons</e1>.
      - She carried a <e2>bucket</e2> full of <e1>sand</e1>.
      - The <e2>jug</e2> was filled with <e1>cider</e1>.
    counterexamples:
      - The <e2>contract</e2> contained <e1>errors</e1>.
      - The <e2>crate</e2> crushed the <e1>lemons</e1>.

  - id: located-in
    means: the text reads “arg1 (is) (kept) in arg2”, with any verb of storing
    match: 'arg1 @verb-lead-in (@storing-verb [pos=/ADV|ADP/]?)? @in-word @modifier* arg2'
    examples:
      - The <e1>tickets</e1> are in my <e2>coat</e2>.
      - The <e1>wine</e1> stored in the <e2>cellar</e2> is old.
    counterexamples:
      - The <e1>tickets</e1> fell into the <e2>drain</e2>.

  - id: was-in
    means: the text reads “arg1 is in arg2”
    match: 'arg1 [tag=/WDT|WP/]? be [pos=ADV]? @in-word @modifier* arg2'
    examples:
      - The <e1>key</e1> was inside the <e2>vase</e2>.
    counterexamples:
      - He dropped the <e1>key</e1> inside the <e2>vase</e2>.

  - id: stored-in
    means: the text reads “arg1 … kept in … arg2”, with any verb of storing
    match: 'arg1 ... [@storing-verb & pos=VERB] [pos=/ADV|ADP/]? @in-word ... arg2'
    examples:
      - The <e1>deeds</e1> are locked in the <e2>study</e2>.
    counterexamples:
      - The <e1>deeds</e1> were signed in the <e2>study</e2>.

  - id: container-with
    means: >-
      arg2 can enclose things, and the text reads “arg2 with arg1”, “arg2 full of arg1” or “arg2
      holding arg1”
    match: >-
      arg2[@enclosure-noun] [be | pos=ADV]* (with | full of | [fill | stuff | pack | load] with
      | @holding-verb) @modifier* arg1
    examples:
      - A <e2>basket</e2> with <e1>plums</e1> stood by the door.
    counterexamples:
      - A <e2>farmer</e2> with <e1>plums</e1> stood by the door.

  - id: container-of
    means: the text reads “arg2 of arg1”, where arg2 is a container
    match: 'arg2[@container-noun] of @modifier* arg1'
    examples:
      - He opened a <e2>tin</e2> of <e1>peaches</e1>.
    counterexamples:
      - He asked the <e2>price</e2> of <e1>peaches</e1>.

  - id: full-of
    means: arg2 is said to be full of or filled with arg1
    match: 'arg2 ... (full of | [fill | stuff | pack | load | cram] with) ... arg1'
    examples:
      - The <e2>attic</e2> is full of <e1>junk</e1>.
    counterexamples:
      - The <e2>attic</e2> is free of <e1>junk</e1>.

  - id: second-is-container
    means: arg2 is a container
    match: 'arg2[@container-noun]'
    examples:
      - A <e1>wasp</e1> circled the <e2>jug</e2>.
    counterexamples:
      - A <e1>wasp</e1> circled the <e2>picnic</e2>.

  - id: second-is-enclosure
    means: arg2 is something in which things can be kept
    match: 'arg2[@enclosure-noun]'
    examples:
      - A <e1>wasp</e1> crawled over the <e2>desk</e2>.
    counterexamples:
      - A <e1>wasp</e1> circled the <e2>picnic</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-content
    means: one of the usual wordings of containment presents arg1 as inside arg2
    match: >-
      any(@kept-in-container, @container-holds, @container-with, @full-of,
      all(any(@located-in, @stored-in), @second-is-enclosure, not(@placed-in),
      not(@first-is-actor)),
      all(arg1 ... @in-word @loose-modifier* arg2[@container-noun], not(@placed-in),
      not(@object-in)),
      all(@comprises, @second-is-container, not(@first-is-part)))
    examples:
      - The <e1>deeds</e1> are in my <e2>desk</e2>.
    counterexamples:
      - He put the <e1>deeds</e1> on my <e2>desk</e2>.
