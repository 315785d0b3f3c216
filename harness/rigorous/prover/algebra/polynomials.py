"""Sums of products of atoms with rational exponents: the prover's normal form.

An atom has a fractional exponent only where it is not negative, so the laws of exponents hold.
Arithmetic may enlarge the set on which a value is defined (`x/x` is 1) and never shrinks it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import floor

from harness.language.caching import cached_property
from harness.language.tree import Call, Expr, balanced, call, number, substitute
from harness.rigorous.prover.budget import Budget, Stuck

Exponent = int | Fraction
Monomial = tuple[tuple["Atom", Exponent], ...]

# One product this large would take a tenth of a second, which is better spent on another route.
_MAX_TERM_PAIRS = 15_000
# Arithmetic on longer numbers no longer costs a step or two.
_MAX_BITS = 20_000
_BITS_PER_STEP = 200
_STEPS_PER_TERM = 5
_STEPS_PER_NODE = 6


@dataclass(eq=False)
class Atom:
    """A part that arithmetic cannot open. `kind` is a function, a binder, or one of:

    name; constant (a positive one); radicand (a whole number under a root); group (a sum under a
    root or in a denominator); parity (-1 to a whole power); choice.
    """

    tree: Expr
    index: int
    kind: str
    args: tuple[Poly, ...]
    cycle: tuple[int, Poly] | None = None  # this power of the atom is that value
    switches: tuple[Poly, ...] = ()  # values whose signs would open the atom

    def __lt__(self, other: Atom) -> bool:
        return self.index < other.index

    @property
    def free(self) -> frozenset[str]:
        return self.tree.free


class Ring:
    """The atoms of one proof attempt."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._atoms: dict[tuple[str, Expr], Atom] = {}
        self._trees: dict[Poly, Expr] = {}
        self._substituted: dict[tuple[Expr, str, Expr], Expr] = {}
        self.zero = Poly(self, {})
        self.one = self.constant(1)

    def constant(self, value: Exponent) -> Poly:
        return Poly(self, {(): Fraction(value)} if value else {})

    def atom(
        self, kind: str, tree: Expr, *args: Poly, cycle: tuple[int, Poly] | None = None
    ) -> Atom:
        if (kind, tree) not in self._atoms:
            self._atoms[kind, tree] = Atom(tree, len(self._atoms), kind, args, cycle)
        return self._atoms[kind, tree]

    def applied(self, function: str, *args: Poly, switches: Iterable[Poly] = ()) -> Poly:
        atom = self.atom(function, call(function, *(arg.tree for arg in args)), *args)
        atom.switches = tuple(switches)
        return self.power(atom)

    def power(self, atom: Atom, exponent: Exponent = 1) -> Poly:
        return self.term(((atom, _plain(exponent)),)) if exponent else self.one

    def term(self, monomial: Monomial, coefficient: Fraction = Fraction(1)) -> Poly:
        """The product, with whole cycles of its atoms multiplied out."""
        for position, (atom, exponent) in enumerate(monomial):
            if atom.cycle and (turns := _turns(atom.cycle, exponent)):
                period, value = atom.cycle
                left = _plain(exponent - turns * period)
                kept = ((atom, left),) if left else ()
                rest = monomial[:position] + kept + monomial[position + 1 :]
                return self.term(rest, coefficient) * value**turns
        return Poly(self, {monomial: coefficient})

    def total(self, parts: Iterable[Poly]) -> Poly:
        terms: dict[Monomial, Fraction] = {}
        for part in parts:
            self.budget.spend(1 + 2 * len(part.terms))
            for monomial, coefficient in part.terms.items():
                terms[monomial] = (
                    terms[monomial] + coefficient if monomial in terms else coefficient
                )
        return Poly(self, {monomial: c for monomial, c in terms.items() if c})

    def tree_of(self, p: Poly) -> Expr:
        """Equal values share one tree, which spares hashing and comparing it again."""
        if p not in self._trees:
            self.budget.spend(_STEPS_PER_TERM * (1 + len(p.terms) + 2 * len(p.atoms)))
            if len(p.terms) > 1:
                tree = balanced(
                    "add", [Poly(self, {m: c}).tree for m, c in sorted(p.terms.items())]
                )
            elif not p.atoms:
                tree = number(p.constant_term)
            elif p.leading != 1:
                tree = call("mul", number(p.leading), p.monic.tree)
            else:
                tree = balanced("mul", [_power_tree(*pair) for pair in next(iter(p.terms))])
            self._trees[p] = tree
        return self._trees[p]

    def put(self, tree: Expr, name: str, value: Expr) -> Expr:
        """`substitute`, but counted, and done once for the parts that trees share."""
        if name not in tree.free:
            return tree
        key = tree, name, value
        if key not in self._substituted:
            if isinstance(tree, Call):
                self.budget.spend(_STEPS_PER_NODE)
                result: Expr = Call(
                    tree.function, tuple(self.put(arg, name, value) for arg in tree.args)
                )
            else:
                self.budget.spend(_STEPS_PER_NODE * tree.size)
                result = substitute(tree, {name: value})
            self._substituted[key] = result
        return self._substituted[key]

    def product(self, parts: Iterable[Poly]) -> Poly:
        return reduce(Poly.__mul__, parts, self.one)


class Poly:
    def __init__(self, ring: Ring, terms: dict[Monomial, Fraction]) -> None:
        self.ring = ring
        self.terms = terms

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset((m, c.numerator, c.denominator) for m, c in self.terms.items()))

    def __hash__(self) -> int:
        return self._hash

    @property
    def _bits(self) -> int:
        return max(map(_bits, self.terms.values()), default=0)

    def _lift(self, other: Poly | Exponent) -> Poly:
        return other if isinstance(other, Poly) else self.ring.constant(other)

    def __add__(self, other: Poly | Exponent) -> Poly:
        return self.ring.total((self, self._lift(other)))

    def __neg__(self) -> Poly:
        return Poly(self.ring, {monomial: -c for monomial, c in self.terms.items()})

    def __sub__(self, other: Poly | Exponent) -> Poly:
        return self + -other

    def __mul__(self, other: Poly | Exponent) -> Poly:
        other = self._lift(other)
        if other is self.ring.one or self is self.ring.one:
            return other if self is self.ring.one else self
        pairs = len(self.terms) * len(other.terms)
        bits = self._bits + other._bits
        if pairs > _MAX_TERM_PAIRS or bits > _MAX_BITS:
            raise Stuck
        self.ring.budget.spend((_STEPS_PER_TERM + bits // _BITS_PER_STEP) * (1 + pairs))
        terms: dict[Monomial, Fraction] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = merged(left, right)
                terms[monomial] = terms[monomial] + a * b if monomial in terms else a * b
        if any(a.cycle for a in self.atoms) and any(a.cycle for a in other.atoms):
            return self.ring.total(self.ring.term(m, c) for m, c in terms.items() if c)
        return Poly(self.ring, {monomial: c for monomial, c in terms.items() if c})

    def __pow__(self, exponent: int) -> Poly:
        """The exponent may be negative only for a single term."""
        if len(self.terms) == 1 and exponent:
            ((monomial, c),) = self.terms.items()
            if (_bits(c) - 1) * abs(exponent) > _MAX_BITS:
                raise Stuck
            return self.ring.term(scaled(monomial, exponent), c**exponent)
        if exponent < 0:
            raise Stuck
        return self.ring.product(self for _ in range(exponent))

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @cached_property
    def all_atoms(self) -> tuple[Atom, ...]:
        """Those inside the arguments of atoms too, the inner ones first."""
        inner = {a for atom in self.atoms for arg in atom.args for a in arg.all_atoms}
        return tuple(sorted(inner.union(self.atoms)))

    @cached_property
    def free(self) -> frozenset[str]:
        return frozenset[str]().union(*(atom.free for atom in self.atoms))

    @property
    def rational(self) -> Fraction | None:
        return None if self.atoms else self.constant_term

    @property
    def constant_term(self) -> Fraction:
        return self.terms.get((), Fraction(0))

    @property
    def lone_atom(self) -> Atom | None:
        """The atom that this is, if it is nothing more."""
        is_lone = len(self.atoms) == 1 and self.terms == {((self.atoms[0], 1),): 1}
        return self.atoms[0] if is_lone else None

    @cached_property
    def leading(self) -> Fraction:
        return self.terms[max(self.terms)]

    @cached_property
    def monic(self) -> Poly:
        if self.leading == 1:
            return self
        return Poly(self.ring, {m: c / self.leading for m, c in self.terms.items()})

    def parts(self) -> Iterator[Poly]:
        return (Poly(self.ring, {monomial: c}) for monomial, c in self.terms.items())

    def in_powers_of(self, atom: Atom) -> dict[Exponent, Poly]:
        self.ring.budget.spend(2 * len(self.terms))
        groups: dict[Exponent, dict[Monomial, Fraction]] = {}
        for monomial, c in self.terms.items():
            exponent = next((e for a, e in monomial if a is atom), 0)
            groups.setdefault(exponent, {})[tuple(p for p in monomial if p[0] is not atom)] = c
        return {exponent: Poly(self.ring, terms) for exponent, terms in groups.items()}

    def linear_in(self, atom: Atom) -> tuple[Poly, Poly] | None:
        """The slope and the rest."""
        powers = self.in_powers_of(atom)
        if powers.keys() - {0} != {1}:
            return None
        return powers[1], powers.get(0, self.ring.zero)

    def by_dependence(self, name: str) -> dict[Monomial, Poly]:
        """The coefficient, free of the variable, of each product of atoms that mention it."""
        groups: dict[Monomial, dict[Monomial, Fraction]] = {}
        for monomial, c in self.terms.items():
            moving = tuple(p for p in monomial if name in p[0].free)
            fixed = tuple(p for p in monomial if name not in p[0].free)
            groups.setdefault(moving, {})[fixed] = c
        return {moving: Poly(self.ring, terms) for moving, terms in groups.items()}

    @cached_property
    def tree(self) -> Expr:
        return self.ring.tree_of(self)


def merged(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    exponents = dict(left)
    for atom, exponent in right:
        exponents[atom] = _plain(exponents[atom] + exponent) if atom in exponents else exponent
    return tuple(sorted((p for p in exponents.items() if p[1]), key=lambda p: p[0].index))


def scaled(monomial: Monomial, factor: Exponent) -> Monomial:
    return tuple((atom, _plain(exponent * factor)) for atom, exponent in monomial)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _plain(exponent: Exponent) -> Exponent:
    """An int where possible, which hashes ten times faster."""
    return exponent.numerator if exponent.denominator == 1 else exponent


def _turns(cycle: tuple[int, Poly], exponent: Exponent) -> int:
    period, value = cycle
    return floor(exponent / Fraction(period)) if exponent >= period or not value.atoms else 0


def _power_tree(atom: Atom, exponent: Exponent) -> Expr:
    if exponent == 1:
        return atom.tree
    if atom.kind == "exp":
        return call("exp", call("mul", number(exponent), atom.args[0].tree))
    return call("pow", atom.tree, number(exponent))
