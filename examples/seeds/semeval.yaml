# Three plain cues for each SemEval-2010 relation, to start `relrules mine` from.

patterns:
  - {id: causes, relation: Cause-Effect, match: 'arg1 cause @premodifier* arg2'}
  - {id: caused-by, relation: Cause-Effect, match: 'arg2 @lead-up* "caused by" @premodifier* arg1'}
  - {id: results-in, relation: Cause-Effect, match: 'arg1 result in @premodifier* arg2'}

  - {id: part-of, relation: Component-Whole, match: 'arg1 be a? part of @premodifier* arg2'}
  - {id: has-a, relation: Component-Whole, match: 'arg2 "has a" @premodifier* arg1'}
  - {id: comprises, relation: Component-Whole, match: 'arg2 comprise @premodifier* arg1'}

  - {id: was-in, relation: Content-Container, match: 'arg1 "was in" @premodifier* arg2'}
  - {id: inside, relation: Content-Container, match: 'arg1 @lead-up* inside @premodifier* arg2'}
  - {id: full-of, relation: Content-Container, match: 'arg2 @lead-up* "full of" @premodifier* arg1'}

  - {id: put-into, relation: Entity-Destination, match: 'arg1 @lead-up* "put into" @premodifier* arg2'}
  - {id: moved-into, relation: Entity-Destination, match: 'arg1 @lead-up* "moved into" @premodifier* arg2'}
  - {id: sent-to, relation: Entity-Destination, match: 'arg1 @lead-up* "sent to" @premodifier* arg2'}

  - {id: derived-from, relation: Entity-Origin, match: 'arg1 @lead-up* "derived from" @premodifier* arg2'}
  - {id: comes-from, relation: Entity-Origin, match: 'arg1 @lead-up* come from @premodifier* arg2'}
  - {id: made-from, relation: Entity-Origin, match: 'arg1 @lead-up* "made from" @premodifier* arg2'}

  - {id: uses, relation: Instrument-Agency, match: 'arg2 use @premodifier* arg1'}
  - {id: used-by, relation: Instrument-Agency, match: 'arg1 @lead-up* "used by" @premodifier* arg2'}
  - {id: wields, relation: Instrument-Agency, match: 'arg2 wield @premodifier* arg1'}

  - {id: member-of, relation: Member-Collection, match: 'arg1 @lead-up* a? member of @premodifier* arg2'}
  - {id: joins, relation: Member-Collection, match: 'arg1 join @premodifier* arg2'}
  - {id: flock-of, relation: Member-Collection, match: 'arg2[flock | herd | team] of @premodifier* arg1'}

  - {id: about, relation: Message-Topic, match: 'arg1 @lead-up* about @premodifier* arg2'}
  - {id: describes, relation: Message-Topic, match: 'arg1 describe @premodifier* arg2'}
  - {id: discussed-in, relation: Message-Topic, match: 'arg2 @lead-up* "discussed in" @premodifier* arg1'}

  - {id: manufactures, relation: Product-Producer, match: 'arg2 manufacture @premodifier* arg1'}
  - {id: built-by, relation: Product-Producer, match: 'arg1 @lead-up* "built by" @premodifier* arg2'}
  - {id: writes, relation: Product-Producer, match: 'arg2 write @premodifier* arg1'}
