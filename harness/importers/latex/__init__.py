"""A scanner for leanblueprint LaTeX: tokens, then expansion, then statements."""
