/-
Follows StandIn.lean. Reads a JSON list of theorems named `t` from questions.json, and writes a line
for each to answers.txt: its truth and, for an equation, the value of the left side.

The kernel evaluates them, which is far quicker than compiling each one.
-/
namespace Driver
open Lean Meta Elab Command

/-- The statement, if Lean accepts the theorem. Nothing of it stays in the environment. -/
def elaborate (text : String) : CommandElabM (Option Expr) := do
  let before ← get
  let .ok command := Parser.runParserCategory before.env `command text | return none
  try elabCommand command catch _ => logError "rejected"
  let after ← get
  set before
  return if after.messages.hasErrors then none else (after.env.find? `t).map (·.type)

def evaluate (e : Expr) : MetaM Expr := do
  ofExceptKernelException (Kernel.whnf (← getEnv) {} e)

def holds (p : Expr) : MetaM Bool := do
  let result ← evaluate (← mkDecide p)
  guard (result.isConstOf ``true || result.isConstOf ``false)
  return result.isConstOf ``true

def withoutConclusion : Expr → Expr
  | .forallE name type body info => .forallE name type (withoutConclusion body) info
  | .mdata _ e => withoutConclusion e
  | _ => mkConst ``False

def truth (p : Expr) : MetaM String := do
  unless ← holds p do return "false"
  return if ← holds (withoutConclusion p) then "vacuous" else "true"

/-- Each hypothesis on the way to the equation must give a variable its value. -/
partial def leftSide : Expr → Option Expr
  | .forallE _ _ (.forallE _ hypothesis body _) _ => do
    let (_, .bvar 0, value) ← hypothesis.consumeMData.eq? | none
    guard !value.hasLooseBVars
    leftSide (body.instantiate #[mkConst ``True.intro, value])
  | .mdata _ e => leftSide e
  | e => e.eq?.map (·.2.1)

def leftValue (p : Expr) : MetaM String := do
  let value ← mkAppM ``Exact.value #[← leftSide p |>.getM]
  let numerator := mkApp (mkConst ``Rat.num) value
  let natural (f : Name) (e : Expr) : MetaM Nat := do
    (← evaluate (mkApp2 (mkConst ``Nat.add) (mkApp (mkConst f) e) (mkRawNatLit 0))).rawNatLit?.getM
  let above ← natural ``Int.toNat numerator
  let below ← natural ``Int.toNat (mkApp (mkConst ``Int.neg) numerator)
  return s!"{Int.subNatNat above below}/{← natural ``Rat.den value}"

def attempt (fallback : String) (action : MetaM String) : MetaM String :=
  tryCatchRuntimeEx action fun _ => pure fallback

def answer (text : String) : CommandElabM String := do
  let some statement ← elaborate text | return "rejected"
  liftTermElabM <| attempt "undecidable" do
    let p ← Core.betaReduce (← zetaReduce statement)
    return s!"{← truth p} {← attempt "" (leftValue p)}"

def run : CommandElabM Unit := do
  let json ← IO.ofExcept (Json.parse (← IO.FS.readFile "questions.json"))
  let questions : Array String ← IO.ofExcept (fromJson? json)
  IO.FS.writeFile "answers.txt" ("\n".intercalate (← questions.mapM answer).toList)

end Driver

open scoped Nat
set_option autoImplicit false
set_option Elab.async false
set_option synthInstance.maxSize 2000
run_cmd Driver.run
