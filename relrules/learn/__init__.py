"""Learners: arrays in, rules or weights out. Nothing here knows about text."""
