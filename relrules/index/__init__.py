"""Corpora: parsed once into memory-mapped shards, and then searched or mapped over."""
