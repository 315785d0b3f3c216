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
local instance ⦃h : Fact True⦄ : Add ℕ := ⟨Nat.mul⟩
theorem unchecked_instance_with_strict_binder : 2 + 3 = 6 := sorry
end
section
local instance : ∀ [Fact True], Add ℕ := ⟨Nat.mul⟩
theorem unchecked_instance_after_forall : 2 + 3 = 6 := sorry
end
section
local instance : [Fact True] → Add ℕ := ⟨Nat.mul⟩
theorem unchecked_instance_after_arrow : 2 + 3 = 6 := sorry
end
instance : ∀ n : ℕ, Decidable (n < 2) := fun _ => inferInstance
theorem refuted_after_harmless_forall : 2 + 3 = 6 := sorry
section
local macro_rules | `($x ^ $y) => `(HMul.hMul $x $y)
theorem unchecked_own_macro : 2 ^ 3 = 6 := sorry
end

-- Which variables a statement has
section
variable (x : ℕ) (h : 0 < x)
example : x - 1 + 1 = x := by omega
theorem unrefuted_own_binder (h : x = 0) : x < 1 := by simp [h]
include h
unseal Nat.gcd in
theorem proved_after_unknown_command : 0 < x := sorry
theorem proved_still_included : 0 < x := sorry
variable (h : 5 < x)
theorem refuted_later_one_is_not_included : 5 < x := sorry
end
section
variable (x y : ℕ) [Fact (0 < (fun y => y) x)] [Fact (1 < y)]
theorem proved_instance_with_bound_name : 0 < x := sorry
omit [Fact (1<y)] in
theorem refuted_omitted_in_other_spacing : 1 < y := sorry
variable (x : ℤ) in
variable (z : ℕ)
theorem proved_temporary_variable : 0 ≤ x + z := sorry
end

-- Names that hide others
def base (n : ℕ) := n + 100
def level := 1
nonrec def Plain.base (n : ℕ) : ℕ := if n < 3 then 0 else base (n - 1)
protected def Guarded.base (n : ℕ) : ℕ := if n < 3 then 0 else base (n - 1)
theorem proved_not_recursive : Plain.base 6 = 105 ∧ Guarded.base 6 = 105 := sorry
structure Small (n : ℕ) : Prop where
  below : n < 5
  protected positive : 0 < n
theorem unrefuted_field_with_modifier (n : ℕ) (h : Small n) : 0 < n := sorry
class Settings where
  level : ℕ
theorem Settings.unchecked_field : level = 2 := sorry
def helped (n : ℕ) : ℕ := base n
termination_by n
where base (k : ℕ) := k + 1
theorem unchecked_helper : helped 1 = 2 := sorry
mutual
def Both.first (n : ℕ) : ℕ := base n
def Both.base (n : ℕ) : ℕ := n
end
theorem unchecked_mutual : Both.first 1 = 1 := sorry
section
variable (level : ℕ)
local notation "L" => level
theorem unchecked_notation_for_variable (h : level = 2) : L = 2 := sorry
end
@[match_pattern] def three := 3
def isThree : ℕ → ℕ
  | three => 1
  | _ => 0
theorem unchecked_pattern_that_is_a_name : isThree 4 = 0 := sorry
theorem unchecked_equal_types (α : Type) (h : α = Fin 1) (a b : α) : a = b := sorry
section
@[reducible, local instance] def oddSub : Sub ℕ := ⟨Nat.add⟩
theorem unchecked_instance_by_attribute : 2 - 3 = 5 := sorry
end
abbrev Stride := ℕ
def Stride.pred (n : Stride) : ℕ := n + 2
theorem unchecked_member_of_abbreviation (n : Stride) : n.pred = n + 2 := sorry
