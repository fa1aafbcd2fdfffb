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

  - id: entity-origin-01
    if:
      - '@extract-compound'
    then: Entity-Origin
    preempt: true
    precision: 0.98
    support: 96

  - id: content-container-01
    if:
      - '@container-with'
      - not: 'arg2[@part-noun]'
    then: Content-Container
    preempt: true
    precision: 0.97
    support: 47

  - id: product-producer-01
    if:
      - '@reads-like-product'
      - 'arg2 <pobj by'
      - 'arg1 >prep >pobj arg2'
    then: Product-Producer
    preempt: true
    precision: 0.92
    support: 35

  - id: member-collection-01
    if:
      - '@of-bare-creatures'
      - 'arg1[@concrete-noun]'
    then: Member-Collection
    preempt: true
    precision: 0.91
    support: 132

  - id: instrument-agency-01
    if:
      - '@reads-like-instrument'
      - 'arg2[isa=person.n.01]'
      - 'arg2 ... use ... arg1'
    then: Instrument-Agency
    preempt: true
    precision: 0.92
    support: 41

  - id: cause-effect-01
    if:
      - '@reads-like-cause'
      - 'arg2 @filler* from @filler* arg1'
      - '@both-happenings'
    then: Cause-Effect
    preempt: true
    precision: 0.86
    support: 65

  - id: message-topic-01
    if:
      - 'arg1[lexname=noun.communication]'
      - '@describing-word-between'
      - 'arg1[@message-word]'
    then: Message-Topic
    preempt: true
    precision: 0.95
    support: 118

  - id: component-whole-01
    if:
      - '@reads-like-component'
      - 'arg2 ... has ... arg1'
    then: Component-Whole
    preempt: true
    precision: 0.92
    support: 22

  - id: entity-origin-02
    if:
      - 'arg2[@place-noun]'
      - 'arg1[lexname=noun.person]'
      - 'from @filler* arg2'
      - 'arg1 ... arg2'
    then: Entity-Origin
    preempt: true
    precision: 0.93
    support: 19

  - id: entity-destination-01
    if:
      - '@reads-like-destination'
      - 'arg1 <dobj >prep >pobj arg2'
    then: Entity-Destination
    preempt: true
    precision: 0.88
    support: 145

  - id: entity-origin-03
    if:
      - '@reads-like-origin'
      - 'arg1[isa=craft.n.02]'
    then: Entity-Origin
    preempt: true
    precision: 0.93
    support: 19

  - id: cause-effect-02
    if:
      - '@causal-word-between'
      - not: '@second-is-destination'
    then: Cause-Effect
    preempt: true
    precision: 0.91
    support: 120

  - id: entity-destination-02
    if:
      - '@reads-like-destination'
      - 'into @filler* arg2'
      - 'arg1 <nsubjpass >prep >pobj arg2'
    then: Entity-Destination
    preempt: true
    precision: 0.83
    support: 51

  - id: product-producer-02
    if:
      - 'arg2[maker]'
    then: Product-Producer
    preempt: false
    precision: 0.86
    support: 26

  - id: cause-effect-03
    if:
      - 'from @filler* arg1'
      - 'arg2[lexname=noun.possession]'
      - 'arg1[@happening-noun]'
    then: Cause-Effect
    preempt: true
    precision: 0.83
    support: 9

  - id: product-producer-03
    if:
      - '@yields(arg2, arg1)'
      - 'arg2 ... create ... arg1'
    then: Product-Producer
    preempt: true
    precision: 0.91
    support: 9

  - id: entity-destination-03
    if:
      - 'into @filler* arg2'
      - 'arg1[isa=medium_of_exchange.n.01]'
    then: Entity-Destination
    preempt: true
    precision: 0.90
    support: 17

  - id: instrument-agency-02
    if:
      - '@reads-like-instrument'
      - 'arg1[@concrete-noun]'
      - 'arg1 <pobj with'
    then: Instrument-Agency
    preempt: true
    precision: 0.89
    support: 55

  - id: entity-origin-04
    if:
      - '@leaves'
    then: Entity-Origin
    preempt: true
    precision: 0.86
    support: 23

  - id: member-collection-02
    if:
      - '@reads-like-member'
      - 'arg1[isa=animal.n.01]'
    then: Member-Collection
    preempt: true
    precision: 0.91
    support: 150

  - id: entity-origin-05
    if:
      - '@reads-like-origin'
      - 'arg1[@message-noun]'
      - 'arg2[@time-noun]'
    then: Entity-Origin
    preempt: false
    precision: 0.79
    support: 11

  - id: product-producer-04
    if:
      - 'arg2[lexname=noun.person]'
      - '@made-by'
    then: Product-Producer
    preempt: true
    precision: 0.89
    support: 34

  - id: entity-origin-06
    if:
      - '@reads-like-origin'
      - 'arg2[@message-word]'
      - 'arg2[isa=artifact.n.01]'
      - 'arg1 >prep >pobj arg2'
    then: Entity-Origin
    preempt: false
    precision: 0.78
    support: 11

  - id: message-topic-02
    if:
      - '@reads-like-topic'
      - 'arg1 ... that ... arg2'
    then: Message-Topic
    preempt: false
    precision: 0.89
    support: 29

  - id: cause-effect-04
    if:
      - '@reads-like-cause'
      - 'arg2[@typical-cause]'
      - 'arg1[@happening-noun]'
    then: Cause-Effect
    preempt: true
    precision: 0.91
    support: 143

  - id: entity-origin-07
    if:
      - 'arg1 ... derive >/prep|agent/ from >pobj arg2'
    then: Entity-Origin
    preempt: true
    precision: 0.83
    support: 12

  - id: entity-destination-04
    if:
      - 'into @filler* arg2'
      - 'arg1[isa=integer.n.01]'
    then: Entity-Destination
    preempt: true
    precision: 0.89
    support: 11

  - id: message-topic-03
    if:
      - 'arg1[@message-word]'
      - '@describing-word-between'
    then: Message-Topic
    preempt: true
    precision: 0.95
    support: 142

  - id: entity-origin-08
    if:
      - 'arg2[@time-noun]'
      - 'arg1[@concrete-noun]'
      - '@noun-from-noun'
    then: Entity-Origin
    preempt: true
    precision: 0.87
    support: 8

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

  - id: cause-effect-05
    if:
      - '@reads-like-cause'
      - '@both-happenings'
    then: Cause-Effect
    preempt: true
    precision: 0.91
    support: 185

  - id: entity-origin-09
    if:
      - '@compound(arg2, arg1)'
      - 'arg1[lexname=noun.food]'
    then: Entity-Origin
    preempt: true
    precision: 0.96
    support: 86

  - id: content-container-02
    if:
      - '@reads-like-content'
      - 'arg2[isa=container.n.01]'
    then: Content-Container
    preempt: false
    precision: 0.77
    support: 158

  - id: cause-effect-06
    if:
      - '@reads-like-cause'
      - not: '@verb-between'
    then: Cause-Effect
    preempt: true
    precision: 0.83
    support: 216

  - id: product-producer-05
    if:
      - 'arg2[@actor-noun]'
      - 'arg1 ... by ... arg2'
      - 'arg1[@product-noun]'
      - not: '@reads-like-instrument'
    then: Product-Producer
    preempt: false
    precision: 0.69
    support: 86

  - id: instrument-agency-03
    if:
      - '@reads-like-instrument'
    then: Instrument-Agency
    preempt: false
    precision: 0.74
    support: 388

  - id: entity-destination-06
    if:
      - '@reads-like-destination'
      - 'arg1 <nsubjpass >prep >pobj arg2'
    then: Entity-Destination
    preempt: false
    precision: 0.83
    support: 117

  - id: product-producer-06
    if:
      - '@reads-like-product'
    then: Product-Producer
    preempt: false
    precision: 0.66
    support: 498

  - id: member-collection-03
    if:
      - '@reads-like-member'
    then: Member-Collection
    preempt: false
    precision: 0.76
    support: 405

  - id: entity-origin-10
    if:
      - '@reads-like-origin'
      - not: 'arg2[@abstract-noun]'
    then: Entity-Origin
    preempt: false
    precision: 0.76
    support: 523

  - id: component-whole-02
    if:
      - '@reads-like-component'
    then: Component-Whole
    preempt: false
    precision: 0.72
    support: 481

  - id: instrument-agency-04
    if:
      - 'arg2[@actor-noun]'
      - '@noun-for-noun'
    then: Instrument-Agency
    preempt: true
    precision: 0.87
    support: 16

  - id: product-producer-07
    if:
      - 'arg2[@actor-noun]'
      - 'arg2[@maker-noun]'
      - 'arg1[@message-word]'
    then: Product-Producer
    preempt: false
    precision: 0.82
    support: 49

  - id: component-whole-03
    if:
      - 'arg2[lexname=noun.artifact]'
      - '@noun-of-noun'
      - not: '@of-plural(arg2, arg1)'
    then: Component-Whole
    preempt: false
    precision: 0.75
    support: 67

  - id: content-container-03
    if:
      - '@stored-in'
      - 'arg2[@whole-noun]'
    then: Content-Container
    preempt: false
    precision: 0.67
    support: 68

  - id: product-producer-08
    if:
      - 'arg1[@concrete-noun]'
      - 'arg2[factory]'
    then: Product-Producer
    preempt: false
    precision: 0.80
    support: 26

  - id: entity-origin-11
    if:
      - '@moves-from'
    then: Entity-Origin
    preempt: false
    precision: 0.72
    support: 240

  - id: entity-destination-07
    if:
      - '@into'
      - 'arg1[lexname=noun.possession]'
    then: Entity-Destination
    preempt: false
    precision: 0.87
    support: 28

  - id: component-whole-04
    if:
      - 'arg2[isa=chordate.n.01]'
      - 'arg1[isa=body_part.n.01]'
    then: Component-Whole
    preempt: false
    precision: 0.89
    support: 29

  - id: instrument-agency-05
    if:
      - 'arg2 <nsubj use'
    then: Instrument-Agency
    preempt: false
    precision: 0.80
    support: 48

  - id: cause-effect-07
    if:
      - 'arg2[@typical-effect]'
      - 'arg1 <compound arg2'
    then: Cause-Effect
    preempt: false
    precision: 0.83
    support: 10

  - id: member-collection-04
    if:
      - 'arg2[@collective-word]'
      - 'arg1[isa=animal.n.01]'
    then: Member-Collection
    preempt: true
    precision: 0.92
    support: 14

  - id: content-container-04
    if:
      - 'arg2[@container-noun]'
      - '@reads-like-content'
    then: Content-Container
    preempt: false
    precision: 0.76
    support: 189

  - id: component-whole-05
    if:
      - 'arg1 @filler* in @filler* arg2'
      - 'arg2[isa=structure.n.01]'
      - 'arg1[isa=artifact.n.01]'
    then: Component-Whole
    preempt: false
    precision: 0.62
    support: 20

  - id: component-whole-06
    if:
      - 'arg2 @filler* have @filler* arg1'
    then: Component-Whole
    preempt: true
    precision: 0.85
    support: 37

  - id: cause-effect-08
    if:
      - 'arg2 from'
      - 'arg1[isa=commerce.n.01]'
    then: Cause-Effect
    preempt: false
    precision: 0.74
    support: 8

  - id: product-producer-09
    if:
      - 'arg2[manufacturer]'
    then: Product-Producer
    preempt: false
    precision: 0.71
    support: 20

  - id: content-container-05
    if:
      - '@reads-like-content'
      - 'arg1[@product-noun]'
      - not: 'arg1[@whole-noun]'
    then: Content-Container
    preempt: false
    precision: 0.71
    support: 62

  - id: component-whole-07
    if:
      - 'arg1[@part-noun]'
      - 'arg2 <compound arg1'
    then: Component-Whole
    preempt: false
    precision: 0.81
    support: 68

  - id: content-container-06
    if:
      - '@located-in'
      - 'arg1 ... was ... arg2'
    then: Content-Container
    preempt: false
    precision: 0.66
    support: 94

  - id: message-topic-04
    if:
      - '@reads-like-topic'
    then: Message-Topic
    preempt: false
    precision: 0.69
    support: 467

  - id: member-collection-05
    if:
      - 'arg2[@collective-word]'
      - 'of @filler* arg1'
      - 'arg2 ... arg1'
    then: Member-Collection
    preempt: false
    precision: 0.60
    support: 33

  - id: cause-effect-09
    if:
      - 'arg2[@happening-noun]'
      - '@arises-from'
    then: Cause-Effect
    preempt: false
    precision: 0.48
    support: 33

  - id: product-producer-10
    if:
      - '@subject-and-object(arg2, arg1)'
      - 'arg1[lexname=noun.communication]'
      - 'arg2[isa=living_thing.n.01]'
      - not: '@reads-like-instrument'
    then: Product-Producer
    preempt: false
    precision: 0.71
    support: 36

  - id: component-whole-08
    if:
      - 'arg1[@part-noun]'
      - 'arg2 <pobj of'
      - not: 'arg2[@plural-noun]'
    then: Component-Whole
    preempt: false
    precision: 0.62
    support: 69

  - id: message-topic-05
    if:
      - 'arg1[@message-noun]'
      - 'arg2[@abstract-noun]'
      - 'arg1 <pobj in'
    then: Message-Topic
    preempt: false
    precision: 0.69
    support: 46

  - id: component-whole-09
    if:
      - 'arg2[lexname=noun.body]'
      - '@noun-of-noun'
      - not: 'arg2[@plural-noun]'
    then: Component-Whole
    preempt: true
    precision: 0.86
    support: 9

  - id: content-container-07
    if:
      - 'arg2[@enclosure-noun]'
      - 'arg2 <pobj of < content'
    then: Content-Container
    preempt: false
    precision: 0.78
    support: 10

  - id: product-producer-11
    if:
      - 'arg2[@actor-noun]'
      - 'arg2 ... up ... arg1'
    then: Product-Producer
    preempt: false
    precision: 0.57
    support: 27

  - id: cause-effect-10
    if:
      - 'arg2 ... from ... arg1'
      - 'arg2[@typical-effect]'
    then: Cause-Effect
    preempt: false
    precision: 0.78
    support: 154

  - id: component-whole-10
    if:
      - 'arg2[@whole-noun]'
      - 'arg2 ... with ... arg1'
      - 'arg1[lexname=noun.artifact]'
      - not: '@reads-like-content'
    then: Component-Whole
    preempt: false
    precision: 0.67
    support: 37

  - id: entity-destination-08
    if:
      - 'to @filler* arg2'
      - '@first-is-living(arg2, arg1)'
      - 'arg1 ... arg2'
    then: Entity-Destination
    preempt: false
    precision: 0.72
    support: 38

  - id: entity-origin-12
    if:
      - 'arg1 ... made ... arg2'
      - 'arg2[isa=substance.n.01]'
    then: Entity-Origin
    preempt: false
    precision: 0.68
    support: 12

  - id: entity-origin-13
    if:
      - 'arg1 @filler* be @filler* from @filler* arg2'
    then: Entity-Origin
    preempt: false
    precision: 0.52
    support: 34

  - id: member-collection-06
    if:
      - '@consists-of'
      - 'arg1[@actor-noun]'
    then: Member-Collection
    preempt: false
    precision: 0.85
    support: 7

  - id: message-topic-06
    if:
      - 'arg1[@message-noun]'
      - 'arg1 ... around ... arg2'
    then: Message-Topic
    preempt: false
    precision: 0.76
    support: 9

  - id: message-topic-07
    if:
      - 'arg1[@message-noun]'
      - 'arg2 ... received ... arg1'
    then: Message-Topic
    preempt: false
    precision: 0.72
    support: 4

  - id: product-producer-12
    if:
      - 'arg2[@actor-noun]'
      - '@turns-into(arg2, arg1)'
    then: Product-Producer
    preempt: false
    precision: 0.53
    support: 11

  - id: product-producer-13
    if:
      - 'arg2[@actor-noun]'
      - 'arg1 ... from ... arg2'
      - 'arg2 <pobj of'
    then: Product-Producer
    preempt: false
    precision: 0.76
    support: 11

  - id: message-topic-08
    if:
      - 'arg1 ... on ... arg2'
      - 'arg1[lexname=noun.communication]'
    then: Message-Topic
    preempt: false
    precision: 0.69
    support: 36

  - id: instrument-agency-06
    if:
      - 'arg2[lexname=noun.person]'
      - 'arg1[isa=implement.n.01]'
    then: Instrument-Agency
    preempt: false
    precision: 0.71
    support: 38

  - id: component-whole-11
    if:
      - 'arg1[@concrete-noun]'
      - 'arg2 <poss arg1'
      - not: '@makers-product'
    then: Component-Whole
    preempt: false
    precision: 0.71
    support: 7

  - id: component-whole-12
    if:
      - 'arg1[lexname=noun.artifact]'
      - 'arg1 on'
      - 'arg1 ... arg2'
    then: Component-Whole
    preempt: false
    precision: 0.81
    support: 10

  - id: component-whole-13
    if:
      - 'arg2[@whole-noun]'
      - 'arg2 <compound arg1'
      - 'arg1[@tool-noun]'
    then: Component-Whole
    preempt: false
    precision: 0.69
    support: 18

  - id: product-producer-14
    if:
      - '@makes'
      - 'arg1[@concrete-noun]'
    then: Product-Producer
    preempt: false
    precision: 0.63
    support: 79

  - id: component-whole-14
    if:
      - 'arg2 <compound arg1'
      - 'arg2[isa=artifact.n.01]'
      - 'arg2[@product-noun]'
      - not: '@second-is-destination(arg2, arg1)'
    then: Component-Whole
    preempt: false
    precision: 0.73
    support: 13
