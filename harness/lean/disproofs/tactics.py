"""The tactics for what an outline leaves open.

An unknown tactic is a parse error even where it is never run, so Mathlib's are kept apart.
"""

import re

from harness.lean.disproofs.values import Helpers
from harness.lean_source.commands import DEFINITIONS
from harness.lean_source.declarations import Theorem
from harness.lean_source.statements import Statement
from harness.lean_source.terms import Constant

_CORE_NAME = re.compile(
    r"""Type|Prop|Bool|Nat|Int|Rat|Fin|Prod|List|Subtype|NeZero|Decidable\w*|Nonempty
    |[Tt]rue|[Ff]alse|Not|And|Or|Iff|Exists|Eq|Ne|bne|ite|decide|trivial|id|max|min
    |Add|Sub|Mul|Div|Neg|Zero|One|LE|LT|Max|Min
    |(?:H[A-Z]\w+|[LG][ET]|BEq|Neg|Inv|Dvd|Max|Min|Coe|Membership|GetElem\??|Bool|Prod|Fin|Subtype)\..*
    |List\.(?!toFinset|Palindrome).*|Rat\.(?!sqrt).*|Function\.(?:comp|uncurry|Injective|Surjective)
    |(?!Int\.sqrt)(?:Nat|Int)\.(?:cast|zero|succ|pred|add|sub|mul|pow|max|min|gcd|lcm|[eft]?(?:div|mod)
        |Coprime|sqrt|log2|testBit|ofNat|negSucc|natAbs|toNat|sign)""",
    re.VERBOSE,
)
_IMPORT = re.compile(r"(?<!\S)import\s+(?:all\s+)?(\S+)")
_UNFOLDINGS = {"Finset.sum": "Finset.sum_range_succ", "Finset.prod": "Finset.prod_range_succ"}


def _constants(statement: Statement) -> list[Constant]:
    return [part for part in statement.parts() if isinstance(part, Constant)]


def needs_only_core(statement: Statement) -> bool:
    return all(x.definition or _CORE_NAME.fullmatch(x.name) for x in _constants(statement))


def has_mathlib(theorem: Theorem) -> bool:
    """As the reader takes it: a text with no import has it, and so has an import with no source."""
    module = theorem.module
    names = {x for each in (module, *module.imports) for x in _IMPORT.findall(each.code)}
    is_named = any(name.partition(".")[0] == "Mathlib" for name in names)
    return is_named or bool(names & module.project.missing_imports)


def closing_tactics(
    theorem: Theorem, statement: Statement, helpers: Helpers, mathlib: bool
) -> list[str]:
    """Each closes a goal or fails."""
    constants = _constants(statement)
    declared = (
        theorem.module.declaration(x.name, theorem.start) for x in constants if x.definition
    )
    own = [each.name for each in declared if each and each.command.keyword in DEFINITIONS]
    names = list(dict.fromkeys([*own, *helpers.definitions]))
    unfolding = _listed(names)
    finish = "first | decide +kernel | omega | grind"
    tactics = ["decide +kernel", "omega", "(intros; rfl)"]
    if names:
        tactics.append(f"(simp only{unfolding} <;> decide +kernel)")
    if any(each.name == "Dvd.dvd" for each in constants):
        bound = "have := Nat.le_of_dvd (by decide +kernel) hd"
        tactics.append(f"(intro d hd; {bound}; revert hd; revert d; decide +kernel)")
    if helpers.definitions:
        cases = "_ | " * helpers.most_cases
        tactics.append(f"(rintro ({cases}n) <;> intros <;> first | rfl | omega | grind{unfolding})")
    if mathlib:
        lemmas = sorted({_UNFOLDINGS[x.name] for x in constants if x.name in _UNFOLDINGS})
        arithmetic = "first | positivity | nlinarith | grind"
        tactics.append(f"(intros; norm_num{_listed([*names, *lemmas])} <;> {arithmetic})")
        tactics.append("(intros; first | positivity | nlinarith)")
    return [*tactics, f"grind{unfolding}", f"(intros; simp{unfolding} <;> {finish})"]


def _listed(names: list[str]) -> str:
    return f" [{', '.join(names)}]" if names else ""
