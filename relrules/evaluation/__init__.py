"""Scores of answers against known labels."""
