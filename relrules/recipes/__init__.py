"""Recipes: YAML that names the patterns and learners of one system."""
