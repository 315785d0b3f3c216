"""Solving assumptions for a variable, above all equalities, which sampling would never meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from harness.language.claim import Claim, Domain
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Compare,
    Condition,
    Constant,
    Expr,
    Name,
    Node,
    Number,
    call,
    fresh_name,
    number,
    substitute,
    walk,
)

_ZERO, _ONE, _TWO = number(0), number(1), number(2)
PRIME_STEPS = frozenset({"primepi", "isprime"})
_STEPS = PRIME_STEPS | {"floor", "ceiling", "mod", "sign", "mobius", "gcd"}


@dataclass(frozen=True)
class Solved:
    """A claim in fewer variables. Each of its cases is, through `values`, one of the original."""

    claim: Claim
    values: Mapping[str, Expr] = field(default_factory=dict)  # of the variables that are gone
    added: frozenset[str] = frozenset()  # variables that pick one of several solutions
    brackets: frozenset[str] = frozenset()  # those that only say where to look for a root


@dataclass(frozen=True)
class _Solution:
    name: str
    value: Expr
    conditions: tuple[Condition, ...]
    variables: Mapping[str, Domain] = field(default_factory=dict)
    is_root: bool = False


def solve_assumptions(claim: Claim) -> Solved:
    solved = Solved(claim)
    while step := next(_solutions(solved), None):
        solved = _eliminate(solved, *step)
    for assumption in solved.claim.assumptions:
        if isinstance(assumption, Compare) and assumption.op not in ("==", "!="):
            solved = replace(solved, claim=_narrowed(solved.claim, assumption))
    return solved


def _narrowed(claim: Claim, assumption: Compare) -> Claim:
    """The claim with `x > 20` or `x <= y` made an end of a domain, where the search looks hard."""
    small, large = assumption.left, assumption.right
    if assumption.op in (">", ">="):
        small, large = large, small
    names = list(claim.variables)
    for variable, bound, is_low in ((large, small, True), (small, large, False)):
        if not (isinstance(variable, Name) and _is_total(bound)):
            continue
        domain = claim.variables[variable.name]
        if claim.mentions_complex(assumption) or bound.free - set(
            names[: names.index(variable.name)]
        ):
            continue
        closed = "=" in assumption.op
        end, was_closed = (
            (domain.low, domain.low_closed) if is_low else (domain.high, domain.high_closed)
        )
        kept: tuple[Condition, ...] = ()
        if end not in (INF, MINUS_INF):
            bound = call("max" if is_low else "min", end, bound)
            # Either end may be the one that binds, so the new one is closed if either is.
            kept = () if was_closed or not closed else (Compare("!=", variable, end),)
            closed = closed or was_closed
        if is_low:
            domain = replace(domain, low=bound, low_closed=closed)
        else:
            domain = replace(domain, high=bound, high_closed=closed)
        variables = {**claim.variables, variable.name: domain}
        return Claim(variables, (*kept, *claim.assumptions), claim.relations)
    return claim


def _is_total(expr: Expr) -> bool:
    """Defined everywhere, so that it needs none of the assumptions before it."""
    match expr:
        case Call("div" | "pow" as op, (first, Number(value))):
            return _is_total(first) and value > 0 and (op == "div" or value.denominator == 1)
        case Call("add" | "sub" | "mul" | "neg" | "abs", args):
            return all(map(_is_total, args))
    return isinstance(expr, Name | Number | Constant)


def step_arguments(node: Node) -> Iterator[tuple[Expr, bool]]:
    """What must be an integer for the node to jump, and whether it must be a prime."""
    for part in walk(node):
        match part:
            case Call("mod", (top, bottom)):
                yield call("div", top, bottom), False
            case Call(function, (argument, *_)) if function in _STEPS:
                yield argument, function in PRIME_STEPS
            case Binder("Sum" | "Product"):
                yield from ((end, part.over_primes) for end in part.ends if end.free)


def isolate(expr: Expr, target: Expr, name: str, sign: Expr = _ONE) -> Expr | None:
    """A value of the variable that makes `expr` equal `target`, if it occurs just once.

    Where there may be two, `sign` picks one.
    """
    if expr == Name(name):
        return target
    if not isinstance(expr, Call) or sum(name in arg.free for arg in expr.args) != 1:
        return None
    first = name in expr.args[0].free
    inner, other = expr.args[0 if first else 1], expr.args[-1 if first else 0]
    inverses = {
        "add": call("sub", target, other),
        "sub": call("add", target, other) if first else call("sub", other, target),
        "mul": call("div", target, other),
        "div": call("mul", target, other) if first else call("div", other, target),
        "abs": call("mul", sign, target),
        "pow": call("mul", sign, call("pow", target, call("div", _ONE, other)))
        if first
        else call("div", call("log", target), call("log", other)),
        "neg": call("neg", target),
        "sqrt": call("pow", target, _TWO),
        "exp": call("log", target),
        "log": call("exp", target),
    }
    inverse = inverses.get(expr.function)
    return isolate(inner, inverse, name, sign) if inverse else None


def _solutions(solved: Solved) -> Iterator[tuple[int, _Solution]]:
    """The best first: linear in a real, then in an integer, in a square, and at last a root."""
    claim = solved.claim
    in_ends = {name for d in claim.variables.values() for name in d.low.free | d.high.free}
    candidates = [
        (index, call("sub", equality.left, equality.right), name)
        for index, equality in enumerate(claim.assumptions)
        if isinstance(equality, Compare) and equality.op == "=="
        for name in reversed(list(claim.variables))
        if name in equality.free and name not in in_ends | solved.brackets
    ]
    candidates.sort(key=lambda found: claim.variables[found[2]].kind == "int")
    for method in (_by_line, _by_square, _by_modulus, _by_root):
        for index, difference, name in candidates:
            if solution := method(claim, difference, name):
                yield index, solution


def _by_line(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    if claim.variables[name].kind != "complex" and claim.mentions_complex(difference):
        return None
    if not (line := _line(difference, Name(name))):
        return None
    value = _ratio(line)
    whole = (Compare("==", value, call("floor", value)),)
    is_integer = claim.variables[name].kind == "int"
    return _Solution(name, value, (Compare("!=", line[0], _ZERO), *(whole if is_integer else ())))


def _by_square(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    line = _line(difference, call("pow", Name(name), _TWO))
    if not line or claim.variables[name].kind != "real" or claim.mentions_complex(difference):
        return None
    square, flip = _ratio(line), fresh_name(name, claim.variables)
    sign = call("sub", _ONE, call("mul", _TWO, Name(flip)))
    conditions = (Compare("!=", line[0], _ZERO), Compare(">=", square, _ZERO))
    choice = {flip: Domain("int", _ZERO, _ONE, True, True)}
    return _Solution(name, call("mul", sign, call("sqrt", square)), conditions, choice)


def _by_modulus(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    line = _line(difference, call("abs", Name(name)))
    if not line or claim.variables[name].kind != "complex":
        return None
    # The rational points of the circle, so that witnesses stay short.
    radius, slope = _ratio(line), fresh_name(name, claim.variables)
    turn = call("mul", Name(slope), Constant("I"))
    value = call("mul", radius, call("div", call("add", _ONE, turn), call("sub", _ONE, turn)))
    conditions = (Compare("!=", line[0], _ZERO), Compare(">=", radius, _ZERO))
    return _Solution(name, value, conditions, {slope: Domain("real")})


def _by_root(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    """The search also draws a bracket, so it reaches each root where the sides cross."""
    domain = claim.variables[name]
    stepped = any(name in argument.free for argument, _ in step_arguments(difference))
    if domain.kind != "real" or stepped or claim.mentions_complex(difference):
        return None
    left = fresh_name(name, claim.variables)
    right = fresh_name(name, {*claim.variables, left})
    signs = [call("sign", substitute(difference, {name: Name(end)})) for end in (left, right)]
    return _Solution(
        name,
        Binder("Root", difference, name, (Name(left), Name(right))),
        (Compare("<", call("mul", *signs), _ZERO),),
        {left: domain, right: replace(domain, low=Name(left), low_closed=False)},
        is_root=True,
    )


def _eliminate(solved: Solved, index: int, solution: _Solution) -> Solved:
    claim, name = solved.claim, solution.name
    domain, values = claim.variables[name], {name: solution.value}
    others = [*claim.assumptions[:index], *claim.assumptions[index + 1 :]]
    # What guards the equality must still come before its solution.
    guards = [other for other in others[:index] if name not in other.free]
    bounds = [
        Compare("<=" if closed else "<", small, large)
        for small, large, closed in (
            (domain.low, solution.value, domain.low_closed),
            (solution.value, domain.high, domain.high_closed),
        )
        if small != MINUS_INF and large != INF and not solution.is_root
    ]
    rest = [substitute(other, values) for other in others if other not in guards]
    reduced = Claim(
        {**{n: d for n, d in claim.variables.items() if n != name}, **solution.variables},
        (*guards, *solution.conditions, *bounds, *rest),
        tuple(substitute(relation, values) for relation in claim.relations),
    )
    return Solved(
        reduced,
        {**{n: substitute(value, values) for n, value in solved.values.items()}, **values},
        solved.added.union(solution.variables),
        solved.brackets.union(solution.variables if solution.is_root else ()),
    )


def _ratio(line: tuple[Expr, Expr]) -> Expr:
    slope, offset = line
    negated = _combine("sub", _ZERO, offset)
    return negated if slope == _ONE else call("div", negated, slope)


def _line(expr: Expr, unknown: Expr) -> tuple[Expr, Expr] | None:
    """The slope and offset of an expression that is linear in `unknown`."""
    if expr == unknown:
        return _ONE, _ZERO
    if not expr.free & unknown.free:
        return _ZERO, expr
    match expr:
        case Call("neg", (inner,)):
            return _line(call("sub", _ZERO, inner), unknown)
        case Call("add" | "sub" as op, (left, right)):
            if (first := _line(left, unknown)) and (second := _line(right, unknown)):
                return _combine(op, first[0], second[0]), _combine(op, first[1], second[1])
        case Call("mul", (factor, inner)) if not factor.free & unknown.free:
            return _line(call("mul", inner, factor), unknown)
        case Call("mul" | "div" as op, (inner, factor)) if not factor.free & unknown.free:
            if line := _line(inner, unknown):
                return _combine(op, line[0], factor), _combine(op, line[1], factor)
    return None


def _combine(op: str, left: Expr, right: Expr) -> Expr:
    """Dropping a factor here hides no undefined point: the slope keeps each of them."""
    if right == _ZERO and op in ("add", "sub"):
        return left
    if left == _ZERO and op != "sub":
        return right if op == "add" else left
    if left == _ZERO:
        if isinstance(right, Call) and right.function in ("neg", "sub"):
            return right.args[0] if right.function == "neg" else call("sub", *right.args[::-1])
        return call("neg", right)
    return right if left == _ONE and op == "mul" else call(op, left, right)
