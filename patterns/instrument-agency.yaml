# Instrument-Agency: arg2 uses arg1. Materials, vehicles and methods count as instruments; the
# user's own body and skills do not.

classes:
  using-verb: [brandish, deploy, employ, use, utilise, utilize, wield]
  handling-verb:
    [adopt, aim, apply, attach, carry, choose, drive, fire, grab, grip, handle, hold, manipulate,
     need, operate, pick, play, ride, steer, swing, take, wear]
  enabling-verb: [aid, allow, assist, drive, enable, help, let, permit, power, propel]
  tool-word:
    [algorithm, app, bat, brush, camera, chalk, computer, crane, equipment, glove, glue, hook, ink,
     key, ladder, laser, line, method, model, needle, net, paint, pen, pencil, probe, procedure,
     program, radar, robot, rope, satellite, software, spoon, stick, strategy, system, tape,
     technique, technology, tool, approach, wire]
  tool-noun: >-
    [@tool-word | @hand-tool-noun | isa=equipment.n.01 | isa=weaponry.n.01
    | isa=vehicle.n.01 | isa=method.n.01 | isa=software.n.01]
  hand-tool-noun: '[isa=implement.n.01 | isa=device.n.01 | isa=tableware.n.01 | brush | saw]'
  # After these, "with" does not name a means.
  accompanying-verb:
    [combine, compare, equip, fit, furnish, have, leave, present, provide, replace, reward, share,
     supply]
  by-means-of: '(with | using | through | via | by means of | with the (help | aid) of)'

patterns:
  - id: actor-uses
    means: arg2, a person or an organisation, is said to use arg1, a tool or another concrete thing
    match: >-
      arg2[@actor-noun] @subject-of ([@using-verb & pos=VERB] @to-object | [make] >dobj [use] >prep
      [of] >pobj @descend) arg1[!@human-noun & !@body-part-noun & !@transparent-noun & !@time-noun
      & (@tool-noun | @concrete-noun)]
    relation: Instrument-Agency
    examples:
      - The <e2>mason</e2> uses a <e1>chisel</e1>.
      - The <e1>radar</e1> used by the <e2>pilots</e2> is old.
      - The <e2>surveyor</e2> measured the field using a <e1>laser</e1>.
    counterexamples:
      - The <e2>mason</e2> employs an <e1>apprentice</e1>.
      - The <e2>mason</e2> lost a <e1>chisel</e1>.

  - id: acts-with-tool
    means: arg2, a person, is said to do something with arg1, a hand tool
    match: >-
      arg2[@human-noun] @subject-of [pos=VERB & !@accompanying-verb & (>dobj[!tag=WP] | draw | eat
      | paint | work | write)] >prep [with] >pobj @descend arg1[@hand-tool-noun]
    relation: Instrument-Agency
    examples:
      - The <e2>cook</e2> cracked the shell with a <e1>hammer</e1>.
    counterexamples:
      - The <e2>cook</e2> shared the prize with a <e1>waiter</e1>.
      - The <e2>dealer</e2> supplied the army with <e1>rifles</e1>.

  - id: uses
    means: the text reads “arg2 … uses arg1”, with any verb of using
    match: >-
      arg2 ... [@using-verb & !word=used | word=used & !@passive-verb] (of | @modifier
      | [@transparent-noun])* arg1
    examples:
      - The <e2>printer</e2> uses special <e1>ink</e1>.
    counterexamples:
      - The <e2>printer</e2> wastes special <e1>ink</e1>.

  - id: used-by
    means: arg1 is said to be used or handled by arg2
    match: 'arg1 ... [@using-verb | @handling-verb] [pos=ADV]? by @modifier* arg2'
    examples:
      - These <e1>maps</e1> are used by <e2>sailors</e2>.
    counterexamples:
      - These <e1>maps</e1> were drawn by <e2>sailors</e2>.

  - id: handles
    means: arg2 is said to handle, wear or rely on arg1
    match: >-
      arg2 @subject-of [@handling-verb] @to-object arg1
      | arg2 @verb-lead-in (@handling-verb | take advantage of | rely on) @modifier* arg1
    examples:
      - The <e2>welder</e2> wears a <e1>visor</e1>.
    counterexamples:
      - The <e2>welder</e2> sold a <e1>visor</e1>.

  - id: acts-by-means-of
    means: arg2 is said to do something by means of arg1
    match: 'arg2 ... [pos=VERB] ... @by-means-of @loose-modifier* arg1'
    examples:
      - The <e2>guard</e2> watched the gate through <e1>binoculars</e1>.
    counterexamples:
      - The <e2>guard</e2> left the gate before <e1>dawn</e1>.

  - id: actor-acts-with
    means: >-
      the text reads “arg2 … with arg1” or the like, where arg2 is a person or an organisation and
      arg1 a concrete thing or a tool
    match: 'arg2[@actor-noun] ... @by-means-of @loose-modifier* arg1[@tool-noun | @concrete-noun]'
    examples:
      - The <e2>tailor</e2> marked the hem with <e1>chalk</e1>.
    counterexamples:
      - The <e2>tailor</e2> marked the hem with <e1>care</e1>.

  - id: enables
    means: arg1 is said to enable or power arg2
    match: >-
      arg1 @verb-lead-in @enabling-verb @modifier* arg2
      | arg1 "-" [word=/powered|driven|operated|fuelled|fueled|fired/] @inner-modifiers
      arg2[@phrase-head]
    examples:
      - The <e1>ramp</e1> lets <e2>porters</e2> move heavy loads.
      - <e1>Steam</e1> drives the <e2>turbine</e2>.
      - She owns a <e1>battery</e1>-powered <e2>drill</e2>.
    counterexamples:
      - The <e1>ramp</e1> annoys <e2>porters</e2>.

  - id: tool-and-user
    means: arg1 is a tool, and arg2 a person or an organisation
    if: ['arg1[@tool-noun]', 'arg2[@actor-noun]']
    examples:
      - The <e1>crane</e1> <e2>operator</e2> waved.
    counterexamples:
      - The <e1>hammer</e1> hit the <e2>wall</e2>.

  - id: user-compound
    means: >-
      the text reads “arg1 arg2”, where arg1 is a tool or a concrete thing and arg2 a word such as
      “user”
    match: >-
      arg1[@tool-noun | @concrete-noun] arg2[user | operator | driver | player | rider | wielder
      | pilot]
    examples:
      - The <e1>forklift</e1> <e2>driver</e2> waved.
    counterexamples:
      - The <e1>forklift</e1> <e2>dealer</e2> waved.

  - id: used-for-a-purpose
    means: the text reads “arg2 … arg1 to do something”
    match: 'arg2 ... arg1 [tag=TO] [pos=VERB]'
    examples:
      - The <e2>thief</e2> took a <e1>crowbar</e1> to force the door.
    counterexamples:
      - The <e2>thief</e2> took a <e1>crowbar</e1> from the shed.

  - id: first-is-tool
    means: arg1 is a tool, a vehicle or a method
    match: 'arg1[@tool-noun]'
    examples:
      - The <e1>spanner</e1> lay in the <e2>grass</e2>.
    counterexamples:
      - The <e1>apple</e1> lay in the <e2>grass</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-instrument
    means: one of the usual instrumental wordings presents arg1 as used by arg2
    match: >-
      any(@actor-uses, @acts-with-tool, @used-by, @user-compound,
      all(any(@uses, @actor-acts-with), not(@first-is-body-part), arg2[!lexname=noun.artifact]),
      all(any(@handles, @acts-by-means-of), arg2[@actor-noun],
      arg1[!@actor-noun & !@body-part-noun]),
      all(@enables, not(@first-is-actor)),
      all(@tool-and-user, any(@noun-for-noun, @possessive(arg2, arg1), arg2 @subject-of [] >+ arg1),
      not(@making-word-between), not(@comprises), not(@into), not(@from)))
    examples:
      - The <e2>welder</e2> wears a <e1>visor</e1>.
    counterexamples:
      - The <e2>welder</e2> lost his <e1>temper</e1>.
