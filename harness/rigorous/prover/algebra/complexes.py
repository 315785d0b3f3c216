"""A claim about complex numbers as one about their real and imaginary parts.

Only functions without a branch cut are taken apart. Both parts are defined only if the whole is.
"""

from dataclasses import replace
from functools import cache
from typing import Any

from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.elaboration import without_casts
from harness.language.parser import parse_expression
from harness.language.tree import (
    Binder,
    Call,
    Compare,
    Condition,
    Constant,
    Expr,
    Logic,
    Name,
    Number,
    call,
    conjuncts,
    map_children,
    number,
    substitute,
)
from harness.language.types import Type
from harness.rigorous.prover.budget import Stuck

Parts = tuple[Expr, Expr | None]  # None: real by construction

# In terms of the arguments a + b*I and c + d*I.
_FORMULAS = {
    "add": ("a + c", "b + d"),
    "sub": ("a - c", "b - d"),
    "neg": ("-a", "-b"),
    "mul": ("a*c - b*d", "a*d + b*c"),
    "div": ("(a*c + b*d)/(c**2 + d**2)", "(b*c - a*d)/(c**2 + d**2)"),
    "conj": ("a", "-b"),
    "re": ("a + 0*b", None),
    "im": ("b + 0*a", None),
    "abs": ("sqrt(a**2 + b**2)", None),
    "exp": ("exp(a)*cos(b)", "exp(a)*sin(b)"),
    "sin": ("sin(a)*cosh(b)", "cos(a)*sinh(b)"),
    "cos": ("cos(a)*cosh(b)", "-sin(a)*sinh(b)"),
    "sinh": ("sinh(a)*cos(b)", "cosh(a)*sin(b)"),
    "cosh": ("cosh(a)*cos(b)", "sinh(a)*sin(b)"),
}
_QUOTIENTS = {"tan": ("sin", "cos"), "tanh": ("sinh", "cosh"), "coth": ("cosh", "sinh")}
# Each product doubles the tree, and beyond this the normal form would not be reached anyway.
_MAX_SIZE = 4000
_MAX_POWER = 8
_formula = cache(parse_expression)


def over_the_reals(claim: Claim) -> Claim:
    names = frozenset(name for name, domain in claim.variables.items() if domain.kind == "complex")
    claim = claim.map(without_casts).map(_as_reals)
    if not names and not any(node.mentions_complex for node in claim.nodes):
        return claim
    splitter = _Splitter(names)
    variables: dict[str, Domain] = {}
    for name, domain in claim.variables.items():
        if name in names:
            variables |= {part: Domain("real") for part in part_names(name)}
        else:
            variables[name] = replace(
                domain, low=splitter.real(domain.low), high=splitter.real(domain.high)
            )
    assumptions, relations = (
        tuple(leaf for condition in conditions for leaf in conjuncts(splitter.condition(condition)))
        for conditions in (claim.assumptions, claim.relations)
    )
    return Claim(variables, assumptions, relations)


def _as_reals(node: Any) -> Any:
    """A region knows which variables are integers, and must see one atom in each."""
    if isinstance(node, Name) and node.declared < Type.REAL:
        return Name(node.name)
    return map_children(node, _as_reals)


def part_names(name: str) -> tuple[str, str]:
    return f"{name}#re", f"{name}#im"


class _Splitter:
    def __init__(self, names: frozenset[str]) -> None:
        self.names = names

    def condition(self, condition: Condition) -> Condition:
        if isinstance(condition, Logic):
            return Logic(condition.op, tuple(map(self.condition, condition.parts)))
        assert isinstance(condition, Compare)
        x, y = self.parts(call("sub", condition.left, condition.right))
        zero = number(0)
        if y is None:
            return Compare(condition.op, x, zero)
        if condition.op == "==":
            return Logic(
                "and",
                (Compare("==", call("add", x, call("mul", zero, y)), zero), Compare("==", y, zero)),
            )
        if condition.op == "!=":
            return Compare(">", call("add", call("mul", x, x), call("mul", y, y)), zero)
        raise Stuck

    def real(self, expr: Expr) -> Expr:
        x, y = self.parts(expr)
        if y is not None:
            raise Stuck
        return x

    def parts(self, expr: Expr) -> Parts:
        if not expr.mentions_complex:
            return expr, None
        match expr:
            case Name(name):
                x, y = map(Name, part_names(name))
                return x, y
            case Constant():
                return number(0), number(1)
            case Call(function, args):
                return self._of_call(function, args, [self.parts(arg) for arg in args])
            case Binder("Integral" | "Sum", body, variable, ends) if variable not in self.names:
                over = replace(expr, ends=tuple(map(self.real, ends)))
                first, second = self.parts(body)
                return replace(over, body=first), second and replace(over, body=second)
        raise Stuck

    def _of_call(self, function: str, args: tuple[Expr, ...], parts: list[Parts]) -> Parts:
        if all(y is None for _, y in parts):
            return Call(function, tuple(x for x, _ in parts)), None
        if function in _QUOTIENTS:
            return _applied("div", [_applied(name, parts) for name in _QUOTIENTS[function]])
        if function != "pow":
            return _applied(function, parts)
        exponent = args[1]
        if parts[0][1] is None:  # a positive base, or the logarithm is not shown to be defined
            return _applied("exp", [_applied("mul", [(call("log", parts[0][0]), None), parts[1]])])
        if not isinstance(exponent, Number) or exponent.value not in range(1, _MAX_POWER + 1):
            raise Stuck
        power = parts[0]
        for _ in range(int(exponent.value) - 1):
            power = _applied("mul", [power, parts[0]])
        return power


def _applied(function: str, args: list[Parts]) -> Parts:
    flat = [part or number(0) for pair in args for part in pair]
    if function not in _FORMULAS or sum(part.size for part in flat) > _MAX_SIZE:
        raise Stuck
    values = dict(zip("abcd", flat, strict=False))
    x, y = _FORMULAS[function]
    return substitute(_formula(x, tuple("abcd")), values), (
        None if y is None else substitute(_formula(y, tuple("abcd")), values)
    )
