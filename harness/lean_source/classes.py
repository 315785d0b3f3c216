"""Which of our types have which of Lean's instances and casts."""

from harness.lean_source.terms import Constant, Forall, Term, Unknown, Variable, head, known

_FIELDS = "Rat Real Complex"
_RINGS = f"Int ZMod {_FIELDS}"
_SEMIRINGS = f"Nat NNReal {_RINGS}"
_ARITHMETIC = f"PNat Fin {_SEMIRINGS}"
_ORDERS = "Nat Int Rat Real NNReal PNat Fin"
_ORDERED_RINGS = "Int Rat Real"
_SETS = "Set Finset"

# `→` and `Prod` have an instance if their parts do.
INSTANCES = {
    name: frozenset(types.split())
    for names, types in {
        "Add Sub Mul OfNat Monoid": f"{_ARITHMETIC} → Prod",
        "Dvd": _ARITHMETIC,
        "CommMonoid": _ARITHMETIC,
        "AddCommMonoid": f"Fin {_SEMIRINGS}",
        "Neg": f"{_RINGS} Fin → Prod",
        "Div": f"Nat Int NNReal Fin ZMod {_FIELDS} →",
        "Inv": f"NNReal ZMod {_FIELDS} →",
        "Mod": f"Nat Int Fin {_FIELDS}",
        "Append": "List",
        "OfScientific": f"NNReal {_FIELDS}",
        "LE LT": f"{_ORDERS} {_SETS} →",
        "Max Min LinearOrder": _ORDERS,
        "Preorder PartialOrder Lattice": _ORDERS,
        "LocallyFiniteOrder": "Nat Int PNat Fin",
        "Abs FloorRing": _ORDERED_RINGS,
        "FloorSemiring": f"Nat NNReal {_ORDERED_RINGS}",
        "IsNat": "Nat",
        "IsReal": "Real",
        "GCDMonoid": "Nat Int",
        "Norm Dist": f"Int {_FIELDS}",
        "Union Inter SDiff HasSubset": _SETS,
        "EmptyCollection": f"{_SETS} List",
        "HasCompl": "Set",
        "RCLike NontriviallyNormedField NormedField NormedAddCommGroup NormedRing": "Real Complex",
        "Semigroup CommSemigroup AddMonoid Zero One Semiring CommSemiring": _SEMIRINGS,
        "AddGroup AddCommGroup Ring CommRing": _RINGS,
        "Field DivisionRing": _FIELDS,
        "IsDomain CharZero NoZeroDivisors Nontrivial": f"Int {_FIELDS}",
        "LinearOrderedField": "Rat Real",
        "OrderedRing OrderedCommRing StrictOrderedRing LinearOrderedRing LinearOrderedCommRing "
        "LinearOrderedAddCommGroup OrderedAddCommGroup": _ORDERED_RINGS,
        "OrderedSemiring OrderedCommSemiring LinearOrderedSemiring LinearOrderedCommSemiring "
        "IsOrderedRing IsStrictOrderedRing IsOrderedAddMonoid Archimedean": f"Nat {_ORDERED_RINGS}",
    }.items()
    for name in names.split()
}
# For each type of exponent or scalar other than ℕ, the types that take it.
POWERS = {"Int": f"NNReal {_FIELDS}".split(), "Real": ["Real", "NNReal"], "Complex": ["Complex"]}
SCALINGS = {"Int": _RINGS.split(), "Rat": _FIELDS.split(), "Real": ["Real", "Complex"]}

_CASTS = {
    "Nat": _SEMIRINGS.split(),
    "Int": _RINGS.split(),
    "Rat": ["Real", "Complex"],
    "Real": ["Complex"],
    "NNReal": ["Real", "Complex"],
    "PNat": _SEMIRINGS.split(),
    "Fin": _SEMIRINGS.split(),
    "Bool": ["Prop"],
    "Prop": ["Bool"],
    "Finset": ["Set"],
}


def has_instance(name: str, term: Term) -> bool:
    """A variable type has whichever it needs, or Lean would not have accepted the statement."""
    match term := known(term):
        case Forall(body=values):
            return "→" in INSTANCES[name] and has_instance(name, values)
        case Constant(name="Prod", args=factors):
            return "Prod" in INSTANCES[name] and all(has_instance(name, each) for each in factors)
    return isinstance(term, Variable | Unknown) or head(term) in INSTANCES[name]


def lacking(name: str, kind: str) -> str:
    if name in ("IsNat", "IsReal"):
        return f"a name that is read only for `{name[2:]}` is used for `{kind}`"
    return f"no instance of `{name} {kind}` is known"


def acts_on(table: dict[str, list[str]], actor: Term, target: Term) -> bool:
    """Whether the target has such powers, or such multiples."""
    if head(actor) == "Nat":
        return has_instance("Monoid", target)
    is_abstract = isinstance(known(target), Variable)
    return head(target) in table.get(head(actor), ()) or (is_abstract and head(actor) == "Int")


def has_cast(source: Term, target: Term) -> bool:
    """For a finite set and a set, their members must also be of one type."""
    source = known(source)
    if isinstance(source, Constant) and source.name == "Subtype":
        base = source.args[0]
        return head(base) == head(target) != "" or has_cast(base, target)
    if isinstance(known(target), Variable):
        return head(source) in ("Nat", "Int", "Fin", "PNat")
    return head(target) in _CASTS.get(head(source), ())
