# Member-Collection: arg1 is one of the like members of arg2. A plain amount ("a handful of") is
# no collection.

classes:
  collective-word:
    [alliance, anthology, archipelago, armada, army, array, assembly, assortment, association, band,
     batch, battalion, battery, bevy, bouquet, brigade, brood, brotherhood, bunch, bundle, cadre,
     caravan, cast, choir, chorus, circle, clan, class, clique, club, clump, cluster, clutch,
     coalition, cohort, collection, collective, colony, committee, community, confederacy,
     confederation, congregation, consortium, constellation, contingent, convoy, cooperative, corps,
     coterie, council, coven, covey, crew, crowd, delegation, detachment, drove, ensemble, faction,
     family, federation, fellowship, fleet, flock, flotilla, fraternity, gaggle, gang, group, grove,
     guild, herd, horde, jury, league, legion, litter, mob, network, orchestra, pack, panel, party,
     phalanx, platoon, pod, population, posse, regiment, roster, sect, set, shoal, sisterhood,
     society, sorority, squad, squadron, swarm, syndicate, team, throng, tribe, troop, troupe,
     union]
  # Collections only in the right company: "a school of fish", "a string of pearls".
  loose-collective-word:
    [bed, board, body, brace, cache, catalog, catalogue, chain, cloud, company, deck, division,
     flight, forest, galaxy, gallery, generation, heap, host, jungle, knot, library, line, list,
     nest, order, parade, parliament, pile, pool, pride, procession, queue, raft, rain, range, ring,
     row, school, sequence, series, stable, stack, stand, stream, string, suite, train, trove, unit,
     volume, wave, wing]
  collective-noun: '[@collective-word | @loose-collective-word | lexname=noun.group]'
  plural-noun: >-
    [tag=/NNP?S/ | people | cattle | deer | fish | sheep | swine | police | staff | fowl | cavalry
    | infantry]
  joining-verb: [belong, enlist, enrol, enroll, join, rejoin, serve]

patterns:
  - id: collection-of-members
    means: the text reads “arg2 of arg1”, where arg2 is a collective noun and arg1 is plural
    match: >-
      arg2[@collective-word] >prep [of] >pobj >conj* arg1[@plural-noun & !@transparent-noun
      & !>/poss|det/]
    relation: Member-Collection
    examples:
      - A <e2>flock</e2> of <e1>starlings</e1> settled on the roof.
      - She leads a <e2>team</e2> of vets and <e1>nurses</e1>.
    counterexamples:
      - The <e2>price</e2> of <e1>apples</e1> has doubled.
      - The <e2>family</e2> of the <e1>victims</e1> sued.

  - id: group-of-creatures
    means: >-
      the text reads “a arg2 of arg1”, where arg2 can name a group and arg1 is people or animals
    match: >-
      arg2[@loose-collective-word & !@transparent-noun & >det[a | an]] >prep [of] >pobj >conj*
      arg1[@plural-noun & (@human-noun | @creature-noun)]
    relation: Member-Collection
    examples:
      - A <e2>school</e2> of <e1>dolphins</e1> followed us.
    counterexamples:
      - A <e2>photograph</e2> of <e1>dolphins</e1> hung there.

  - id: named-member
    means: arg1 is said to be a member of arg2, to join it or to make it up
    match: >-
      arg1 (@said-of [be | become | remain] >attr | >appos) [member] >prep [of] >pobj @descend arg2
      | arg1[member] >prep [of] >pobj @descend arg2[@collective-noun | @organisation-noun]
      | arg1[@actor-noun | pos=PROPN] @subject-of ([join | rejoin] >dobj | [belong] >prep [to]
      >pobj) arg2[@collective-word]
      | arg2[@collective-word] @said-of [consist | compose | comprise | make & >prt[up]]
      (>prep [of] >pobj | >dobj) @descend arg1[@plural-noun]
    relation: Member-Collection
    examples:
      - My <e1>aunt</e1> is a member of the <e2>choir</e2>.
      - The <e1>drummer</e1> joined the <e2>band</e2>.
      - The <e2>jury</e2> consists of twelve <e1>citizens</e1>.
    counterexamples:
      - My <e1>aunt</e1> is a critic of the <e2>choir</e2>.

  - id: of-plural
    means: the text reads “arg2 of arg1”, where arg1 is plural
    match: 'arg2 of (@modifier | [pos=VERB])* arg1[@plural-noun]'
    examples:
      - A <e2>scatter</e2> of <e1>cottages</e1> lined the bay.
    counterexamples:
      - The <e2>roof</e2> of the <e1>cottage</e1> leaks.

  - id: of-bare-creatures
    means: the text reads “arg2 of arg1”, where arg1 is a bare plural for people or animals
    match: 'arg2 of [pos=/ADJ|NUM|NOUN|VERB/]* arg1[@plural-noun & (@human-noun | @creature-noun)]'
    examples:
      - A <e2>murmuration</e2> of <e1>starlings</e1> passed.
    counterexamples:
      - The <e2>song</e2> of the <e1>starlings</e1> woke us.

  - id: collective-of
    means: the text reads “arg2 of arg1”, where arg2 can name a group
    match: 'arg2[@collective-noun] of (@modifier | [pos=VERB])* arg1'
    examples:
      - A <e2>heap</e2> of <e1>rubble</e1> blocked the lane.
    counterexamples:
      - The <e2>smell</e2> of <e1>tar</e1> filled the lane.

  - id: person-in-group
    means: the text reads “arg1 … of/in arg2” or the like, where arg1 is a person and arg2 a group
    match: >-
      arg1[@human-noun | head] ... [of | in | on | from | @joining-verb] @modifier*
      arg2[@collective-noun | @organisation-noun]
    examples:
      - The tallest <e1>player</e1> in the <e2>team</e2> scored.
    counterexamples:
      - The tallest <e1>player</e1> in the <e2>photograph</e2> scored.

  - id: member-word-between
    means: arg1 comes before arg2, with “member” or a verb of joining between them
    match: 'arg1 ... [member | membership | @joining-verb] ... arg2'
    examples:
      - The <e1>baker</e1> has long belonged to the <e2>guild</e2>.
    counterexamples:
      - The <e1>baker</e1> wrote to the <e2>guild</e2>.

  - id: wordnet-member
    means: WordNet lists arg1 as a member of arg2
    match: 'member_of:3(arg1, arg2)'
    examples:
      - One <e1>tree</e1> stood apart from the <e2>forest</e2>.
    counterexamples:
      - One <e1>tree</e1> stood beside the <e2>road</e2>.

  - id: second-is-collective
    means: arg2 is a collective noun
    match: 'arg2[@collective-word]'
    examples:
      - The <e1>rain</e1> scattered the <e2>crowd</e2>.
    counterexamples:
      - The <e1>rain</e1> soaked the <e2>postman</e2>.

  - id: second-is-loosely-collective
    means: arg2 is a noun that can name a group
    match: 'arg2[@collective-noun]'
    examples:
      - The <e1>name</e1> is on the <e2>list</e2>.
    counterexamples:
      - The <e1>name</e1> is on the <e2>door</e2>.

  - id: first-is-plural
    means: arg1 is plural
    match: 'arg1[@plural-noun]'
    examples:
      - The <e1>cattle</e1> crossed the <e2>road</e2>.
    counterexamples:
      - The <e1>cow</e1> crossed the <e2>road</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-member
    means: one of the usual wordings of membership presents arg1 as a member of arg2
    match: >-
      any(@collection-of-members, @named-member, @of-bare-creatures,
      all(@collective-of, any(@first-is-plural, @first-is-living)),
      all(@noun-of-noun(arg2, arg1), arg1[@creature-noun & !>det], arg2[!@part-noun]),
      all(any(@compound, @compound(arg2, arg1)), @first-is-living, @second-is-collective),
      all(@person-in-group, not(@into), not(@from), not(@moved-to)),
      all(any(@comprises, @consists-of), arg2[@collective-noun], @first-is-living))
    examples:
      - A <e2>murmuration</e2> of <e1>starlings</e1> passed.
    counterexamples:
      - The <e2>song</e2> of the <e1>starlings</e1> woke us.
