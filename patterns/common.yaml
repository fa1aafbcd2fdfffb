# What several relations share: kinds of noun, prepositions, shapes of phrase, and signs that a
# pair is unrelated. The paths (@subject-of, @to-object ...) are in builtin/grammar.yaml.
#
# A cue with `relation:` answers by itself, so it has to be right in ordinary text too. The others
# are features, which the learned rules combine. In examples <e1> marks arg1, wherever it stands.

classes:
  # What may stand between a preposition or a verb and its noun.
  modifier: >-
    [pos=/DET|ADJ|NUM/ | tag=/PRP.|POS|HYPH|``/ | dep=/amod|compound|poss|nmod|nummod|quantmod/
    | pos=ADV & <advmod[dep=amod]]
  # What may stand between a noun and its verb: "X, which has often been".
  verb-lead-in: '","? [tag=/WDT|WP/ | word=that]? [pos=/AUX|ADV/ | dep=neg]*'
  # More loosely, with lists and "of": "into a set of old, half-ruined X".
  loose-modifier: '[@modifier | pos=/NOUN|PROPN|CCONJ/ | tag=/VB[NG]/ | "," | of]'
  # What may stand between "drug-induced" and its noun.
  inner-modifiers: '[pos=ADJ | dep=compound]*'
  # A noun that does not merely modify the next one.
  phrase-head: '[!dep=/compound|poss|amod|nmod/]'

  # WordNet's first sense is the default. The lists add words whose first sense misleads.
  human-noun: >-
    [lexname=noun.person | isa=people.n.01 | person | people | user | driver | operator | cleaner]
  organisation-word:
    [agency, army, authority, band, board, business, commission, committee, company, corporation,
     council, court, crew, department, firm, government, group, industry, institute, lab,
     laboratory, military, ministry, office, panel, police, staff, studio, team, university]
  organisation-noun: '[isa=organization.n.01 | @organisation-word]'
  actor-noun: '[@human-noun | @organisation-noun]'
  creature-noun: '[lexname=noun.animal & !isa=microorganism.n.01]'
  concrete-noun: '[lexname=/noun.(artifact|food|substance|object|plant|animal|body)/]'
  happening-noun: '[lexname=/noun.(event|act|process|phenomenon|state|feeling)/]'
  abstract-noun: >-
    [lexname=/noun.(act|attribute|cognition|event|feeling|motive|process|relation|state)/]
  stuff-noun: '[lexname=/noun.(food|substance|plant)/ | isa=drug.n.01 | isa=fabric.n.01]'
  time-noun: '[lexname=noun.time]'
  place-noun: >-
    [lexname=/noun.(location|object)/ | isa=structure.n.01 | isa=facility.n.01 | isa=way.n.06
    | isa=workplace.n.01 | country | nation | state | world | space | orbit | school | village
    | home | market | sea | air | atmosphere | ground | earth | forest | soil | environment]

patterns:
  # Kinds of argument

  - id: first-is-actor
    means: arg1 is a person or an organisation
    match: 'arg1[@actor-noun]'
    examples:
      - The <e1>plumber</e1> left a <e2>note</e2>.
      - The <e1>council</e1> met in the <e2>hall</e2>.
    counterexamples:
      - The <e1>kettle</e1> is on the <e2>stove</e2>.

  - id: first-is-living
    means: arg1 is a person or an animal
    match: 'arg1[@human-noun | @creature-noun]'
    examples:
      - A <e1>swan</e1> was lying on the <e2>bank</e2>.
    counterexamples:
      - The <e1>kettle</e1> is on the <e2>stove</e2>.

  - id: first-is-concrete
    means: arg1 is a concrete thing
    match: 'arg1[@concrete-noun]'
    examples:
      - The <e1>kettle</e1> was a <e2>bargain</e2>.
    counterexamples:
      - The <e1>idea</e1> gave them <e2>hope</e2>.

  - id: first-is-happening
    means: arg1 is an event, a process or a state
    match: 'arg1[@happening-noun]'
    examples:
      - The <e1>explosion</e1> woke the <e2>baker</e2>.
    counterexamples:
      - The <e1>kettle</e1> is on the <e2>stove</e2>.

  - id: second-is-abstract
    means: arg2 is abstract
    match: 'arg2[@abstract-noun]'
    examples:
      - The <e1>baker</e1> fell into <e2>despair</e2>.
    counterexamples:
      - The <e1>baker</e1> fell into the <e2>canal</e2>.

  - id: first-is-stuff
    means: arg1 is a substance, a food or a plant
    match: 'arg1[@stuff-noun]'
    examples:
      - The <e1>butter</e1> is in the <e2>larder</e2>.
    counterexamples:
      - The <e1>kettle</e1> is on the <e2>stove</e2>.

  - id: second-is-place
    means: arg2 is a place
    match: 'arg2[@place-noun]'
    examples:
      - The <e1>geese</e1> flew over the <e2>valley</e2>.
    counterexamples:
      - The <e1>geese</e1> chased the <e2>postman</e2>.

  - id: second-is-time
    means: arg2 is a time
    match: 'arg2[@time-noun]'
    examples:
      - The <e1>bridge</e1> dates from the last <e2>century</e2>.
    counterexamples:
      - The <e1>bridge</e1> crosses the <e2>canal</e2>.

  - id: both-concrete
    means: both nouns are concrete
    if: ['e1[@concrete-noun]', 'e2[@concrete-noun]']
    examples:
      - The <e1>kettle</e1> is on the <e2>stove</e2>.
    counterexamples:
      - The <e1>kettle</e1> was a <e2>bargain</e2>.

  - id: both-happenings
    means: both nouns are events, processes or states
    if: ['e1[@happening-noun]', 'e2[@happening-noun]']
    examples:
      - After the <e1>explosion</e1> came <e2>panic</e2>.
    counterexamples:
      - The <e1>explosion</e1> woke the <e2>baker</e2>.

  # Shapes of phrase

  - id: compound
    means: arg1 is directly followed by arg2, as in a compound
    match: 'arg1 "-"? arg2'
    examples:
      - She wiped the <e1>kitchen</e1> <e2>table</e2>.
    counterexamples:
      - She wiped the <e2>table</e2> in the <e1>kitchen</e1>.

  - id: possessive
    means: arg1 is the possessor of arg2, as in “arg1’s arg2”
    match: 'arg1 [tag=POS] @modifier* arg2'
    examples:
      - We admired the <e1>baker</e1>'s new <e2>oven</e2>.
    counterexamples:
      - The <e1>baker</e1> has a new <e2>oven</e2>.

  - id: noun-of-noun
    means: the text reads “arg1 of arg2”
    match: 'arg1 of @modifier* arg2'
    examples:
      - The <e1>colour</e1> of the old <e2>barn</e2> has faded.
    counterexamples:
      - The <e1>paint</e1> on the <e2>barn</e2> has faded.

  - id: noun-with-noun
    means: the text reads “arg1 with arg2”
    match: 'arg1 with @modifier* arg2'
    examples:
      - We rented a <e1>cottage</e1> with a large <e2>porch</e2>.
    counterexamples:
      - We rented a <e1>cottage</e1> near the <e2>lake</e2>.

  - id: noun-for-noun
    means: the text reads “arg1 for arg2”
    match: 'arg1 for @modifier* arg2'
    examples:
      - He bought a <e1>rack</e1> for his <e2>boots</e2>.
    counterexamples:
      - He bought a <e1>rack</e1> and some <e2>boots</e2>.

  - id: subject-and-object
    means: arg1 and arg2 are the logical subject and object of one verb
    match: 'arg1 @subject-of [pos=VERB] @to-object arg2'
    examples:
      - The <e1>goat</e1> ate the <e2>hedge</e2>.
      - The <e2>hedge</e2> was eaten by a <e1>goat</e1>.
    counterexamples:
      - The <e1>goat</e1> slept under the <e2>hedge</e2>.

  # Signs that a pair is unrelated

  - id: conjuncts
    means: the two nouns are coordinated
    match: 'e1 >conj+ e2'
    examples:
      - They sell <e1>nails</e1>, glue and <e2>string</e2>.
    counterexamples:
      - They sell <e1>nails</e1> by the <e2>box</e2>.

  - id: same-thing
    means: the second noun renames the first, or is given as an example of it
    match: 'e1 (>appos | <nsubj [be] >attr | >prep [as & >amod[such] | like] >pobj) e2'
    examples:
      - The <e1>otter</e1> is a shy <e2>mammal</e2>.
      - They grow <e1>grains</e1> such as <e2>barley</e2>.
    counterexamples:
      - The <e1>otter</e1> is in the <e2>river</e2>.

  - id: separate-clauses
    means: the two nouns stand in different clauses
    match: 'e1 <* >* >/ccomp|advcl|conj|parataxis/ [pos=/VERB|AUX/ & >/nsubj.*/] >* e2'
    examples:
      - The <e1>baker</e1> slept while the <e2>dough</e2> rose.
    counterexamples:
      - The <e1>baker</e1> kneaded the <e2>dough</e2>.

  - id: far-apart
    means: at least nine words separate the two nouns
    match: 'distance >= 9'
    examples:
      - The <e1>baker</e1>, who had been up since long before the first bus, burnt the <e2>rolls</e2>.
    counterexamples:
      - The <e1>baker</e1> burnt the <e2>rolls</e2>.

  - id: verb-between
    means: a verb stands between the two nouns
    match: 'count([pos=VERB & !dep=amod], between) >= 1'
    examples:
      - The <e1>baker</e1> burnt the <e2>rolls</e2>.
    counterexamples:
      - The <e1>smell</e1> of the <e2>rolls</e2> woke us.

  - id: amount-of
    means: the text reads “arg1 of arg2”, where arg1 is an amount or a word such as “kind”
    match: 'arg1[@transparent-noun | lexname=noun.quantity] of @modifier* arg2'
    examples:
      - Add a <e1>litre</e1> of <e2>milk</e2>.
      - It is a <e1>kind</e1> of <e2>moss</e2>.
    counterexamples:
      - The <e1>price</e1> of <e2>milk</e2> rose.

  - id: into-a-state
    means: the text reads “arg1 … into/in/to arg2”, where arg2 is a state or another abstraction
    match: >-
      arg1 ... [into | in | to] @modifier*
      arg2[lexname=/noun.(state|feeling|attribute|cognition|act)/ & !@place-noun]
    examples:
      - The <e1>firm</e1> slid into <e2>bankruptcy</e2>.
    counterexamples:
      - The <e1>lorry</e1> slid into a <e2>ditch</e2>.

  - id: symbol-for
    means: arg1 is said to denote or stand for arg2
    match: >-
      arg1 ... [denote | indicate | signify | symbolise | symbolize | mean | represent | stand] ...
      arg2
    examples:
      - The red <e1>flag</e1> indicates a <e2>hazard</e2>.
    counterexamples:
      - A red <e1>flag</e1> hung from the <e2>mast</e2>.
