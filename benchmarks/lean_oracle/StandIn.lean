/-
A computable stand-in for a little of Mathlib. Signatures, precedences, priorities and which types
have which instances are Mathlib's, since they steer elaboration. The classes carry no laws.
-/
import Lean

notation "ℕ" => Nat
notation "ℤ" => Int
notation "ℚ" => Rat

/-- The kernel gets stuck on this, which drops a statement that needs an irrational or huge value. -/
opaque outOfReach {α : Type} (_ : α) : α := ‹α›

def upTo {α : Type} (limit n : ℕ) (value : α) : α := if n ≤ limit then value else outOfReach value

/-! ## Casts and the reals -/

class RatCast (K : Type) where ratCast : ℚ → K
@[coe, reducible] def Rat.cast {K : Type} [RatCast K] : ℚ → K := RatCast.ratCast
instance {K : Type} [RatCast K] : CoeTail ℚ K := ⟨Rat.cast⟩
instance {K : Type} [RatCast K] : CoeHTCT ℚ K := ⟨Rat.cast⟩
instance : RatCast ℚ := ⟨id⟩

structure Real where
  exact : ℚ
  deriving DecidableEq
notation "ℝ" => Real

instance : NatCast ℝ := ⟨fun n => ⟨n⟩⟩
instance : IntCast ℝ := ⟨fun n => ⟨n⟩⟩
instance : RatCast ℝ := ⟨Real.mk⟩
instance {n : ℕ} : OfNat ℝ n := ⟨⟨n⟩⟩
instance : OfScientific ℝ := ⟨fun m s e => ⟨OfScientific.ofScientific m s e⟩⟩
instance : Add ℝ := ⟨fun x y => ⟨x.exact + y.exact⟩⟩
instance : Sub ℝ := ⟨fun x y => ⟨x.exact - y.exact⟩⟩
instance : Mul ℝ := ⟨fun x y => ⟨x.exact * y.exact⟩⟩
instance : Div ℝ := ⟨fun x y => ⟨x.exact / y.exact⟩⟩
instance : Neg ℝ := ⟨fun x => ⟨-x.exact⟩⟩
instance : Inv ℝ := ⟨fun x => ⟨x.exact⁻¹⟩⟩
instance : Max ℝ := ⟨fun x y => ⟨max x.exact y.exact⟩⟩
instance : Min ℝ := ⟨fun x y => ⟨min x.exact y.exact⟩⟩
instance : LT ℝ := ⟨fun x y => x.exact < y.exact⟩
instance : LE ℝ := ⟨fun x y => x.exact ≤ y.exact⟩
instance (x y : ℝ) : Decidable (x < y) := inferInstanceAs (Decidable (x.exact < y.exact))
instance (x y : ℝ) : Decidable (x ≤ y) := inferInstanceAs (Decidable (x.exact ≤ y.exact))

/-- The value of a number of any type. -/
class Exact (α : Type) where value : α → ℚ
instance : Exact ℕ := ⟨fun n => n⟩
instance : Exact ℤ := ⟨fun n => n⟩
instance : Exact ℚ := ⟨id⟩
instance : Exact ℝ := ⟨Real.exact⟩
instance {n : ℕ} : Exact (Fin n) := ⟨fun i => i.val⟩

/-! ## Powers -/

class Monoid (M : Type) where
  unit : M
  times : M → M → M
instance : Monoid ℕ := ⟨1, (· * ·)⟩
instance : Monoid ℤ := ⟨1, (· * ·)⟩
instance : Monoid ℚ := ⟨1, (· * ·)⟩
instance : Monoid ℝ := ⟨1, (· * ·)⟩
instance {n : ℕ} [NeZero n] : Monoid (Fin n) := ⟨1, (· * ·)⟩

@[default_instance high] instance Monoid.toNatPow {M : Type} [Monoid M] : Pow M ℕ :=
  ⟨fun x n => upTo 40 n (n.repeat (Monoid.times x) Monoid.unit)⟩

instance : Pow ℚ ℤ := ⟨fun x n => if n < 0 then (x ^ n.natAbs)⁻¹ else x ^ n.natAbs⟩
instance : Pow ℝ ℤ := ⟨fun x n => ⟨x.exact ^ n⟩⟩
instance : Pow ℝ ℝ := ⟨fun x y => upTo 1 y.exact.den (x ^ y.exact.num)⟩

/-! ## Divisibility -/

-- A field is a Euclidean domain in which every division is exact.
instance : Mod ℚ := ⟨fun x y => if y = 0 then x else 0⟩
instance : Mod ℝ := ⟨fun x y => if y = 0 then x else 0⟩
instance : Dvd ℚ := ⟨fun x y => x = 0 → y = 0⟩
instance : Dvd ℝ := ⟨fun x y => x = 0 → y = 0⟩
instance (x y : ℚ) : Decidable (x ∣ y) := inferInstanceAs (Decidable (x = 0 → y = 0))
instance (x y : ℝ) : Decidable (x ∣ y) := inferInstanceAs (Decidable (x = 0 → y = 0))
instance {n : ℕ} : Dvd (Fin n) := ⟨fun x y => ∃ c, y = x * c⟩
instance {n : ℕ} (x y : Fin n) : Decidable (x ∣ y) := inferInstanceAs (Decidable (∃ c, y = x * c))

class Parity (α : Type) where
  even : α → Bool
  odd : α → Bool
instance : Parity ℕ := ⟨(· % 2 == 0), (· % 2 == 1)⟩
instance : Parity ℤ := ⟨(· % 2 == 0), (· % 2 == 1)⟩
instance : Parity ℚ := ⟨fun _ => true, fun _ => true⟩
instance : Parity ℝ := ⟨fun _ => true, fun _ => true⟩
instance {n : ℕ} : Parity (Fin n) := ⟨fun _ => outOfReach true, fun _ => outOfReach true⟩

def Even {α : Type} [Parity α] (a : α) : Prop := Parity.even a = true
def Odd {α : Type} [Parity α] (a : α) : Prop := Parity.odd a = true
def Nat.ModEq (n a b : ℕ) : Prop := a % n = b % n
def Int.ModEq (n a b : ℤ) : Prop := a % n = b % n
notation:50 a " ≡ " b " [MOD " n "]" => Nat.ModEq n a b
notation:50 a " ≡ " b " [ZMOD " n "]" => Int.ModEq n a b
instance {α : Type} [Parity α] (a : α) : Decidable (Even a) := decEq _ true
instance {α : Type} [Parity α] (a : α) : Decidable (Odd a) := decEq _ true
instance (n a b : ℕ) : Decidable (a ≡ b [MOD n]) := decEq (a % n) _
instance (n a b : ℤ) : Decidable (a ≡ b [ZMOD n]) := decEq (a % n) _

/-! ## Absolute values, rounding and counting -/

instance {n : ℕ} : Max (Fin n) := maxOfLe
instance {n : ℕ} : Min (Fin n) := minOfLe

-- Not `Neg` itself, whose default instance would make the absolute value of `1 - 2` an integer.
class AddGroup (α : Type) where size : α → α
instance : AddGroup ℤ := ⟨fun a => max a (-a)⟩
instance : AddGroup ℚ := ⟨fun a => max a (-a)⟩
instance : AddGroup ℝ := ⟨fun a => max a (-a)⟩
instance {n : ℕ} : AddGroup (Fin n) := ⟨fun a => max a (-a)⟩

def abs {α : Type} [AddGroup α] (a : α) : α := AddGroup.size a
macro:max atomic("|" noWs) a:term noWs "|" : term => `(abs $a)

class FloorRing (α : Type) extends Exact α
instance : FloorRing ℤ := {}
instance : FloorRing ℚ := {}
instance : FloorRing ℝ := {}
class FloorSemiring (α : Type) extends Exact α
instance : FloorSemiring ℕ := {}
instance {α : Type} [FloorRing α] : FloorSemiring α := {}

def Int.floor {α : Type} [FloorRing α] : α → ℤ := fun x => (Exact.value x).floor
def Int.ceil {α : Type} [FloorRing α] : α → ℤ := fun x => (Exact.value x).ceil
def Nat.floor {α : Type} [FloorSemiring α] : α → ℕ := fun x => (Exact.value x).floor.toNat
def Nat.ceil {α : Type} [FloorSemiring α] : α → ℕ := fun x => (Exact.value x).ceil.toNat
notation "⌊" a "⌋" => Int.floor a
notation "⌈" a "⌉" => Int.ceil a
notation "⌊" a "⌋₊" => Nat.floor a
notation "⌈" a "⌉₊" => Nat.ceil a

def Nat.factorial (n : ℕ) : ℕ := upTo 20 n ((List.range' 1 n).foldl (· * ·) 1)
def Nat.choose (n k : ℕ) : ℕ :=
  if n < k then 0 else n.factorial / (k.factorial * (n - k).factorial)
namespace Nat
scoped notation:10000 n "!" => Nat.factorial n
end Nat

/-! ## Finite sets -/

structure Finset (α : Type) where items : List α
instance {α : Type} : Membership α (Finset α) := ⟨fun s a => a ∈ s.items⟩

class Fintype (α : Type) where all : List α
instance {n : ℕ} : Fintype (Fin n) := ⟨List.finRange n⟩

def Finset.univ {α : Type} [Fintype α] : Finset α := ⟨Fintype.all⟩
def Finset.range (n : ℕ) : Finset ℕ := ⟨upTo 30 n (List.range n)⟩
def Finset.card {α : Type} (s : Finset α) : ℕ := s.items.length
def Finset.filter {α : Type} (p : α → Prop) [DecidablePred p] (s : Finset α) : Finset α :=
  ⟨s.items.filter (p ·)⟩

class LocallyFiniteOrder (α : Type) where between : α → α → List α
instance : LocallyFiniteOrder ℕ := ⟨fun a b => (Finset.range (b + 1 - a)).items.map (a + ·)⟩
instance : LocallyFiniteOrder ℤ :=
  ⟨fun a b => (Finset.range (b + 1 - a).toNat).items.map (a + Int.ofNat ·)⟩
instance {n : ℕ} : LocallyFiniteOrder (Fin n) :=
  ⟨fun a b => (List.finRange n).filter fun i => a ≤ i ∧ i ≤ b⟩

def Finset.Icc {α : Type} [LocallyFiniteOrder α] (a b : α) : Finset α :=
  ⟨LocallyFiniteOrder.between a b⟩
def Finset.Ico {α : Type} [LocallyFiniteOrder α] (a b : α) : Finset α :=
  ⟨(LocallyFiniteOrder.between a b).dropLast⟩

class AddCommMonoid (M : Type) where total : List M → M
instance : AddCommMonoid ℕ := ⟨List.sum⟩
instance : AddCommMonoid ℤ := ⟨List.sum⟩
instance : AddCommMonoid ℚ := ⟨List.sum⟩
instance : AddCommMonoid ℝ := ⟨List.sum⟩
instance {n : ℕ} [NeZero n] : AddCommMonoid (Fin n) := ⟨List.sum⟩

def Finset.sum {α M : Type} [AddCommMonoid M] (s : Finset α) (f : α → M) : M :=
  AddCommMonoid.total (s.items.map f)
def Finset.prod {α M : Type} [Monoid M] (s : Finset α) (f : α → M) : M :=
  (s.items.map f).foldr Monoid.times Monoid.unit

macro "∑ " x:ident " ∈ " s:term ", " v:term:67 : term => `(Finset.sum $s fun $x => $v)
macro "∏ " x:ident " ∈ " s:term ", " v:term:67 : term => `(Finset.prod $s fun $x => $v)
macro "∑ " x:ident " : " t:term ", " v:term:67 : term =>
  `(Finset.sum (Finset.univ : Finset $t) fun $x => $v)
macro "∏ " x:ident " : " t:term ", " v:term:67 : term =>
  `(Finset.prod (Finset.univ : Finset $t) fun $x => $v)

/-! ## Quantifiers that can be decided -/

section
variable {α : Type} (s : Finset α) (v : α) (p : α → Prop) [DecidablePred p]
instance [DecidableEq α] : Decidable (v ∈ s) := inferInstanceAs (Decidable (v ∈ s.items))
instance : Decidable (∀ a ∈ s, p a) := inferInstanceAs (Decidable (∀ a ∈ s.items, p a))
instance : Decidable (∃ a ∈ s, p a) := inferInstanceAs (Decidable (∃ a ∈ s.items, p a))
instance : Decidable (∀ a, a = v → p a) := decidable_of_iff (p v) (by simp)
instance : Decidable (∃ a, a = v ∧ p a) := decidable_of_iff (p v) (by simp)
end
