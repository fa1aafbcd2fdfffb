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

  - id: preys-on-01
    if:
      - 'arg2 ... by ... arg1'
    then: Preys-On
    preempt: true
    precision: 0.97
    support: 10

  - id: preys-on-02
    if:
      - 'arg1 ... hunt ... arg2'
    then: Preys-On
    preempt: true
    precision: 0.97
    support: 10
