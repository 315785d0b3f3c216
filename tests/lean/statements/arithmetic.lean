import Mathlib
open Real

-- Casts go to the leaves, exponents stay apart, and numerals are naturals unless told otherwise.
theorem proved_third (x : ℝ) : x ^ (1 / 3) = 1 := sorry
theorem refuted_cube_root : (27 : ℝ) ^ (1 / 3) = 3 := sorry
theorem proved_real_third : (27 : ℝ) ^ ((1 : ℝ) / 3) = 3 := sorry
theorem proved_subtracts_in_reals (n : ℕ) (x : ℝ) (h : x = n) : (n - 1) / 2 < x / 2 := sorry
theorem proved_cast_outside : ((2 - 5 : ℕ) : ℤ) = 0 := sorry
theorem proved_cast_inside : (2 - 5 : ℤ) = -3 := sorry
theorem proved_minus_makes_integers : 2 - 5 = -3 := sorry
theorem proved_argument_apart (n : ℕ) (h : n = 1) : sqrt (n / 4) = 1 / 2 := sorry
theorem proved_late_cast (n : ℕ) : ↑n - 1 < (n : ℝ) := sorry
theorem proved_type_from_use : ∀ x, x + 1 > x ∧ sqrt x ≥ 0 := sorry
theorem refuted_type_by_default : ∀ x, x - 1 < x := sorry
theorem proved_sum_stops_at_plus : ∑ k ∈ Finset.range 3, k + 10 = 13 := sorry
theorem proved_old_sum : ∑ k in Finset.range 3, (k + 10) = 33 := sorry
theorem proved_negation_binds_loosely : -2 ^ 2 = -4 := sorry
theorem unchecked_float : 0.5 + 0.25 = 0.75 := sorry
theorem unchecked_chain (a b c : ℝ) : a < b < c := sorry

-- Mathlib's functions are total.
theorem proved_by_zero (x : ℝ) : x / 0 = 0 ∧ (0 : ℝ)⁻¹ = 0 := sorry
theorem refuted_cancel (x : ℝ) : x / x = 1 := sorry
theorem proved_cancel (x : ℝ) (h : x ≠ 0) : x / x = 1 := sorry
theorem proved_euclid : (-7 : ℤ) / 2 = -4 ∧ (7 : ℤ) / -2 = -3 ∧ (-7 : ℤ) % -2 = 1 ∧ (7 : ℤ) % 0 = 7 := sorry
theorem proved_other_divisions : Int.tdiv (-7) 2 = -3 ∧ Int.fmod 7 (-2) = -1 ∧ Int.tmod (-7) 2 = -1 := sorry
theorem proved_negative_root : sqrt (-4) = 0 ∧ log (-1) = 0 ∧ log 0 = 0 ∧ log (-2) = log 2 := sorry
theorem proved_negative_base : (-8 : ℝ) ^ (1 / 3 : ℝ) = 1 ∧ (0 : ℝ) ^ (-1 : ℝ) = 0 := sorry
theorem proved_poles : tan (π / 2) = 0 ∧ Real.Gamma (-2) = 0 ∧ arcsin 3 = π / 2 ∧ arccos (-3) = π := sorry
theorem proved_field_divides : (2 : ℝ) ∣ π ∧ Even (3 : ℚ) ∧ (5 : ℝ) % 2 = 0 := sorry
theorem proved_truncated (a b : NNReal) (h : a ≤ b) : a - b = 0 := sorry
theorem proved_positive_truncated : (2 : ℕ+) - 5 = 1 := sorry
theorem proved_wraps : (2 : Fin 3) + 2 = 1 ∧ (1 : ZMod 5) - 3 = 3 ∧ (3 : ZMod 7)⁻¹ = 5 := sorry
theorem green_fermat (p : ℕ) [Fact p.Prime] (a : ZMod p) : a ^ p = a := sorry
theorem unchecked_modulus_zero (n : ℕ) (a : ZMod n) : a.val < n := sorry
theorem unchecked_fin_and_natural (i : Fin 3) (n : ℕ) (h : i = n) : n < 3 := sorry
theorem proved_floors : ⌊(-1.5 : ℝ)⌋ = -2 ∧ ⌊(-1.5 : ℝ)⌋₊ = 0 ∧ ⌈(1.5 : ℝ)⌉₊ = 2 ∧ round (-1.5 : ℝ) = -1 := sorry
theorem proved_lowest_terms : (6 / -4 : ℚ).num = -3 ∧ (6 / -4 : ℚ).den = 2 := sorry
theorem refuted_complex_square (z : ℂ) : ‖z‖ ^ 2 = (z * z).re := sorry
theorem green_principal_log : Complex.log (-1) = π * Complex.I := sorry

-- Number theory, at the edges too.
theorem proved_digits : Nat.digits 10 120 = [0, 2, 1] ∧ Nat.digits 10 0 = [] ∧ Nat.digits 1 2 = [1, 1] := sorry
theorem proved_logs : Nat.log 2 8 = 3 ∧ Nat.log 2 7 = 2 ∧ Nat.clog 2 9 = 4 ∧ Nat.log 1 5 = 0 := sorry
theorem proved_at_zero : Nat.divisors 0 = ∅ ∧ Nat.totient 0 = 0 ∧ Nat.minFac 0 = 2 ∧ Nat.minFac 1 = 1 := sorry
theorem proved_from_zero : Nat.nth Nat.Prime 0 = 2 ∧ Nat.nth (fun n => n % 5 = 3) 2 = 13 := sorry
theorem proved_factors : Nat.primeFactorsList 12 = [2, 2, 3] ∧ (12 : ℕ).factorization 2 = 2 := sorry
theorem proved_bernoulli : bernoulli 1 = -1 / 2 ∧ bernoulli' 1 = 1 / 2 := sorry
theorem proved_integer_prime : Prime (-7 : ℤ) ∧ ¬ Squarefree (0 : ℕ) ∧ ¬ IsCoprime (2 : ℕ) 3 := sorry
theorem refuted_euler (n : ℕ) : Nat.Prime (n ^ 2 + n + 41) := sorry
theorem proved_congruence (a : ℤ) : a ^ 2 ≡ 0 [ZMOD 4] ∨ a ^ 2 ≡ 1 [ZMOD 4] := sorry
theorem proved_modulo_zero (a b : ℕ) (h : a ≡ b [MOD 0]) : a = b := sorry
theorem unchecked_convolution : (ArithmeticFunction.moebius * ArithmeticFunction.moebius) 2 = -2 := sorry

-- A type with instances is tried at one of ours, which proves nothing.
theorem refuted_squares {K : Type*} [LinearOrderedField K] (a b : K) (h : a < b) : a ^ 2 < b ^ 2 := sorry
theorem tested_any_ring {R : Type*} [Ring R] (a b : R) : a * b = b * a := sorry
theorem unchecked_prime_of_ring {R : Type*} [CommRing R] (p : R) (h : Prime p) : ¬ p ∣ 1 := sorry
theorem unchecked_group {G : Type*} [Group G] (a : G) : a * a = a := sorry

theorem vacuous_negative_natural (n : ℕ) (h : n < 0) : n = 7 := sorry
theorem proved_contradiction (x : ℝ) (h : x ^ 2 < 0) : False := sorry
theorem refuted_no_contradiction (x : ℝ) (h : x ^ 2 ≤ 0) : False := sorry
theorem vacuous_closed (S : Finset ℕ) (h : ∀ n, n ∣ Nat.sqrt 144) : S.card = 6 := sorry
