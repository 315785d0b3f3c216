import Mathlib

/- A comment /- may nest -/ and hold
theorem refuted_in_comment : 1 = 1 := sorry -/
theorem refuted_pi_is_a_variable : π > (3 : ℝ) := sorry
theorem refuted_product_is_a_variable (a b : ℝ) : a ^ 2 + b ^ 2 ≥ 2 * ab := sorry
open Real in
theorem proved_pi : π > 3 := sorry
open Real Nat in
theorem proved_overload (x : ℝ) (n : ℕ) (h : n = 10) : sqrt (x ^ 2) = |x| ∧ (sqrt n : ℕ) = 3 := sorry
open Polynomial in
theorem unchecked_name_of_unknown_namespace : X = X + 1 := sorry
set_option autoImplicit false in
theorem unchecked_undeclared : y = y + 1 := sorry
set_option mystery.option true in
theorem unchecked_option : 1 = 2 := sorry

namespace Own
def gcd (a b : ℕ) : ℕ := a + b
protected def max (a b : ℕ) : ℕ := 0
theorem proved_shadowed : gcd 4 6 = 10 ∧ _root_.gcd 4 6 = 2 ∧ max 1 2 = 2 ∧ Own.max 1 2 = 0 := sorry
end Own
theorem proved_outside_namespace : gcd 4 6 = 2 := sorry
theorem Own.proved_in_namespace_of_name : gcd 4 6 = 10 := sorry

section
variable (x : ℝ) (h : 0 < x) (p : ℕ) [Fact p.Prime]
def twice := 2 * x
theorem refuted_not_included : 0 < twice x := sorry
include h in
theorem proved_included : 0 < twice x := sorry
theorem proved_instance : 2 ≤ p := sorry
omit [Fact p.Prime] in
theorem refuted_omitted : 2 ≤ p := sorry
include h
theorem proved_included_from_here : 0 < x := sorry
end

section
variable {n : ℕ} (k : ℕ)
local notation "n" => k * k
local notation "root" => Real.sqrt
local infixl:65 " + " => fun a b => a * b
theorem unchecked_notation_hides_variable : k ≤ n := sorry
theorem proved_renaming : root 4 = 2 := sorry
theorem unchecked_own_operator : 2 + 3 = 6 := sorry
end
theorem refuted_after_local_notation : 2 + 3 = 6 := sorry

structure Point where
  x : ℝ
instance : Add Point := ⟨fun p _ => p⟩
theorem refuted_after_harmless_instance : 2 + 3 = 6 := sorry
section
local instance : Add ℕ := ⟨Nat.mul⟩
theorem unchecked_own_instance : 2 + 3 = 6 := sorry
end
section
local macro_rules | `($x ^ $y) => `(HMul.hMul $x $y)
theorem unchecked_own_macro : 2 ^ 3 = 6 := sorry
end
