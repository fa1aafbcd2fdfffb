"""The command line: thin wrappers, and the only code that prints or exits."""
