"""Refutations as Lean files, and what Lean says of them. `disprover.Disprover` is the way in."""
