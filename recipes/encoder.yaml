# The default stages, with vectors from a pretrained encoder in the fallback.
# It needs the extra: pip install 'relrules[encoder]'
description: The default recipe, whose fallback also weighs vectors from a pretrained encoder.

pipeline:
  precision: 0.8
  cost: 1.2

encoder:
  model: FacebookAI/roberta-base        # or a folder; --encoder replaces it
  from_depth: 0.67                      # layers 8 to 11 of 12 are averaged
  to_depth: 0.92
  marking: '{}'                         # '[{}]' would put each argument in brackets
  prompt: 'The {e1} {mask} the {e2}.'   # follows the sentence
