"""WordNet 3.0 as compiled integer tables. scripts/compile_wordnet.py builds them."""
