"""The claim language: its tree, types, functions, parser and printer."""
