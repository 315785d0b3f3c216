"""From elaborated Lean terms to the claim language, with Mathlib's total functions spelled out."""
