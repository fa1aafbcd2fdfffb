"""Patterns and shards in, hits out."""
