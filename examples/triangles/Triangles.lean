/-- The number of dots in a triangle with `n` rows. -/
def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + (n + 1)

theorem le_triangle (n : Nat) : n ≤ triangle n := by
  cases n <;> simp [triangle]

theorem triangle_eq (n : Nat) : triangle n = n / 2 * (n + 1) := by
  sorry

theorem triangle_add_next (n : Nat) : triangle n + triangle (n + 1) = (n + 1) ^ 2 := by
  sorry

theorem triangle_add (m n : Nat) : triangle (m + n) = triangle m + triangle n + m * n := by
  sorry
