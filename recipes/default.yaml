# What `relrules train` does unless told otherwise. To change it, copy this file and name the
# copy with --recipe. `patterns: FOLDER` would replace the shipped cues.
description: Cues, then RIPPER rules judged out of fold, then a linear SVM.

pipeline:
  precision: 0.8   # what a rule needs, on pairs it was not grown on, to answer before the SVM
  cost: 1.2        # the SVM's C
