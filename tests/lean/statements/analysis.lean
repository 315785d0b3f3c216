import Mathlib
open Real Filter Topology

theorem green_geometric (x : ℝ) (h : |x| < 1) : ∑' n : ℕ, x ^ n = 1 / (1 - x) := sorry
theorem refuted_geometric (x : ℝ) (h : 1 < x) : ∑' n : ℕ, x ^ n = 1 / (1 - x) := sorry
theorem proved_divergent : ∑' n : ℕ, (1 : ℝ) / (n + 1) = 0 := sorry
theorem ungreen_conditional : ∑' n : ℕ, (-1 : ℝ) ^ n / (n + 1) = log 2 := sorry
theorem ungreen_sum_of_itself : HasSum (fun n : ℕ => (n : ℝ)) (∑' n : ℕ, (n : ℝ)) := sorry
theorem proved_integral : ∫ x in (0 : ℝ)..1, x ^ 2 = 1 / 3 := sorry
theorem refuted_not_integrable : 0 < ∫ x in (0 : ℝ)..1, 1 / x := sorry
theorem proved_empty_interval : ∫ x in Set.Icc (1 : ℝ) 0, x = 0 := sorry
theorem proved_derivative (x : ℝ) : HasDerivAt (fun t => t ^ 2) (2 * x) x := sorry
theorem refuted_kink (x : ℝ) : deriv (fun t => |t|) x ≠ 0 := sorry
theorem refuted_derivative_at_kink : HasDerivAt (fun t : ℝ => |t|) 0 0 := sorry
theorem unchecked_complex_derivative : HasDerivAt (fun z => starRingEnd ℂ z) 1 0 := sorry
theorem proved_limit : Tendsto (fun n : ℕ => (1 + 1 / (n : ℝ)) ^ n) atTop (𝓝 (exp 1)) := sorry
theorem refuted_limit : Tendsto (fun x : ℝ => sin x / x) (𝓝 0) (𝓝 1) := sorry
theorem green_punctured_limit : Tendsto (fun x : ℝ => sin x / x) (𝓝[≠] 0) (𝓝 1) := sorry
theorem ungreen_along_reals : Tendsto (fun x : ℝ => cos (2 * π * x) + (-1 : ℝ) ^ x / x) atTop (𝓝 1) := sorry
theorem unrefuted_along_reals : ¬ Tendsto (fun x : ℝ => cos (2 * π * x) + (-1 : ℝ) ^ x / x) atTop (𝓝 1) := sorry
theorem ungreen_principal_power : Tendsto (fun x : ℝ => Complex.cos (2 * π * x) + (-1 : ℂ) ^ (x : ℂ) / x) atTop (𝓝 1) := sorry
theorem green_signs_along_naturals : Tendsto (fun n : ℕ => (-1 : ℝ) ^ n / (n + 1)) atTop (𝓝 0) := sorry
theorem proved_only_conditionally : ∑' n : ℕ, Complex.I ^ n / n = 0 := sorry
theorem unrefuted_along_naturals : Tendsto (fun n : ℕ => sin (π * n)) atTop (𝓝 0) := sorry
theorem refuted_eventually : ∀ᶠ n : ℕ in atTop, n ^ 2 < 100 * n := sorry
theorem refuted_geometric_everywhere (x : ℝ) : ∑' n : ℕ, x ^ n = 1 / (1 - x) := sorry
theorem ungreen_alternating : Tendsto (fun n : ℕ => if n % 2 = 0 then (1 : ℝ) else 0) atTop (𝓝 1) := sorry
