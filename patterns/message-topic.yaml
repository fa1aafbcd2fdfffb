# Message-Topic: arg1 is a text, a talk, a picture or a meeting, and it is about arg2. A person
# who speaks is no message.

classes:
  message-word:
    [account, advert, advertisement, advice, analysis, anecdote, announcement, article, ballad,
     biography, blog, book, booklet, briefing, broadcast, brochure, bulletin, cartoon, chapter,
     chart, clip, column, comment, commentary, complaint, conference, conversation, course, debate,
     diagram, dialogue, diary, discussion, dissertation, document, documentary, drama, drawing,
     editorial, email, essay, exhibition, film, flyer, forum, graph, guide, guideline, handbook,
     information, interview, journal, leaflet, lecture, legend, lesson, letter, literature,
     magazine, manual, manuscript, map, meeting, memo, memoir, message, monograph, movie, mural,
     narrative, news, newsletter, newspaper, note, novel, page, painting, pamphlet, paper,
     paragraph, passage, photo, photograph, picture, play, podcast, poem, poster, presentation,
     programme, publication, question, questionnaire, remark, report, review, rumor, rumour, script,
     section, seminar, sermon, session, song, speech, statement, story, summary, survey, symposium,
     tale, talk, testimony, text, textbook, thesis, treatise, tutorial, video, warning, website,
     workshop]
  message-noun: >-
    [@message-word | lexname=noun.communication & !(act | order | subject | term | word)
    | isa=publication.n.01 | isa=representation.n.02 | study | theory | law | series | work
    | research | plot | campaign | channel | rule]
  # With these "on" means "about". A picture or a note may just lie on something.
  treatise-word:
    [advice, article, book, chapter, commentary, conference, course, debate, discussion,
     dissertation, documentary, essay, information, lecture, literature, monograph, paper, report,
     seminar, sermon, symposium, talk, textbook, thesis, treatise, tutorial, workshop]
  describing-verb:
    [address, advertise, analyse, analyze, chart, chronicle, concern, criticise, criticize, define,
     depict, describe, detail, discuss, document, examine, explain, explore, highlight, illustrate,
     investigate, narrate, outline, portray, recount, review, summarise, summarize, survey]
  # These report a topic only when a message is their subject.
  presenting-verb:
    [allege, announce, assert, assess, capture, celebrate, commemorate, compare, consider, cover,
     declare, demonstrate, emphasise, emphasize, evaluate, express, feature, govern, identify,
     introduce, list, mention, present, promote, propose, record, reflect, regulate, relate, report,
     represent, reveal, show, specify, state, study, tackle, teach, tell, trace, treat]
  topic-noun: [focus, subject, theme, topic]
  about-word: [about, concerning, regarding]
  dwelling-phrase: >-
    ([focus | center | centre | concentrate | comment | reflect | report | touch | dwell | insist]
    [on | upon | around] | [deal | concerned | do] with | [refer | relate | pertain | devote
    | devoted | dedicate | dedicated | reference | apply | introduction] to | [look] at
    | [inquire | delve] into | [tell | speak | account | description | overview | review | depiction
    | detail] of | [point | set | lay | spell] out | [revolve | swirl] around | specialize in
    | @about-word | on the @topic-noun of | regard to | relation to)

patterns:
  - id: message-describes
    means: arg1, a message, is said to describe or discuss arg2
    match: 'arg1[@message-noun] @subject-of [@describing-verb & pos=VERB] @to-object arg2'
    relation: Message-Topic
    examples:
      - The <e1>leaflet</e1> explains the new <e2>tariff</e2>.
      - The <e2>siege</e2> is depicted by a <e1>mural</e1>.
    counterexamples:
      - The <e1>clerk</e1> explains the new <e2>tariff</e2>.
      - The <e1>leaflet</e1> blocked the <e2>drain</e2>.

  - id: message-about
    means: arg1, a message, is said to be about or to deal with arg2
    match: >-
      arg1[@message-word] (@said-of [be])? >prep [@about-word] >pobj @descend arg2[!>nummod]
      | arg1[@message-noun] @said-of ([focus | center | centre | concentrate | comment | dwell]
      >prep [on | upon | around] | [deal] >prep [with] | [talk | speak | tell] >prep [about | of]
      | [devote | dedicate] >prep [to] | [tell | give] >dobj [story | account | overview] >prep
      [of]) >pobj @descend arg2
      | arg1[@treatise-word] on @modifier* arg2[@phrase-head & pos=NOUN & !@time-noun
      & !@transparent-noun & !(lexname=/noun.(artifact|location|communication)/ & tag=NN) & !(basis
      | behalf | internet | web)]
    relation: Message-Topic
    examples:
      - The <e1>sermon</e1> was about <e2>forgiveness</e2>.
      - I read an <e1>article</e1> about <e2>beavers</e2>.
      - The second <e1>chapter</e1> mostly deals with <e2>taxes</e2>.
      - She gave a <e1>lecture</e1> on <e2>glaciers</e2>.
    counterexamples:
      - The <e1>sermon</e1> was about ten <e2>minutes</e2>.
      - The <e1>vicar</e1> was worried about the <e2>roof</e2>.

  - id: described-in
    means: arg2 is said to be described in arg1, a message, or to be its topic
    match: >-
      arg2 @object-of [@describing-verb & @passive-verb] >prep [in | throughout] >pobj @descend
      arg1[@message-noun]
      | arg2 (@said-of [be | become | form] >/attr|dobj/ | <attr [be] >nsubj) [@topic-noun] >prep
      [of] >pobj @descend arg1[@message-word]
    relation: Message-Topic
    examples:
      - The <e2>method</e2> is described in the <e1>manual</e1>.
      - The subject of the <e1>essay</e1> is <e2>exile</e2>.
    counterexamples:
      - The <e2>method</e2> is described in <e1>detail</e1>.

  - id: message-on
    means: the text reads “arg1 on arg2”, where arg1 is a message
    match: 'arg1[@message-noun] [pos=/AUX|VERB/]* [on | over | upon] @modifier* arg2'
    examples:
      - She gave a <e1>talk</e1> on <e2>glaciers</e2>.
    counterexamples:
      - She left a <e1>cup</e1> on the <e2>piano</e2>.

  - id: message-presents
    means: arg1, a message, is said to show or describe arg2
    match: >-
      arg1[@message-noun] (@subject-of [@presenting-verb | @describing-verb] @to-object
      | @verb-lead-in [tag=TO]? [@presenting-verb | @describing-verb] @loose-modifier*) arg2
    examples:
      - The <e1>photograph</e1> shows a <e2>harbour</e2>.
    counterexamples:
      - The <e1>guide</e1> lost his <e2>hat</e2>.

  - id: describing-word-between
    means: arg1 comes before arg2, which follows a verb of describing or presenting
    match: >-
      arg1 ... ([@describing-verb | @presenting-verb] | @dwelling-phrase) [@loose-modifier | that]*
      arg2
    examples:
      - The <e1>evening</e1> focused on <e2>poetry</e2>.
    counterexamples:
      - The <e1>evening</e1> ended with <e2>poetry</e2>.

  - id: presented-in
    means: arg2 is said to be described or presented in arg1
    match: >-
      arg2 ... [(@describing-verb | @presenting-verb) & tag=/VB[ND]/] [pos=/ADV|ADP/]? [in | by | on
      | at | through | during] ... arg1
    examples:
      - The <e2>scandal</e2> was covered in every <e1>paper</e1>.
    counterexamples:
      - The <e2>fish</e2> was wrapped in <e1>paper</e1>.

  - id: topic-of
    means: arg2 is called the topic of arg1
    match: 'arg2 ... @topic-noun [of | for | in] @modifier* arg1'
    examples:
      - <e2>Rent</e2> was the main topic of the <e1>meeting</e1>.
    counterexamples:
      - <e2>Rent</e2> was the main worry of the <e1>tenants</e1>.

  - id: message-that
    means: the text reads “arg1 … that arg2”, where arg1 is a message and “that” opens a clause
    match: 'arg1[@message-noun] ... [that & dep=mark] @modifier* arg2'
    examples:
      - We heard an <e1>announcement</e1> that the <e2>bridge</e2> was shut.
    counterexamples:
      - We heard an <e1>announcement</e1> on the <e2>bridge</e2>.

  - id: message-as-subject
    means: arg1, a message, is the logical subject of a verb on which arg2 depends
    match: 'arg1[@message-noun] @subject-of [pos=VERB] >+ arg2'
    examples:
      - The <e1>memo</e1> warns against <e2>waste</e2>.
    counterexamples:
      - The <e1>foreman</e1> warns against <e2>waste</e2>.

  - id: first-is-message
    means: arg1 is a word for a message
    match: 'arg1[@message-word]'
    examples:
      - The <e1>memo</e1> lay on the <e2>desk</e2>.
    counterexamples:
      - The <e1>stapler</e1> lay on the <e2>desk</e2>.

  - id: first-is-loosely-message
    means: arg1 is a message in the wide sense, such as a text or a picture
    match: 'arg1[@message-noun]'
    examples:
      - The <e1>theory</e1> baffled the <e2>class</e2>.
    counterexamples:
      - The <e1>stapler</e1> lay on the <e2>desk</e2>.

  # The cues above, summed up. A rule can start from this and add exceptions.
  - id: reads-like-topic
    means: one of the usual wordings for a topic presents arg1 as being about arg2
    match: >-
      any(@message-describes, @message-about, @described-in, @message-presents, @message-that,
      all(any(@describing-word-between, @presented-in, @topic-of, @message-on),
      @first-is-loosely-message),
      all(any(@describing-word-between, @presented-in), arg1[!@actor-noun & !@concrete-noun],
      not(@presented-in(arg2, arg1))),
      all(@message-as-subject, @first-is-message, not(@from), not(@into), not(@made-by),
      not(@comprises(arg2, arg1)), not(@consists-of(arg2, arg1)), not(@moved-to), not(@located-in)))
    examples:
      - The <e1>memo</e1> warns against <e2>waste</e2>.
    counterexamples:
      - The <e1>foreman</e1> warns against <e2>waste</e2>.
