# What sets `negated` and `hedged` on a result. A pattern folder with no cue for one of these
# marks uses the cues below.

classes:
  # From an argument up to a verb of its clause, or of a clause that governs it.
  up-to-verb: '</pobj|prep|agent|dobj|nsubj|nsubjpass|attr|acomp|xcomp|conj|pcomp/+'

patterns:
  - id: negated-verb
    match: 'arg1 </nsubj.*/ [>neg[!(>advmod[only | just | merely])] & !>advmod[only | just | merely] & !>preconj] >+ arg2'
    marks: negated
