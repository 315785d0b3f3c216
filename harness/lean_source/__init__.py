"""Reading the statements of Lean 4 source, with no Lean and no Mathlib."""
