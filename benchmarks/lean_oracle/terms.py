"""Random terms. They are only roughly typed, since Lean's choice of types is what is compared."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from benchmarks.lean_oracle.writing import APPLICATION, ATOM, Text, Writer

T = TypeVar("T")
N, Z, Q, R = TOWER = ("ℕ", "ℤ", "ℚ", "ℝ")
FINS = ("Fin 3", "Fin 4", "Fin 7")


@dataclass(frozen=True)
class Scope:
    """Where a term is to stand."""

    random: Random
    write: Writer
    depth: int
    top: str  # the widest type that its leaves may have
    variables: tuple[tuple[str, str], ...] = ()

    def pick(self, *options: T) -> T:
        return self.random.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def weighted(self, weights: dict[T, int]) -> T:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def inside(self, top: str | None = None) -> "Scope":
        return replace(self, depth=self.depth - self.pick(1, 1, 2), top=top or self.top)

    def shallow(self, top: str) -> "Scope":
        return replace(self, depth=self.pick(0, 0, 1), top=top)

    def admits(self, type_: str) -> bool:
        if self.top in FINS:
            return type_ == self.top
        return type_ in FINS + TOWER[: TOWER.index(self.top) + 1]

    def some_type(self) -> str:
        """Mostly the top one, which is thereby likely to be the type of the whole."""
        if self.top in FINS or self.chance(0.45):
            return self.top
        return self.pick(*FINS) if self.chance(0.08) else self.pick(*filter(self.admits, TOWER))

    def bind(self, type_: str, names: str = "abcxyznm") -> tuple[str, "Scope"]:
        unused = [name for name in names if name not in dict(self.variables)]
        name = self.pick(*(names if self.chance(0.05) else unused or names))
        others = tuple(pair for pair in self.variables if pair[0] != name)
        return name, replace(self, variables=(*others, (name, type_)))


Form = Callable[[Scope], Text]


def numeral(s: Scope) -> Text:
    return Text(str(s.pick(0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 5, 6, 7, 7, 9, 10, 13)))


def constant(s: Scope) -> Text:
    if s.admits(Q) and s.chance(0.15):
        return Text(s.pick("0.5", "1.5", "2.0", "0.25", "3.7", "0.1", "1e1", "25e-1"))
    if s.admits(Z) and s.chance(0.2):
        return s.write.prefix("-", numeral(s), 75, 75)
    return numeral(s)


def leaf(s: Scope) -> Text:
    uses = [use for name, type_ in s.variables for use in _uses(s, name, type_)]
    if uses and s.chance(0.6):
        return Text(s.pick(*uses))
    if s.chance(0.25):
        type_ = s.some_type()
        return s.write.ascribed(constant(s.inside(type_)), type_)
    return constant(s) if s.chance(0.4) else numeral(s)


def _uses(s: Scope, name: str, type_: str) -> list[str]:
    if " × " in type_:
        parts = zip(s.pick(("1", "2"), ("fst", "snd")), type_.split(" × "), strict=True)
        return [f"{name}.{field}" for field, part in parts if s.admits(part)]
    if type_.startswith("List "):
        return [f"{name}.length", f"{name}.sum"] if s.admits(type_.removeprefix("List ")) else []
    return [name] if s.admits(type_) else []


def arithmetic(s: Scope, term: Form) -> Text:
    operator = s.weighted({"+": 4, "-": 8, "*": 3, "/": 7, "%": 1 if s.admits(Q) else 3})
    return s.write.infix(term(s.inside()), operator, term(s.inside()))


def power(s: Scope, term: Form) -> Text:
    type_ = s.pick(*{Q: (N, Z), R: (N, Z, R)}.get(s.top, (N,)))
    exponent = Text(s.pick(*"0122233")) if s.chance(0.5) else term(s.shallow(type_))
    return s.write.infix(term(s.inside()), "^", exponent)


def negation(s: Scope, term: Form) -> Text:
    return s.write.prefix("-", term(s.inside()), 75, 75)


def inverse(s: Scope, term: Form) -> Text:
    return Text(s.write.argument(term(s.inside())) + "⁻¹")


def ascription(s: Scope, term: Form) -> Text:
    type_ = s.some_type()
    return s.write.ascribed(term(s.inside(type_)), type_)


def anchored(s: Scope, term: Form, type_: str) -> Text:
    """A term that has a type with no help from outside."""
    names = [name for name, its_type in s.variables if its_type == type_]
    if names and s.chance(0.6):
        anchor = Text(s.pick(*names))
    else:
        anchor = s.write.ascribed(term(s.inside(type_)), type_)
    if s.chance(0.6):
        return anchor
    return s.write.infix(anchor, s.pick(*"-/+"), term(s.shallow(type_)))


def arrow(s: Scope, term: Form) -> Text:
    type_ = s.some_type()
    inner = anchored(s, term, type_) if s.chance(0.8) else term(s.inside(type_))
    cast = Text("↑" + s.write.argument(inner))
    return s.write.ascribed(cast, s.top) if s.chance(0.25) else cast


def absolute(s: Scope, term: Form) -> Text:
    inner = term(s.inside())
    if s.chance(0.3):
        return s.write.call("abs", inner)
    return Text(f"|({inner.text})|" if "|" in inner.text else f"|{inner.text}|")


def rounding(s: Scope, term: Form) -> Text:
    type_ = s.pick(Z, Q, R, R)
    inner = anchored(s, term, type_) if s.chance(0.7) else term(s.inside(type_))
    natural = not s.admits(Z) or s.chance(0.3)
    name, left, right = s.pick(("floor", "⌊", "⌋"), ("ceil", "⌈", "⌉"))
    if s.chance(0.2):
        return s.write.call(f"{'Nat' if natural else 'Int'}.{name}", inner)
    return Text(left + inner.text + right + "₊" * natural)


def extremum(s: Scope, term: Form) -> Text:
    return s.write.call(s.pick("max", "min"), term(s.inside()), term(s.inside()))


def factorial(s: Scope, term: Form) -> Text:
    inner = s.write.argument(term(s.shallow(N)))
    return Text(inner + (" !" if inner[-1].isalpha() else s.write.gap() + "!"))


_FUNCTIONS = {  # the type of the arguments, their number, the type of the result
    "Int.natAbs": (Z, 1, N),
    "Int.toNat": (Z, 1, N),
    "Int.gcd": (Z, 2, N),
    "Int.sign": (Z, 1, Z),
    "Nat.succ": (N, 1, N),
    "Nat.pred": (N, 1, N),
    "Nat.sqrt": (N, 1, N),
    "Nat.factorial": (N, 1, N),
    "Nat.gcd": (N, 2, N),
    "Nat.lcm": (N, 2, N),
    "Nat.choose": (N, 2, N),
    "Rat.num": (Q, 1, Z),
    "Rat.den": (Q, 1, N),
    "Fin.val": (FINS[1], 1, N),
}


def application(s: Scope, term: Form) -> Text:
    name = s.pick(*(name for name, row in _FUNCTIONS.items() if s.admits(row[2])))
    type_, count, _ = _FUNCTIONS[name]
    others = [term(s.inside(type_)) for _ in range(count - 1)]
    if type_ in FINS or s.chance(0.5):
        return s.write.field(anchored(s, term, type_), name.partition(".")[2], *others)
    return s.write.call(name, term(s.inside(type_)), *others)


def pair(s: Scope, term: Form, first: str, second: str) -> Text:
    return Text(f"({term(s.inside(first)).text},{s.write.gap()}{term(s.inside(second)).text})")


def projection(s: Scope, term: Form) -> Text:
    both = pair(s, term, s.some_type(), s.some_type())
    return Text(f"{both.text}.{s.pick('1', '2', 'fst', 'snd')}")


def items(s: Scope, term: Form) -> Text:
    texts = [term(s.shallow(s.top)).text for _ in range(s.pick(1, 2, 3))]
    return Text(f"[{', '.join(texts)}]")


def of_list(s: Scope, term: Form) -> Text:
    whole = items(s, term)
    if s.chance(0.2):
        whole = s.pick(
            s.write.infix(term(s.inside()), "::", whole), s.write.infix(whole, "++", items(s, term))
        )
    if s.chance(0.4):
        whole = s.write.ascribed(whole, f"List {s.top}")
    name = s.pick("sum", "sum", "length")
    return s.write.field(whole, name) if s.chance(0.7) else s.write.call(f"List.{name}", whole)


def value(s: Scope, term: Form, type_: str) -> Text:
    if " × " in type_:
        return pair(s, term, *type_.split(" × "))
    if type_.startswith("List "):
        return items(s.inside(type_.removeprefix("List ")), term)
    return constant(s.inside(type_)) if s.chance(0.6) else term(s.shallow(type_))


def local(s: Scope, term: Form, type_: str, body: Form) -> Text:
    """A value named by `let` or by applying a `fun`."""
    name, inner = s.bind(type_)
    given, write = value(s, term, type_), s.write
    binder = write.typed(name, type_) if s.chance(0.8) else name
    if s.chance(0.6):
        return write.binder(f"let {binder} := {given.text};", body(inner))
    binder = binder if binder == name or s.chance(0.3) else f"({binder})"
    function = f"({write.spell('fun')} {binder} {write.spell('=>')} {body(inner).text})"
    return Text(f"{function} {write.at(ATOM, given).text}", APPLICATION)
