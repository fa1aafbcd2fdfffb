# Component-Whole: arg1 is a working part of arg2. People are never components, and neither is
# the stuff that a thing is made of.

classes:
  part-word:
    [aerial, anchor, antenna, arm, axle, balcony, barrel, basement, bathroom, battery, beak,
     bedroom, blade, bolt, bonnet, boom, bow, brake, branch, brim, bristle, buckle, bulb, bumper,
     button, cabin, cable, cap, ceiling, chassis, chimney, circuit, claw, clip, cockpit, coil,
     collar, compartment, component, cord, cover, crank, cuff, cylinder, dashboard, deck, dial,
     display, dome, door, drawer, engine, facade, feather, filter, fin, floor, frame, fuselage,
     gate, gear, gill, grip, haft, handgrip, handle, heel, hilt, hinge, hood, hook, horn, hull, jib,
     keel, key, keyboard, keypad, kitchen, knob, latch, leaf, leg, lens, lever, lid, lining, lock,
     mast, module, motor, neck, nib, nozzle, panel, pedal, petal, pillar, pin, piston, plug, pocket,
     porch, processor, propeller, pump, railing, rim, rod, roof, root, rotor, rudder, rung, saddle,
     sail, screen, screw, seat, sensor, shaft, shank, shelf, shell, shutter, siren, sleeve, socket,
     sole, spire, spoke, spout, spring, staircase, stem, stern, strap, string, switch, tail,
     thermostat, timer, tire, trigger, trunk, turret, tyre, valve, waistband, wall, wheel, whisker,
     window, windscreen, windshield, wing, wire, zipper]
  body-part-noun: >-
    [lexname=noun.body & !isa=body_substance.n.01 | isa=plant_part.n.01 & !isa=fruit.n.01]
  part-noun: '[@part-word | @body-part-noun | isa=room.n.01]'
  text-part-word:
    [appendix, chapter, chorus, clause, episode, introduction, page, paragraph, preface, scene,
     section, stanza, verse]
  whole-noun: >-
    [lexname=/noun.(artifact|animal|plant|body)/ | system | mechanism | computer | mouse]
  comprising-verb: [boast, combine, comprise, contain, feature, have, include, incorporate, possess]
  fitting-verb: [equip, fit, furnish, outfit, provide, supply]
  attaching-verb:
    [attach, bolt, build, connect, embed, fasten, fit, fix, integrate, mount, screw, weld]

patterns:
  - id: part-of-whole
    means: >-
      arg1 is a typical part and arg2 a typical whole in “the arg1 of the arg2” or “arg2’s arg1”, or
      arg1 is called a part of arg2
    match: >-
      arg1[(@part-noun | page) & !(head & !>det)] >prep [of] >pobj >conj* arg2[(@whole-noun | book)
      & (>/det|poss/ | tag=NNS & <pobj[<prep[>det[the]]])]
      | arg2[lexname=/noun.(artifact|animal|plant)/ & pos=NOUN] <poss arg1[@part-noun]
      | arg1[@concrete-noun | @part-noun] (@said-of [be | form] >/attr|dobj/ | >appos) [part
      | component | element] >prep [of] >pobj @descend arg2[!@actor-noun & !@happening-noun]
    relation: Component-Whole
    examples:
      - The <e1>spout</e1> of the <e2>teapot</e2> is chipped.
      - Ice formed on the <e1>wings</e1> of the <e2>glider</e2>.
      - The <e2>tractor</e2>'s <e1>engine</e1> stalled.
      - The <e1>fuse</e1> is a vital part of the <e2>circuit</e2>.
    counterexamples:
      - The <e1>price</e1> of the <e2>teapot</e2> is absurd.
      - They spoke on the <e1>wings</e1> of <e2>hope</e2>.

  - id: whole-has-part
    means: arg2, a typical whole, is said to have or consist of arg1, a typical part
    match: >-
      arg2[@whole-noun] @subject-of [@comprising-verb & pos=VERB] @to-object arg1[@part-noun]
      | arg2[lexname=noun.artifact] @said-of ([consist | compose | comprise | make & >prt[up]] >prep
      [of] | [@fitting-verb] >prep [with]) >pobj @descend arg1[@part-noun | isa=device.n.01]
    relation: Component-Whole
    examples:
      - The <e2>cart</e2> has two <e1>wheels</e1>.
      - The <e2>pump</e2> consists of a cylinder and a <e1>piston</e1>.
      - The <e2>ambulance</e2> is fitted with a <e1>siren</e1>.
    counterexamples:
      - The <e2>farmer</e2> has two <e1>tractors</e1>.

  - id: part-word-between
    means: >-
      the text reads “arg1 … part of arg2”, or likewise with “component”, “element” or “feature”
    match: 'arg1 ... [part | component | element | feature] [of | in] @modifier* arg2'
    examples:
      - <e1>Trust</e1> is a key element of the <e2>bargain</e2>.
    counterexamples:
      - <e1>Trust</e1> is a result of the <e2>bargain</e2>.

  - id: part-compound
    means: >-
      the text reads “arg2 arg1” or “arg2’s arg1”, where arg2 is a typical whole and arg1 a typical
      part
    match: 'arg2[@whole-noun] ([tag=POS] @modifier*)? arg1[@part-noun]'
    examples:
      - The <e2>oven</e2> <e1>door</e1> sticks.
      - The <e2>duck</e2>'s broad <e1>beak</e1> was muddy.
    counterexamples:
      - The <e2>oven</e2> <e1>timetable</e1> is full.

  - id: whole-with-part
    means: the text reads “arg2 … with arg1”, where arg2 is a typical whole and arg1 a typical part
    match: 'arg2[@whole-noun] ... with @modifier* arg1[@part-noun]'
    examples:
      - I want a <e2>coat</e2> with deep <e1>pockets</e1>.
    counterexamples:
      - I left the <e2>coat</e2> with a <e1>friend</e1>.

  - id: part-in-whole
    means: the text reads “arg1 in/on arg2”, where arg1 is a typical part and arg2 a typical whole
    match: >-
      arg1[@part-noun | isa=device.n.01] [in | on | inside | within | at] @modifier*
      arg2[@whole-noun]
    examples:
      - The <e1>spring</e1> in the <e2>clock</e2> has snapped.
    counterexamples:
      - The <e1>dust</e1> in the <e2>clock</e2> is thick.

  - id: comprises
    means: arg2 is said to have, contain or include arg1
    match: >-
      arg2 @subject-of [@comprising-verb] @to-object arg1
      | arg2 @verb-lead-in @comprising-verb @modifier* arg1
    examples:
      - The <e2>course</e2> includes a written <e1>test</e1>.
    counterexamples:
      - The <e2>course</e2> ends on <e1>Friday</e1>.

  - id: consists-of
    means: arg2 is said to consist of or be divided into arg1
    match: >-
      arg2 ... ([consist | composed | comprised] of | [make | build] up of | divide into) ... arg1
    examples:
      - The <e2>kit</e2> is made up of six <e1>panels</e1>.
    counterexamples:
      - The <e2>kit</e2> is sold by six <e1>shops</e1>.

  - id: attached-to
    means: arg1 is said to be attached to arg2
    match: >-
      arg1 @object-of [@attaching-verb] >prep [to | on | onto | into | in] >pobj @descend arg2
    examples:
      - A <e1>bell</e1> is attached to the <e2>handlebar</e2>.
    counterexamples:
      - A <e1>bell</e1> was sold to the <e2>museum</e2>.

  - id: part-of-text
    means: the text reads “arg1 of/in arg2”, where arg2 is a text and arg1 a division of one
    match: 'arg1[@text-part-word] [of | in] @modifier* arg2[@message-noun]'
    examples:
      - The last <e1>chapter</e1> of the <e2>novel</e2> drags.
    counterexamples:
      - The last <e1>owner</e1> of the <e2>novel</e2> lost it.

  - id: wordnet-part
    means: WordNet lists arg1 as a part of arg2
    match: 'part_of:3(arg1, arg2)'
    examples:
      - He oiled the <e1>pedal</e1> and rode the <e2>bicycle</e2> home.
    counterexamples:
      - He oiled the <e1>pedal</e1> and ate a <e2>sandwich</e2>.

  - id: first-is-part
    means: arg1 is a typical part
    match: 'arg1[@part-noun]'
    examples:
      - The <e1>hinge</e1> needs <e2>oil</e2>.
    counterexamples:
      - The <e1>salad</e1> needs <e2>salt</e2>.

  - id: first-is-body-part
    means: arg1 is a part of a body or a plant
    match: 'arg1[@body-part-noun]'
    examples:
      - The <e2>crab</e2> dug with its <e1>legs</e1>.
    counterexamples:
      - The <e2>child</e2> dug with a <e1>spade</e1>.

  - id: second-is-whole
    means: arg2 is a typical whole, such as an artefact or an animal
    match: 'arg2[@whole-noun]'
    examples:
      - A <e1>rumour</e1> went round the <e2>ship</e2>.
    counterexamples:
      - A <e1>rumour</e1> went round the <e2>crew</e2>.

  - id: its-own
    means: the text reads “arg2 … its arg1”
    match: 'arg2 ... [word=its] @modifier* arg1'
    examples:
      - The <e2>snail</e2> drew in its <e1>horns</e1>.
    counterexamples:
      - The <e2>snail</e2> ate the <e1>lettuce</e1>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-component
    means: one of the usual part-whole wordings presents arg1 as a part of arg2
    match: >-
      any(@part-of-whole, @whole-has-part, @part-compound, @whole-with-part, @part-in-whole,
      @part-of-text,
      all(any(@part-word-between, @wordnet-part), not(@first-is-actor), not(@from), not(@into)),
      all(any(@comprises, @consists-of), not(@first-is-actor), arg2[!@container-noun
      & !@collective-word & !@human-noun]),
      all(any(@noun-of-noun, @possessive(arg2, arg1)), any(@first-is-part, @both-concrete),
      arg1[!@collective-noun & !@container-noun], arg2[!@actor-noun & (!@plural-noun | >det)]),
      all(any(@its-own, @acts-by-means-of), @first-is-body-part))
    examples:
      - The <e1>flap</e1> of the <e2>tent</e2> was open.
    counterexamples:
      - The <e1>owner</e1> of the <e2>tent</e2> was out.
