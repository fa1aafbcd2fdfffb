# Entity-Destination: arg1 moves, or is moved, towards arg2. A state is no destination ("fell into
# despair"), and neither is what a thing turns into.

classes:
  going-verb:
    [arrive, climb, come, crash, crawl, creep, descend, dive, drain, drift, drip, enter, escape,
     fall, flee, float, flow, fly, go, head, hurry, journey, jump, land, leak, leap, march, migrate,
     move, pass, penetrate, plunge, return, ride, roll, run, rush, sail, seep, sink, slide, slip,
     spill, spread, swim, travel, tumble, walk, wander]
  # With "to" alone, only these are safe: "fell to", "came to" and "went to" are often figurative.
  travelling-verb:
    [drift, drive, emigrate, flee, flow, fly, journey, march, migrate, move, return, ride, sail,
     spread, swim, travel, walk]
  putting-verb:
    [add, blow, cram, deposit, dip, discharge, drag, drain, drop, dump, embed, empty, feed, fling,
     implant, inject, insert, install, instal, introduce, invest, lay, load, lower, misplace, pack,
     place, plant, plug, pour, pull, pump, push, put, release, shove, slide, slip, spill, spray,
     sprinkle, squeeze, stuff, throw, tip, toss, tuck]
  sending-verb:
    [airlift, bring, carry, convey, deliver, deport, dispatch, distribute, divert, donate, export,
     fetch, forward, hand, haul, import, launch, mail, move, post, relocate, send, ship, smuggle,
     take, transfer, transmit, transport, upload]
  giving-verb:
    [allocate, award, bestow, bequeath, give, grant, lend, offer, pass, pay, postpone, reschedule,
     sell, submit]
  changing-verb:
    [break, change, chop, convert, cut, develop, divide, evolve, fashion, form, grow, make, shape,
     split, transform, translate, turn]
  moving-verb: '[@going-verb | @putting-verb | @sending-verb]'
  destination-noun: >-
    [(@place-noun | @concrete-noun | @container-noun) & !(place | position | line | side | way)]

patterns:
  - id: put-into
    means: arg1 is said to be put or sent into arg2
    match: >-
      (arg1[!@abstract-noun] @object-of [@putting-verb | @sending-verb] >/advmod|prt/? >prep
      | arg1[!@abstract-noun & <dobj[@putting-verb | @sending-verb]] >prep) [into | onto] >pobj
      @descend arg2[@destination-noun]
      | [@putting-verb & >nsubj] @modifier* arg1[dep=dobj] in @modifier* arg2[@container-noun
      & @phrase-head & !case]
    relation: Entity-Destination
    examples:
      - She poured the <e1>batter</e1> into a <e2>tin</e2>.
      - The <e1>waste</e1> was pumped into the <e2>river</e2>.
      - He put the <e1>butter</e1> in the <e2>fridge</e2>.
    counterexamples:
      - She put her <e1>plan</e1> into <e2>action</e2>.
      - She turned the <e1>batter</e1> into <e2>pancakes</e2>.

  - id: goes-to
    means: arg1 is said to go into, travel to or arrive at arg2
    match: >-
      arg1[!@abstract-noun] @theme-of [@going-verb & !>dobj & !run & !come] >/advmod|prt/? >prep
      [into | onto] >pobj >conj* arg2[@destination-noun]
      | arg1[@concrete-noun | @human-noun] @subject-of ([@travelling-verb & !>dobj] >/advmod|prt/?
      >prep [to | toward | towards] | [arrive | land] >prep [at | in | to]) >pobj >conj*
      arg2[@place-noun]
    relation: Entity-Destination
    examples:
      - The <e1>sewage</e1> seeped into the <e2>lake</e2>.
      - The <e1>swallows</e1> flew into the <e2>barn</e2>.
      - The <e1>ducks</e1> migrated to the <e2>coast</e2>.
      - The <e1>bus</e1> arrived at the <e2>airport</e2>.
    counterexamples:
      - The <e1>firm</e1> went into <e2>decline</e2>.

  - id: sent-to
    means: arg1 is said to be sent to arg2
    match: >-
      (arg1 @object-of [@sending-verb & !take & !bring] >/advmod|prt/? >/prep|dative/
      | arg1[<dobj[@sending-verb & !take & !bring]] >prep)
      [to] >pobj @descend arg2[@destination-noun | @actor-noun]
    relation: Entity-Destination
    examples:
      - We shipped the <e1>piano</e1> to the <e2>island</e2>.
      - The <e1>samples</e1> were sent to a <e2>laboratory</e2>.
    counterexamples:
      - We sent the <e1>baby</e1> to <e2>sleep</e2>.
      - We showed the <e1>piano</e1> to a <e2>dealer</e2>.

  - id: moved-to
    means: arg1 is said to move, or to be moved or given, to arg2
    match: >-
      ([@moving-verb | @giving-verb] ... arg1 | arg1 ... [@moving-verb | @giving-verb])
      [pos=/ADV|ADP/]? [to | toward | towards] @modifier* arg2
    examples:
      - The jury awarded the <e1>medal</e1> to a <e2>novice</e2>.
    counterexamples:
      - The jury compared the <e1>medal</e1> to a <e2>coin</e2>.

  - id: placed-in
    means: arg1 is said to be put in or on arg2
    match: >-
      [@putting-verb | @sending-verb] ... arg1 [pos=ADV]? [@in-word | on] @modifier* arg2
      | arg1 ... [@putting-verb] [@in-word | on] @modifier* arg2
    examples:
      - He put the <e1>receipt</e1> in his <e2>wallet</e2>.
    counterexamples:
      - He noticed the <e1>receipt</e1> in his <e2>wallet</e2>.

  - id: object-in
    means: arg1 follows a verb, and is followed by “in arg2”
    match: '[pos=VERB & !be & !have] (@modifier | [pos=NOUN] of)* arg1 @in-word @modifier* arg2'
    examples:
      - He stowed the <e1>oars</e1> in the <e2>shed</e2>.
    counterexamples:
      - The <e1>oars</e1> in the <e2>shed</e2> are rotten.

  - id: into
    means: the text reads “arg1 … into/onto arg2”
    match: 'arg1 ... [into | onto] @loose-modifier* arg2'
    examples:
      - They wheeled the <e1>bed</e1> into the <e2>ward</e2>.
    counterexamples:
      - They wheeled the <e1>bed</e1> out of the <e2>ward</e2>.

  - id: noun-to-noun
    means: the text reads “arg1 to arg2”
    match: 'arg1 [pos=ADV | dep=prt]? to @modifier* arg2'
    examples:
      - She faxed the <e1>form</e1> to the <e2>clinic</e2>.
    counterexamples:
      - She faxed the <e1>form</e1> from the <e2>clinic</e2>.

  - id: reaches
    means: arg1 is said to reach, enter or approach arg2
    match: 'arg1 @subject-of [approach | enter | invade | penetrate | reach] @to-object arg2'
    examples:
      - The <e1>ferry</e1> entered the <e2>harbour</e2>.
    counterexamples:
      - The <e1>ferry</e1> left the <e2>harbour</e2>.

  - id: turns-into
    means: arg1 is said to change, or to be changed, into arg2
    match: >-
      arg1 ... @changing-verb ... into ... arg2 | @changing-verb @modifier* arg1 into ... arg2
    examples:
      - The <e1>tadpole</e1> turned into a <e2>frog</e2>.
    counterexamples:
      - The <e1>tadpole</e1> swam into a <e2>net</e2>.

  - id: second-is-destination
    means: arg2 is a place, a concrete thing, a person or an organisation
    match: 'arg2[@destination-noun | @actor-noun]'
    examples:
      - The <e1>news</e1> reached the <e2>farm</e2>.
    counterexamples:
      - The <e1>news</e1> caused <e2>dismay</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-destination
    means: one of the usual wordings of motion presents arg1 as going to arg2
    match: >-
      any(@put-into, @goes-to, @sent-to, @moved-to, @reaches,
      all(@into, not(@into-a-state), not(@turns-into)),
      all(@placed-in, arg2[@destination-noun]))
    examples:
      - They wheeled the <e1>bed</e1> into the <e2>ward</e2>.
    counterexamples:
      - The <e1>firm</e1> slid into <e2>bankruptcy</e2>.
