classes:
  fleeing: {file: fleeing.txt}
patterns:
  - {id: flees, match: 'arg2 @fleeing the arg1', relation: Preys-On}
