"""Unification, and what Lean puts off: instances, their defaults, and terms that wait for a type.

The order of the steps is that of `Lean.Elab.SyntheticMVars`, since it decides the types.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from harness.lean_source import classes
from harness.lean_source.source import Place, Unreadable
from harness.lean_source.terms import (
    INT,
    NAT,
    PROP,
    TYPE,
    Application,
    Binding,
    Constant,
    Forall,
    Numeral,
    Term,
    Unknown,
    head,
    is_proposition,
    known,
    parts,
    show_type,
    substitute,
    walk,
)

# Ordinary statements take a few hundred steps. Nested overloads multiply them.
MAX_STEPS = 400_000
MAX_TYPE = 2000
_HOMOGENEOUS = {
    "HAdd": "Add",
    "HSub": "Sub",
    "HMul": "Mul",
    "HDiv": "Div",
    "HMod": "Mod",
    "HAppend": "Append",
}
# The classes whose last type determines the first.
_OF_MEMBERS = {
    "Membership": ("Set", "Finset", "List"),
    "Insert": ("Set", "Finset"),
    "Singleton": ("Set", "Finset"),
}
# From the highest priority of their default instances to the lowest.
_DEFAULTS = ((*_HOMOGENEOUS, "HPow", "HSMul"), ("OfScientific",), ("Neg",), ("OfNat",))
SOLVED = frozenset({*_HOMOGENEOUS, *_OF_MEMBERS, "HPow", "HSMul", "SProd", *classes.INSTANCES})


class Postpone(Exception):
    """The term cannot be elaborated until a type is known."""


class TooLong(Unreadable):
    """No other choice of an overloaded name would do better."""


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    name: str
    types: tuple[Term, ...]
    place: Place


@dataclass(frozen=True, slots=True, eq=False)
class Postponed:
    result: Unknown
    resume: Callable[[], Term]


State = tuple[int, list[Instance | Postponed]]


def is_unknown(term: Term) -> bool:
    return isinstance(known(term), Unknown)


def require_small(kind: Term) -> list[Term]:
    """Its parts. Types that each hold the last one twice would soon have millions."""
    if len(found := list(islice(walk(kind), MAX_TYPE + 1))) > MAX_TYPE:
        raise TooLong(f"a type has more than the limit of {MAX_TYPE:,} parts")
    return found


class Solver:
    def __init__(self) -> None:
        self.pending: list[Instance | Postponed] = []
        self.may_postpone = True
        self._assigned: list[Unknown] = []
        self._steps = 0

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise TooLong(f"its types take more than the limit of {MAX_STEPS:,} steps to infer")

    def save(self) -> State:
        self.spend(len(self.pending) // 8)
        return len(self._assigned), list(self.pending)

    def restore(self, state: State) -> None:
        self._undo(state[0])
        self.pending = list(state[1])

    def _undo(self, count: int) -> None:
        while len(self._assigned) > count:
            self._assigned.pop().value = None

    def _bind(self, unknown: Unknown, value: Term) -> bool:
        is_type = known(value.type) is TYPE
        if parts(value) and unknown in (require_small(value) if is_type else walk(value)):
            return False
        is_sort = unknown.type is TYPE and is_proposition(value)
        if not (is_sort or self._unify(unknown.type, value.type)):
            return False
        unknown.value = value
        self._assigned.append(unknown)
        return True

    def unify(self, left: Term, right: Term) -> bool:
        """Nothing is assigned unless they agree."""
        before = len(self._assigned)
        if not (agree := self._unify(left, right)):
            self._undo(before)
        return agree

    def are_equal(self, left: Term, right: Term) -> bool:
        """Already, with nothing assigned."""
        before = len(self._assigned)
        agree = self._unify(left, right) and len(self._assigned) == before
        self._undo(before)
        return agree

    def _unify(self, left: Term, right: Term) -> bool:
        left, right = known(left), known(right)
        if left is right:
            return True
        self.spend()
        for one, other in ((left, right), (right, left)):
            if isinstance(one, Unknown):
                return self._bind(one, other)
        match left, right:
            case Constant(), Constant():
                is_alike = left.name == right.name and len(left.args) == len(right.args)
                return is_alike and all(map(self._unify, left.args, right.args))
            case Numeral(), Numeral():
                return left.value == right.value and self._unify(left.type, right.type)
            case Application(), Application():
                return all(map(self._unify, parts(left), parts(right)))
            case Binding(), Binding() if type(left) is type(right):
                body = substitute(right.body, {right.variable: left.variable})
                same_domain = self._unify(left.variable.type, right.variable.type)
                return same_domain and self._unify(left.body, body)
            case (Constant(name="Set") as of, Forall() as test) | (
                Forall() as test,
                Constant(name="Set") as of,
            ):
                return self._unify(of.args[0], test.variable.type) and self._unify(test.body, PROP)
        return False

    def wait_for(self, term: Term | None) -> None:
        if self.may_postpone and (term is None or is_unknown(term)):
            raise Postpone

    def postponed(self, resume: Callable[[], Term], expected: Term | None) -> Unknown:
        self.pending.append(waiting := Postponed(Unknown(expected or Unknown(TYPE)), resume))
        return waiting.result

    def require(self, name: str, types: tuple[Term, ...], place: Place) -> None:
        if not self.solve(instance := Instance(name, types, place)):
            self.pending.append(instance)

    def solve(self, instance: Instance) -> bool:
        """False while its types are not known well enough."""
        name, types = instance.name, instance.types
        inputs = types[1:] if name in _OF_MEMBERS else types[:2]
        if any(map(is_unknown, inputs)):
            return False
        if not self._has(name, *types):
            shown = " ".join(dict.fromkeys(map(show_type, inputs)))
            raise Unreadable(classes.lacking(name, shown), instance.place)
        return True

    def _has(self, name: str, first: Term, *others: Term) -> bool:
        if name in _HOMOGENEOUS:
            is_one_type = all(self.unify(first, other) for other in others)
            return is_one_type and classes.has_instance(_HOMOGENEOUS[name], first)
        if name == "HPow":
            return classes.acts_on(classes.POWERS, others[0], first) and self.unify(
                first, others[1]
            )
        if name == "HSMul":
            is_product = self.are_equal(first, others[0]) and classes.has_instance("Mul", first)
            is_known = is_product or classes.acts_on(classes.SCALINGS, first, others[0])
            return is_known and self.unify(*others)
        if name in _OF_MEMBERS:
            member_types = parts(known(others[0]))
            return head(others[0]) in _OF_MEMBERS[name] and self.unify(first, member_types[0])
        if name == "SProd":
            if not (head(first) == head(others[0]) and head(first) in ("Set", "Finset")):
                return False
            pair = Constant(TYPE, "Prod", (*parts(known(first)), *parts(known(others[0]))))
            return self.unify(others[1], Constant(TYPE, head(first), (pair,)))
        return classes.has_instance(name, first)

    def step(self, *, tolerant: bool = False) -> bool:
        """Try all that is pending once. Returns whether any of it is done."""
        waiting, self.pending, left = self.pending, [], []
        self.spend(len(waiting))
        for item in waiting:
            if not (
                self.solve(item) if isinstance(item, Instance) else self._resume(item, tolerant)
            ):
                left.append(item)
        self.pending = left + self.pending
        return len(left) < len(waiting)

    def _resume(self, item: Postponed, tolerant: bool) -> bool:
        state = self.save()
        try:
            value = item.resume()
        except Postpone:
            self.restore(state)
            return False
        except Unreadable as error:
            if not tolerant or isinstance(error, TooLong):
                raise
            self.restore(state)
            return False
        if not self.unify(item.result, value):
            raise Unreadable("a term does not have the type that its place needs")
        return True

    def advance(self) -> None:
        """As far as it goes with no default."""
        while self.pending and self.step():
            pass

    def finish(self) -> None:
        while self.pending:
            if not (self.step() or self._forced(True) or self.default() or self._forced(False)):
                stuck = (item.place for item in self.pending if isinstance(item, Instance))
                raise Unreadable("a type cannot be inferred", next(stuck, None))

    def _forced(self, tolerant: bool) -> bool:
        if all(isinstance(item, Instance) for item in self.pending):
            return False
        with self.postponing(False):
            return self.step(tolerant=tolerant)

    @contextmanager
    def postponing(self, is_allowed: bool) -> Iterator[None]:
        outer, self.may_postpone = self.may_postpone, is_allowed
        try:
            yield
        finally:
            self.may_postpone = outer

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Within it, only what is put off within it is pending."""
        outer, self.pending = self.pending, []
        try:
            yield
        finally:
            self.pending = outer + self.pending

    def use_defaults(self) -> None:
        self.advance()
        while self.default():
            self.advance()

    def default(self) -> bool:
        for names in _DEFAULTS:
            self.spend(len(self.pending) // 4)
            for item in self.pending:
                if isinstance(item, Instance) and item.name in names and self._by_default(item):
                    self.pending.remove(item)
                    return True
        return False

    def _by_default(self, instance: Instance) -> bool:
        name, (first, *others) = instance.name, instance.types
        before = len(self._assigned)
        if name == "OfScientific":
            raise Unreadable("a decimal with no type is a `Float`", instance.place)
        if name in ("Neg", "OfNat"):
            fits = self.unify(first, INT if name == "Neg" else NAT)
        elif name == "HPow":
            fits = self.unify(first, others[1])
            self.unify(others[0], NAT)
        elif name == "HSMul":
            fits = self.unify(*others)
        else:
            fits = all(self.unify(first, other) for other in others)
        is_known = fits and not any(map(is_unknown, instance.types))
        if not (is_solved := is_known and self._has(name, first, *others)):
            self._undo(before)
        return is_solved
