# Rules written by `relrules train`. Edit, delete, reorder or add: the next run reads this file.
# A rule fires when all of its conditions hold, and the first to fire gives the answer.
#   arg1 arg2  the first and second role of the relation, in either order in the text
#   @name      a class or cue from ../patterns
#   preempt    true: answers before the fallback; false: answers only under --only rules
#   precision  estimated on pairs that the rule was not grown on
#   support    training pairs on which it fires
#   pinned     true: training keeps it, as it does any rule that you edit, add or comment on

format: 1

rules:

  - id: content-container-01
    if:
      - '@reads-like-content'
      - 'arg2 @filler* with @filler* arg1'
    then: Content-Container
    preempt: true
    precision: 0.97
    support: 45

  - id: cause-effect-01
    if:
      - '@reads-like-cause'
      - 'arg2 from'
      - 'arg1[@happening-noun]'
    then: Cause-Effect
    preempt: true
    precision: 0.92
    support: 74

  - id: entity-destination-01
    if:
      - 'arg2 <pobj into < pour'
    then: Entity-Destination
    preempt: true
    precision: 0.96
    support: 17

  - id: cause-effect-02
    if:
      - 'arg2[@typical-cause]'
      - '@causal-word-between'
    then: Cause-Effect
    preempt: true
    precision: 0.92
    support: 98

  - id: product-producer-01
    if:
      - '@reads-like-product'
      - 'arg1 ... by ... arg2'
      - 'arg1 >prep >pobj arg2'
    then: Product-Producer
    preempt: true
    precision: 0.90
    support: 35

  - id: message-topic-01
    if:
      - 'arg1[@message-word]'
      - '@describing-word-between'
    then: Message-Topic
    preempt: true
    precision: 0.95
    support: 142

  - id: instrument-agency-01
    if:
      - '@reads-like-instrument'
      - 'arg2[isa=person.n.01]'
      - 'arg2 ... use ... arg1'
    then: Instrument-Agency
    preempt: true
    precision: 0.89
    support: 41

  - id: component-whole-01
    if:
      - '@reads-like-component'
      - 'arg2 ... has ... arg1'
    then: Component-Whole
    preempt: true
    precision: 0.91
    support: 22

  - id: entity-origin-01
    if:
      - 'arg2[@place-noun]'
      - 'arg1[lexname=noun.person]'
      - 'from @filler* arg2'
      - 'arg1 ... arg2'
    then: Entity-Origin
    preempt: true
    precision: 0.93
    support: 19

  - id: entity-destination-02
    if:
      - '@reads-like-destination'
      - 'arg1 <dobj >prep >pobj arg2'
    then: Entity-Destination
    preempt: true
    precision: 0.87
    support: 145

  - id: entity-origin-02
    if:
      - '@reads-like-origin'
      - 'arg1[isa=craft.n.02]'
    then: Entity-Origin
    preempt: true
    precision: 0.93
    support: 19

  - id: entity-destination-03
    if:
      - '@reads-like-destination'
      - 'arg2[@place-noun]'
      - 'arg1[@abstract-noun]'
    then: Entity-Destination
    preempt: true
    precision: 0.96
    support: 37

  - id: product-producer-02
    if:
      - 'arg2[maker]'
    then: Product-Producer
    preempt: false
    precision: 0.87
    support: 26

  - id: instrument-agency-02
    if:
      - '@tool-and-user'
      - '@actor-acts-with'
    then: Instrument-Agency
    preempt: true
    precision: 0.91
    support: 50

  - id: entity-origin-03
    if:
      - '@reads-like-origin'
      - 'arg1 ... leave ... arg2'
      - '@second-is-destination'
    then: Entity-Origin
    preempt: true
    precision: 0.91
    support: 19

  - id: cause-effect-03
    if:
      - 'from @filler* arg1'
      - 'arg2[lexname=noun.possession]'
      - 'arg1[@happening-noun]'
    then: Cause-Effect
    preempt: true
    precision: 0.89
    support: 9

  - id: product-producer-03
    if:
      - 'arg2 ... create ... arg1'
      - '@makes'
    then: Product-Producer
    preempt: true
    precision: 0.91
    support: 9

  - id: instrument-agency-03
    if:
      - 'arg2 @filler* apply @filler* arg1'
    then: Instrument-Agency
    preempt: true
    precision: 0.84
    support: 13

  - id: entity-origin-04
    if:
      - '@reads-like-origin'
      - 'arg2[@time-noun]'
      - 'arg1[@message-noun]'
    then: Entity-Origin
    preempt: true
    precision: 0.83
    support: 11

  - id: message-topic-02
    if:
      - '@reads-like-topic'
      - 'arg1[isa=writing.n.02]'
      - 'arg2[lexname=noun.cognition]'
    then: Message-Topic
    preempt: false
    precision: 0.89
    support: 20

  - id: member-collection-01
    if:
      - '@reads-like-member'
      - 'arg1[isa=animal.n.01]'
    then: Member-Collection
    preempt: true
    precision: 0.91
    support: 150

  - id: message-topic-03
    if:
      - '@message-that'
    then: Message-Topic
    preempt: false
    precision: 0.93
    support: 16

  - id: entity-destination-04
    if:
      - 'arg2 <pobj into < release'
    then: Entity-Destination
    preempt: false
    precision: 0.92
    support: 11

  - id: entity-origin-05
    if:
      - '@reads-like-origin'
      - '@moves-from'
      - '@second-is-destination(arg2, arg1)'
      - not: '@made-of'
    then: Entity-Origin
    preempt: false
    precision: 0.79
    support: 87

  - id: entity-origin-06
    if:
      - 'arg1 ... derive >/prep|agent/ from >pobj arg2'
    then: Entity-Origin
    preempt: true
    precision: 0.86
    support: 12

  - id: entity-destination-05
    if:
      - '@reads-like-destination'
      - not: 'arg1[@actor-noun]'
      - not: '@placed-in'
      - not: 'arg2[@abstract-noun]'
    then: Entity-Destination
    preempt: true
    precision: 0.82
    support: 292

  - id: product-producer-04
    if:
      - '@reads-like-product'
      - 'arg1[@message-noun]'
      - '@second-is-destination'
      - not: '@from'
    then: Product-Producer
    preempt: true
    precision: 0.81
    support: 116

  - id: cause-effect-04
    if:
      - 'arg2[@typical-effect]'
      - 'arg2 from'
      - 'arg2 ... arg1'
    then: Cause-Effect
    preempt: true
    precision: 0.82
    support: 113

  - id: instrument-agency-04
    if:
      - '@reads-like-instrument'
      - 'arg1[@concrete-noun]'
    then: Instrument-Agency
    preempt: false
    precision: 0.73
    support: 204

  - id: product-producer-05
    if:
      - '@reads-like-product'
      - 'arg2[@maker-noun]'
    then: Product-Producer
    preempt: false
    precision: 0.76
    support: 200

  - id: component-whole-02
    if:
      - 'arg1[@part-noun]'
      - 'arg2 <compound arg1'
    then: Component-Whole
    preempt: false
    precision: 0.83
    support: 68

  - id: component-whole-03
    if:
      - 'arg2 ... comprise ... arg1'
    then: Component-Whole
    preempt: false
    precision: 0.76
    support: 45

  - id: product-producer-06
    if:
      - '@reads-like-product'
      - 'arg2[isa=living_thing.n.01]'
      - '@verb-between'
      - 'arg1[@concrete-noun]'
    then: Product-Producer
    preempt: true
    precision: 0.88
    support: 51

  - id: content-container-02
    if:
      - '@stored-in'
      - 'arg1 ... was ... arg2'
    then: Content-Container
    preempt: false
    precision: 0.76
    support: 60

  - id: entity-destination-06
    if:
      - '@reads-like-destination'
      - 'arg1 <nsubjpass >prep >pobj arg2'
    then: Entity-Destination
    preempt: false
    precision: 0.82
    support: 117

  - id: cause-effect-05
    if:
      - '@reads-like-cause'
    then: Cause-Effect
    preempt: false
    precision: 0.77
    support: 436

  - id: component-whole-04
    if:
      - 'arg1[@part-noun]'
      - 'arg2[isa=animal.n.01]'
    then: Component-Whole
    preempt: false
    precision: 0.80
    support: 38

  - id: instrument-agency-05
    if:
      - 'arg2 <nsubj use'
    then: Instrument-Agency
    preempt: false
    precision: 0.73
    support: 48

  - id: member-collection-02
    if:
      - '@reads-like-member'
    then: Member-Collection
    preempt: false
    precision: 0.73
    support: 405

  - id: component-whole-05
    if:
      - 'arg2[@whole-noun]'
      - 'arg2 <nsubj have'
      - 'arg2 ... has ... arg1'
    then: Component-Whole
    preempt: true
    precision: 0.83
    support: 20

  - id: component-whole-06
    if:
      - 'arg1 @filler* of @filler* arg2'
      - 'arg1[isa=artifact.n.01]'
      - not: 'arg2[@plural-noun]'
    then: Component-Whole
    preempt: false
    precision: 0.74
    support: 70

  - id: content-container-03
    if:
      - '@reads-like-content'
    then: Content-Container
    preempt: false
    precision: 0.67
    support: 244

  - id: component-whole-07
    if:
      - '@reads-like-component'
    then: Component-Whole
    preempt: false
    precision: 0.73
    support: 481

  - id: product-producer-07
    if:
      - 'arg2[@actor-noun]'
      - '@reads-like-product'
      - 'arg1 ... by ... arg2'
    then: Product-Producer
    preempt: false
    precision: 0.71
    support: 94

  - id: product-producer-08
    if:
      - 'arg2[@maker-noun]'
      - 'arg1[@product-noun]'
      - not: '@reads-like-instrument'
      - not: 'arg2[@plural-noun]'
    then: Product-Producer
    preempt: false
    precision: 0.74
    support: 201

  - id: entity-origin-07
    if:
      - '@moves-from'
    then: Entity-Origin
    preempt: false
    precision: 0.74
    support: 240

  - id: entity-destination-07
    if:
      - '@into'
      - 'arg1[lexname=noun.possession]'
    then: Entity-Destination
    preempt: false
    precision: 0.87
    support: 28

  - id: product-producer-09
    if:
      - '@makes'
      - 'arg1[@product-noun]'
      - not: 'arg2[@abstract-noun]'
    then: Product-Producer
    preempt: false
    precision: 0.72
    support: 87

  - id: entity-origin-08
    if:
      - '@reads-like-origin'
      - not: 'arg2[@abstract-noun]'
    then: Entity-Origin
    preempt: false
    precision: 0.69
    support: 427

  - id: cause-effect-06
    if:
      - 'arg2[@typical-effect]'
      - 'arg1 <compound arg2'
    then: Cause-Effect
    preempt: false
    precision: 0.84
    support: 10

  - id: cause-effect-07
    if:
      - 'arg2 ... from ... arg1'
      - 'arg1[isa=commerce.n.01]'
    then: Cause-Effect
    preempt: true
    precision: 0.88
    support: 8

  - id: instrument-agency-06
    if:
      - 'arg2[lexname=noun.person]'
      - 'arg1 ... for ... arg2'
    then: Instrument-Agency
    preempt: false
    precision: 0.78
    support: 25

  - id: instrument-agency-07
    if:
      - '@reads-like-instrument'
    then: Instrument-Agency
    preempt: false
    precision: 0.71
    support: 388

  - id: component-whole-08
    if:
      - 'arg2[@whole-noun]'
      - '@noun-of-noun'
      - not: 'arg2[@plural-noun]'
    then: Component-Whole
    preempt: false
    precision: 0.75
    support: 96

  - id: product-producer-10
    if:
      - 'arg1 ... by ... arg2'
      - 'arg1[@product-noun]'
      - not: 'arg2[@abstract-noun]'
      - not: 'arg2[@product-noun]'
    then: Product-Producer
    preempt: false
    precision: 0.66
    support: 119

  - id: cause-effect-08
    if:
      - 'arg2 by'
      - '@both-happenings'
      - 'arg2 ... arg1'
    then: Cause-Effect
    preempt: false
    precision: 0.84
    support: 6

  - id: component-whole-09
    if:
      - 'arg1 @filler* in @filler* arg2'
      - 'arg2[isa=structure.n.01]'
      - 'arg1[isa=artifact.n.01]'
    then: Component-Whole
    preempt: false
    precision: 0.63
    support: 20

  - id: message-topic-04
    if:
      - '@reads-like-topic'
    then: Message-Topic
    preempt: false
    precision: 0.70
    support: 467

  - id: entity-origin-09
    if:
      - 'arg1[@product-noun]'
      - '@noun-from-noun'
    then: Entity-Origin
    preempt: false
    precision: 0.73
    support: 59

  - id: product-producer-11
    if:
      - 'arg2[manufacturer]'
    then: Product-Producer
    preempt: false
    precision: 0.72
    support: 20

  - id: component-whole-10
    if:
      - 'arg1[@part-noun]'
      - 'arg2 <pobj of'
      - 'arg2[isa=living_thing.n.01]'
      - not: 'arg2[@plural-noun]'
    then: Component-Whole
    preempt: true
    precision: 0.90
    support: 12

  - id: product-producer-12
    if:
      - 'arg2[@actor-noun]'
      - '@subject-and-object(arg2, arg1)'
      - 'arg1[lexname=noun.communication]'
      - not: '@reads-like-instrument'
    then: Product-Producer
    preempt: false
    precision: 0.73
    support: 43

  - id: component-whole-11
    if:
      - 'arg2[@whole-noun]'
      - 'arg2 ... with ... arg1'
      - 'arg1[@whole-noun]'
      - not: '@reads-like-content'
    then: Component-Whole
    preempt: false
    precision: 0.64
    support: 54

  - id: content-container-04
    if:
      - 'arg2[@enclosure-noun]'
      - 'arg2 <pobj of < content'
    then: Content-Container
    preempt: false
    precision: 0.80
    support: 10

  - id: entity-origin-10
    if:
      - 'arg2[isa=substance.n.01]'
      - 'arg1 ... made ... arg2'
    then: Entity-Origin
    preempt: false
    precision: 0.69
    support: 12

  - id: message-topic-05
    if:
      - 'arg1[@message-noun]'
      - 'arg2 ... received ... arg1'
    then: Message-Topic
    preempt: false
    precision: 0.74
    support: 4

  - id: message-topic-06
    if:
      - 'arg1[lexname=noun.communication]'
      - 'arg1 ... around ... arg2'
    then: Message-Topic
    preempt: false
    precision: 0.76
    support: 8

  - id: product-producer-13
    if:
      - 'arg2[@actor-noun]'
      - 'arg2 ... up ... arg1'
    then: Product-Producer
    preempt: false
    precision: 0.58
    support: 27

  - id: product-producer-14
    if:
      - 'arg2[@actor-noun]'
      - '@work-by'
    then: Product-Producer
    preempt: false
    precision: 0.80
    support: 50

  - id: entity-origin-11
    if:
      - 'from @filler* arg2'
      - 'arg1 be'
      - 'arg1 ... arg2'
    then: Entity-Origin
    preempt: false
    precision: 0.50
    support: 124

  - id: content-container-05
    if:
      - 'arg2 <pobj inside < be'
    then: Content-Container
    preempt: false
    precision: 0.53
    support: 18

  - id: content-container-06
    if:
      - 'arg1[@stuff-noun]'
      - 'arg2[isa=artifact.n.01]'
      - 'arg1 ... in ... arg2'
    then: Content-Container
    preempt: false
    precision: 0.60
    support: 43
