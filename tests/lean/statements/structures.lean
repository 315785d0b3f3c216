import Mathlib
open Finset

-- Collections
theorem proved_repeats : ({1, 1, 2} : Finset ℕ).card = 2 ∧ [1, 1, 2].length = 3 := sorry
theorem refuted_pair_of_variables (a b : ℤ) : ({a, b} : Finset ℤ).card = 2 := sorry
theorem proved_image : ((Icc (-3 : ℤ) 3).image (· ^ 2)).card = 4 := sorry
theorem proved_filter : ∑ p ∈ range 20 with p.Prime, p = 77 := sorry
theorem proved_builder : #{k ∈ Icc 1 30 | 4 ∣ k} = 7 := sorry
theorem proved_pairs : ((range 9 ×ˢ range 9).filter fun (a, b) => a + b = 4).card = 5 := sorry
theorem proved_subsets : ((range 5).powersetCard 2).card = 10 := sorry
theorem proved_union : (range 8 ∪ Icc 5 12).card = 13 ∧ (range 8 \ Icc 5 12).card = 5 := sorry
theorem proved_gcd_and_lcm : ({12, 18} : Finset ℕ).gcd id = 6 ∧ (Icc 1 6).lcm id = 60 := sorry
theorem proved_roots : {x : ℝ | x ^ 2 = 2}.ncard = 2 := sorry
theorem proved_least : IsLeast {n : ℕ | 50 < n ^ 2} 8 ∧ sInf {n : ℕ | 50 < n ^ 2} = 8 := sorry
theorem refuted_least : IsLeast {x : ℝ | 0 < x} 0 := sorry
theorem proved_solutions : {x : ℝ | x ^ 2 = x} = {0, 1} := sorry
theorem proved_binder_not_pattern : (1, 2) ∈ {(n, n + 1) | n > 0} := sorry
theorem refuted_monotone : MonotoneOn (fun x : ℝ => x ^ 2) (Set.Icc (-1) 1) := sorry
theorem refuted_set_of_pairs (S : Finset (ℤ × ℤ)) (h : S.Nonempty) : 0 < ∑ p ∈ S, p.1 ^ 2 := sorry
theorem tested_any_sets (A B : Set ℕ) : A ∩ B ⊆ A ∪ B := sorry
theorem refuted_empty_mean (n : ℕ) (a : Fin n → ℝ) (h : ∀ i, 0 < a i) : 0 < ∑ i, a i := sorry
theorem refuted_inner_function (n : ℕ) : n = 1 ↔ ∃ a : Fin n → ℝ, ∀ i, a i = 0 := sorry
theorem unchecked_some_function : ∃ f : ℝ → ℝ, ∀ x, f (f x) = x + 1 := sorry

-- Hypotheses that define
theorem proved_formula (f : ℝ → ℝ) (h : ∀ x, f x = 2 * x + 1) : f (f 3) = 15 := sorry
theorem refuted_outside_guard (f : ℝ → ℝ) (h : ∀ x > 0, f x = x) : f 0 = 0 := sorry
theorem proved_members (S : Finset ℕ) (h : ∀ n, n ∈ S ↔ n ∣ 28) : ∑ k ∈ S, k = 56 := sorry
theorem unrefuted_no_such_finset (S : Finset ℕ) (h : ∀ n, n ∈ S ↔ 3 < n) : 0 ∈ S := sorry
theorem proved_recurrence (a : ℕ → ℤ) (h0 : a 0 = 2) (h1 : a 1 = 1)
    (h : ∀ n, a (n + 2) = a (n + 1) + a n) : a 30 = 1860498 := sorry
theorem refuted_free_first_term (a : ℕ → ℝ) (h1 : a 1 = 1) (h : ∀ n ≥ 1, a (n + 1) = 2 * a n)
    (n : ℕ) : 0 < a n := sorry
theorem proved_progression (a : ℕ → ℝ) (d : ℝ) (h : ∀ n, a (n + 1) - a n = d) : a 7 = a 2 + 5 * d := sorry
theorem unrefuted_circular (a : ℕ → ℕ) (h : ∀ n, a (n + 1) = a (n + 2) + 1) : a 0 = 3 := sorry
theorem vacuous_two_definitions (f : ℕ → ℕ) (h : ∀ n, f n = n) (k : f 2 = 3) : f 1 = 5 := sorry
theorem refuted_involution (f : ℝ → ℝ) (h : ∀ x, f (f x) = x) : f 1 = 1 := sorry
theorem refuted_default_is_no_value (k : ℕ := 3) : k = 3 := sorry

-- Definitions
def stairs : ℕ → ℕ
  | 0 => 1
  | 1 => 1
  | n + 2 => stairs (n + 1) + stairs n
def halvings (n : ℕ) : ℕ := if h : n ≤ 1 then 0 else halvings (n / 2) + 1
termination_by n
decreasing_by omega
abbrev Pair := ℤ × ℤ
structure Ordered (p : Pair) : Prop where
  positive : 0 < p.1
  rising : p.1 < p.2
partial def endless (n : ℕ) : ℕ := endless n + 1

theorem green_stairs (n : ℕ) : stairs n = Nat.fib (n + 1) := sorry
theorem refuted_stairs (n : ℕ) : stairs n = Nat.fib n := sorry
theorem proved_halvings : halvings 1000 = 9 ∧ (fun n => 2 * n)^[20] 1 = 1048576 := sorry
theorem proved_structure (p : Pair) (h : Ordered p) : 1 < p.2 := sorry
theorem proved_let :
    let a := 3
    let (b, c) := (a - 5, a + 1)
    b + c = 4 := sorry
theorem unchecked_partial : endless 0 = 0 := sorry

-- What is read in part
theorem refuted_beside_unread (x : ℝ) : mystery x ∧ 0 < x := sorry
theorem unchecked_beside_unread (x : ℝ) : mystery x ∧ x ≤ x + 1 := sorry
theorem unchecked_under_unread (x : ℝ) (h : mystery x) : 0 < x := sorry
theorem proved_under_unread (x : ℝ) (h : mystery x) : 0 ≤ x ^ 2 := sorry
theorem unchecked_type_from_unread : ∀ x, mystery x ∧ x - 1 < x := sorry
theorem refuted_every_set_is_finite (s : Set ℕ) : s.Finite := sorry
theorem refuted_parallelogram (f : ℝ → ℝ) (h : ∀ x y, f (x + y) + f (x - y) = 2 * f x + 2 * f y) :
    f 2 = 2 * f 1 := sorry
theorem proved_each_row : ∀ r ∈ [(10, 4), (100, 25)], Nat.primeCounting r.1 = r.2 := sorry
