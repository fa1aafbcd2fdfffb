"""The pattern language: grammar, located nodes, checks, tree passes and the printer."""
