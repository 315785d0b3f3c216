"""Check the statements of a Lean blueprint."""
