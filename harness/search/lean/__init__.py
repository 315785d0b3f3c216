"""Deciding a Lean statement, and explaining the verdict in Lean's terms."""
