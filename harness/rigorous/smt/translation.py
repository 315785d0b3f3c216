"""The tree in Z3's terms.

Z3's functions are total, so each term comes with the condition under which it is defined, and each
formula says "defined and true". A function that Z3 lacks is any function with the known facts, so
what Z3 refutes is impossible, but a model may be spurious.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, cast

import z3
from flint import fmpq

from harness.language.domains import Domain
from harness.language.instances import within
from harness.language.printer import show
from harness.language.rules import domain_of, filled, values_of
from harness.language.sorts import resolved
from harness.language.structures import COMBINING, Apply, Entry, Fold, Items, Span
from harness.language.totality import is_total, partial_items
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    Quantifier,
    avoiding,
    balanced,
    implies,
    negate,
    number,
    substitute,
)
from harness.language.types import Sort, Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.members import members
from harness.rigorous.point.values import NoValue, ends, rational, real, to_fraction
from harness.rigorous.smt.polynomial_form import BRANCHES, cleared, without_branch

Formula = Any
# Z3 expands powers, sums and quantifiers up to these sizes without trouble.
_MOST_DEGREE, _MOST_UNROLLED, _MOST_TERMS = 64, 64, 2000
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_RING: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
}
_FORMULAS = {
    **BRANCHES,
    "ceiling": "-floor(-x)",
    "re": "x",
    "conj": "x",
    "im": "0*x",
}


class Untranslatable(Exception):
    pass


class Term(NamedTuple):
    value: Any
    defined: tuple[Formula, ...] = ()


class Translation:
    """`evaluator` holds the variables whose values are known."""

    def __init__(self, evaluator: BallEvaluator, most_terms: int = _MOST_TERMS) -> None:
        self.context = z3.Context()  # a shared one would let earlier problems steer this one
        self.facts: list[Formula] = []
        self.constants: dict[str, Any] = {}
        self.functions: dict[str, tuple[Any, Domain]] = {}
        self.is_exact = True  # a model is then a true solution
        self.is_polynomial = True  # in real numbers alone, with no quantifier
        self._evaluator = evaluator
        self._bound: dict[str, Any] = {}
        self._terms: dict[Expr, Term] = {}
        self._kept: list[Any] = []  # Z3 gives the number of a term that is gone to another
        self.size, self._most_terms = 0, most_terms

    def declare(self, name: str, domain: Domain) -> None:
        if domain.sort is Sort.NUMBER and domain.kind != "complex":
            self.constants[name] = z3.Const(name, self._sort(domain.kind == "int"))
            self.is_exact &= domain.kind != "rational"
        elif domain.arguments and domain.kind != "complex" and all(map(is_total, domain.parts)):
            sorts = [self._sort(each.kind == "int") for each in (*domain.arguments, domain)]
            self.functions[name] = z3.Function(name, *sorts), domain
            self.is_exact = self.is_polynomial = False
        else:
            raise Untranslatable

    def holds(self, condition: Condition) -> Formula:
        """That it is defined and true."""
        match condition:
            case Compare(op, left, right):
                self._spend()
                # Z3 decides quantified real arithmetic only in this form.
                is_recast = not (self.functions or condition.free.isdisjoint(self._bound))
                is_recast &= max(left.type, right.type) > Type.INTEGER
                if is_recast and (cases := without_branch(condition)):
                    return self.holds(cases)
                x, y = self._term(left), self._term(right)
                sides = (
                    (self._term(cleared(condition)).value, 0) if is_recast else (x.value, y.value)
                )
                return self._all([*x.defined, *y.defined, _COMPARISONS[op](*sides)])
            case Logic("and", parts):
                return self._all(list(map(self.holds, parts)))
            case Logic("or", parts):
                result = self.holds(parts[-1])
                for part in parts[-2::-1]:
                    onward = [] if is_total(part) else [self.holds(negate(part))]
                    result = z3.Or(self.holds(part), self._all([*onward, result]))
                return result
        assert isinstance(condition, Quantifier)
        return self._quantified(condition)

    def _spend(self) -> None:
        self.size += 1
        if self.size > self._most_terms:
            raise Untranslatable

    def _all(self, formulas: Sequence[Formula]) -> Formula:
        return formulas[0] if len(formulas) == 1 else z3.And(*formulas, self.context)

    def _sort(self, is_integer: bool) -> Any:
        self.is_polynomial &= not is_integer
        return (z3.IntSort if is_integer else z3.RealSort)(self.context)

    def _quantified(self, node: Quantifier) -> Formula:
        over, is_universal = node.over, node.kind == "ForAll"
        if (bodies := self._unrolled(node, over)) is not None:
            parts = list(map(self.holds, bodies))
            return self._all(parts) if is_universal else z3.Or(*parts, self.context)
        if not (isinstance(over, Span) and over.kind in ("int", "real")):
            raise Untranslatable
        node = avoiding(node, {*self.constants, *self._bound, *self._evaluator.env})
        finite = (end for end in (over.low, over.high) if end not in (INF, MINUS_INF))
        defined = [test for end in finite for test in self._term(end).defined]
        self.is_polynomial = False
        member = self._bound[node.variable] = z3.FreshConst(self._sort(over.kind == "int"))
        outer, self._terms = self._terms, dict(self._terms)
        tests = Domain("real", over.low, over.high, True, True).bounds(Name(node.variable))
        inside, body = self._all(list(map(self.holds, tests))), self.holds(node.body)
        self._terms = outer
        del self._bound[node.variable]
        if is_universal:
            return self._all([*defined, z3.ForAll([member], z3.Implies(inside, body))])
        return z3.Exists([member], z3.And(inside, body))

    def _is_known(self, node: Node) -> bool:
        return node.free <= self._evaluator.env.keys()

    def _unrolled(self, node: Any, over: Expr) -> list[Any] | None:
        """The body at each member, if the members are known and few."""
        found = None
        may_repeat = isinstance(node, Quantifier)
        if isinstance(over, Items) and not partial_items(over) and (may_repeat or not over.is_set):
            found = list(over.items)
        elif self._is_known(over):
            with suppress(NoValue):
                found = members(over, BallEvaluator(self._evaluator.env, 50 * _MOST_UNROLLED))
        if found is None or len(found) > _MOST_UNROLLED:
            return None
        return [substitute(node.body, {node.variable: member}) for member in found]

    def _term(self, expr: Expr) -> Term:
        if expr not in self._terms:
            self._spend()
            if expr.type is Type.COMPLEX:
                raise Untranslatable
            self._terms[expr] = self._known(expr) or self._built(expr)
        return self._terms[expr]

    def _rational(self, expr: Expr) -> Fraction | None:
        with suppress(NoValue):
            if self._is_known(expr) and isinstance(value := self._evaluator.value(expr), fmpq):
                return to_fraction(value)
        return None

    def _numeral(self, value: Fraction) -> Any:
        text = show(Number(value))
        return (z3.IntVal if value.denominator == 1 else z3.RealVal)(text, self.context)

    def _known(self, expr: Expr) -> Term | None:
        """A rational exactly, and any other number that is no root as a point in its ball."""
        if (exact := self._rational(expr)) is not None:
            return Term(self._numeral(exact))
        trees = self._evaluator.exact or {}
        if isinstance(expr, Name) and expr.name in trees.keys() & self._evaluator.env.keys():
            return self._term(trees[expr.name])
        is_algebraic = isinstance(expr, Call) and expr.function in (*_RING, "div", "sqrt", "pow")
        if is_algebraic or not self._is_known(expr):
            return None
        try:
            low, high = (rational(end) for end in ends(real(self._evaluator.value(expr))))
        except NoValue:
            return None
        if low is None or high is None:
            return None
        self.is_exact = False
        point = z3.FreshConst(self._sort(False))
        self.facts += [
            self._numeral(to_fraction(low)) <= point,
            point <= self._numeral(to_fraction(high)),
        ]
        return Term(point)

    def _built(self, expr: Expr) -> Term:
        match expr:
            case Name(name) if name in self._bound or name in self.constants:
                return Term(self._bound.get(name, self.constants.get(name)))
            case Call():
                return self._call(expr)
            case Choice(condition, then, Call("outside")):
                guard, inside = self.holds(condition), self._term(then)
                return Term(inside.value, (guard, *inside.defined))
            case Choice(condition, then, otherwise):
                x, y = self._term(then), self._term(otherwise)
                taken = self.holds(condition)
                value = z3.If(taken, x.value, y.value)
                if is_total(condition) and not (x.defined or y.defined):
                    return Term(value)
                other = self._all([self.holds(negate(condition)), *y.defined])
                return Term(value, (z3.Or(self._all([taken, *x.defined]), other),))
            case Entry(Items(_, False) as items, index) if (
                place := self._rational(index)
            ) is not None:
                if not isinstance(item := resolved(Entry(items, number(place))), Entry):
                    return self._term(cast(Expr, item))
            case Apply(Name(name), args):
                return self._applied(expr, *self.functions[name], args)
            case Binder("Sum" | "Product" as kind, ends=(low, high)):
                span = Span("primes" if expr.over_primes else "int", low, high)
                return self._folded(kind, self._unrolled(expr, span))
            case Fold(kind, over=over):
                return self._folded(kind, self._unrolled(expr, over))
        raise Untranslatable

    def _folded(self, kind: str, terms: list[Expr] | None) -> Term:
        if terms is None or not (terms or kind in ("Sum", "Product")):
            raise Untranslatable
        return self._term(balanced(COMBINING[kind], terms or [number(int(kind == "Product"))]))

    def _call(self, expr: Call) -> Term:
        function = expr.function
        terms = list(map(self._term, expr.args))
        x, y = terms[0].value, terms[-1].value
        defined = tuple(dict.fromkeys(test for term in terms for test in term.defined))
        exponent = Fraction(1, 2) if function == "sqrt" else None
        if function == "pow":
            exponent = self._rational(expr.args[1])
        if function in _RING:
            return Term(_RING[function](*(term.value for term in terms)), defined)
        if function in _FORMULAS:
            return Term(self._term(filled(_FORMULAS[function], *expr.args)).value, defined)
        if function == "div":
            return self._quotient(x, y, defined)
        if function == "floor":
            return Term(self._floor(x), defined)
        if function == "mod":
            if z3.is_int(x) and z3.is_int(y):  # Z3's remainder is never negative
                value = x % y if (self._rational(expr.args[1]) or 0) > 0 else None
                value = z3.If(y > 0, x % y, -(-x % -y)) if value is None else value
            else:
                value = x - y * self._floor(_real(x) / _real(y))
            self.is_polynomial = False
            return Term(value, (*defined, y != 0))
        if (
            exponent is not None
            and max(abs(exponent.numerator), exponent.denominator) <= _MOST_DEGREE
        ):
            return self._power(x, exponent, defined)
        return self._opaque(expr, [term.value for term in terms], defined)

    def _quotient(self, x: Any, y: Any, defined: tuple[Formula, ...]) -> Term:
        return Term(_real(x) / _real(y), (*defined, y != 0))

    def _floor(self, x: Any) -> Any:
        self.is_polynomial = False
        return x if z3.is_int(x) else z3.ToInt(x)

    def _power(self, x: Any, exponent: Fraction, defined: tuple[Formula, ...]) -> Term:
        one = self._numeral(Fraction(1))
        if (degree := exponent.denominator) > 1:
            root = self._unknown(f"root {degree}", [_real(x)], False)
            self._add_fact(z3.Implies(x >= 0, z3.And(root >= 0, z3.Product([root] * degree) == x)))
            x, defined = root, (*defined, x >= 0)
        value = reduce(operator.mul, [x] * abs(exponent.numerator)) if exponent else one
        return Term(value, defined) if exponent >= 0 else self._quotient(one, value, defined)

    def _opaque(self, expr: Call, args: list[Any], defined: tuple[Formula, ...]) -> Term:
        if (domain := domain_of(expr)) is None:
            raise Untranslatable
        self.is_exact = False
        defined = (*defined, self.holds(domain))
        value = self._unknown(expr.function, list(map(_real, args)), expr.type <= Type.INTEGER)
        self._terms[expr] = Term(value)
        for fact in facts_about(expr):
            self._add_fact(z3.Implies(self._all(defined), self.holds(fact)))
        return Term(value, defined)

    def _applied(self, expr: Apply, function: Any, domain: Domain, args: Sequence[Expr]) -> Term:
        terms = list(map(self._term, args))
        pairs = list(zip(args, domain.arguments, strict=True))
        defined = [test for term in terms for test in term.defined]
        defined += [self.holds(test) for arg, where in pairs for test in within(arg, where)]
        values = (
            self._floor(term.value) if where.kind == "int" else _real(term.value)
            for term, where in zip(terms, domain.arguments, strict=True)
        )
        value = function(*values)
        self._terms[expr] = Term(value)
        for bound in domain.bounds(expr):
            self._add_fact(z3.Implies(self._all(defined), self.holds(bound)))
        return Term(value, tuple(defined))

    def _unknown(self, name: str, args: list[Any], is_integer: bool) -> Any:
        """Outside quantifiers it is a constant, which keeps the problem polynomial."""
        sort = self._sort(is_integer)
        if self._bound:
            return z3.Function(f"{name} {sort}", *(arg.sort() for arg in args), sort)(*args)
        self._kept += args
        return z3.Const(f"{name} {sort} {[arg.get_id() for arg in args]}", sort)

    def _add_fact(self, fact: Formula) -> None:
        self.facts.append(z3.ForAll(list(self._bound.values()), fact) if self._bound else fact)


def facts_about(expr: Call) -> list[Condition]:
    """What holds wherever the call is defined."""
    if expr.function == "pow":
        return [implies(Compare(">", expr.args[0], number(0)), Compare(">", expr, number(0)))]
    return values_of(expr.function).bounds(expr)


def _real(x: Any) -> Any:
    return z3.ToReal(x) if z3.is_int(x) else x
