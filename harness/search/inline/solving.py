"""Solving assumptions for a variable, above all equalities, which sampling would never meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product, zip_longest

from harness.language.analysis import combine, linear_part, steps_in, zero_of
from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.expansion import MAX_SIZE
from harness.language.rules import filled
from harness.language.totality import is_total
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
    Number,
    as_complex,
    call,
    fresh_name,
    number,
    substitute,
    walk,
)
from harness.language.types import Type
from harness.search.inline.space import rational

_ZERO, _ONE, _TWO = number(0), number(1), number(2)


@dataclass(frozen=True)
class Solved:
    """A claim in fewer variables. Each of its cases is, through `values`, one of the original."""

    claim: Claim
    values: Mapping[str, Expr] = field(default_factory=dict)  # of the variables that are gone
    added: frozenset[str] = frozenset()  # variables that pick one of several solutions
    brackets: frozenset[str] = frozenset()  # those that only say where to look for a root
    members: tuple[str, ...] = ()  # the variables of quantifiers, which a witness also gives
    unsolved: tuple[Condition, ...] = ()  # the relations, before any value was put into them


@dataclass(frozen=True)
class _Solution:
    name: str
    value: Expr
    conditions: tuple[Condition, ...]
    variables: Mapping[str, Domain] = field(default_factory=dict)
    is_root: bool = False


def solve_assumptions(start: Claim | Solved) -> Solved:
    solved = Solved(start) if isinstance(start, Claim) else start
    solved = replace(solved, unsolved=solved.unsolved or solved.claim.relations)
    while step := next(_solutions(solved), None):
        smaller = _eliminate(solved, *step)
        # Each step of a linear system multiplies its size. Z3 solves what is left.
        if any(node.size > MAX_SIZE // 10 for node in smaller.values.values()):
            break
        solved = smaller
    for assumption in solved.claim.assumptions:
        if isinstance(assumption, Compare) and assumption.op not in ("==", "!="):
            solved = replace(solved, claim=_narrowed(solved.claim, assumption))
    return solved


def solve_lines(claim: Claim) -> Solved:
    """Without the variables that equations merely name, as n in `n == a**3 + b**3`."""
    solved = Solved(claim, unsolved=claim.relations)
    for name in claim.variables:
        found = [
            # With the variable on the left, its value is seldom a quotient.
            (index, call("sub", *sorted((x.left, x.right), key=lambda side: name not in side.free)))
            for index, x in enumerate(solved.claim.assumptions)
            if isinstance(x, Compare) and x.op == "==" and name in x.free
        ]
        lines = [linear_part(difference, name) for _, difference in found]
        is_named = all(line and not line[0].free and rational(line[0]) for line in lines)
        is_free = not any(name in domain.free for domain in solved.claim.variables.values())
        if found and is_named and is_free and (line := _by_line(solved.claim, found[0][1], name)):
            solved = _eliminate(solved, found[0][0], line)
    return solved


def _narrowed(claim: Claim, assumption: Compare) -> Claim:
    """The claim with `x > 20` or `x <= y` made an end of a domain, where the search looks hard."""
    small, large = assumption.left, assumption.right
    if assumption.op in (">", ">="):
        small, large = large, small
    names = list(claim.variables)
    for variable, bound, is_low in ((large, small, True), (small, large, False)):
        if not (isinstance(variable, Name) and is_total(bound)):
            continue
        domain = claim.variables[variable.name]
        if assumption.mentions_complex or bound.free - set(names[: names.index(variable.name)]):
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


def _solutions(solved: Solved) -> Iterator[tuple[int, _Solution]]:
    """The best first: linear in a real, then in an integer, in a square, and at last a root."""
    claim = solved.claim
    in_ends = {name for d in claim.variables.values() for name in d.free}
    candidates = [
        (index, call("sub", equality.left, equality.right), name)
        for index, equality in enumerate(claim.assumptions)
        if isinstance(equality, Compare) and equality.op == "=="
        for name in reversed(list(claim.variables))
        if name in equality.free and name not in in_ends | solved.brackets
    ]
    candidates.sort(key=lambda found: claim.variables[found[2]].kind == "int")
    # A root within a root costs the square, and Z3 solves systems better.
    by_root = () if solved.brackets else (_by_root,)
    for method in (_by_line, _by_square, _by_whole_root, _by_modulus, *by_root):
        for index, difference, name in candidates:
            if solution := method(claim, difference, name):
                yield index, solution


def _by_line(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    kind = claim.variables[name].kind
    widest = {"complex": Type.COMPLEX, "rational": Type.RATIONAL}.get(kind, Type.REAL)
    if difference.type > widest:
        return None
    if not (line := linear_part(difference, name)):
        return None
    value = zero_of(line)
    conditions = [Compare("!=", line[0], _ZERO)]
    if kind == "int" and value.type > Type.INTEGER:
        if difference.type <= Type.INTEGER:
            conditions.append(Compare("==", call("mod", line[1], line[0]), _ZERO))
        else:
            conditions.append(Compare("==", value, call("floor", value)))
        value = call("floor", value)
    return _Solution(name, value, tuple(conditions))


def _by_square(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    kind = claim.variables[name].kind
    if kind in ("int", "rational") or (kind == "real" and difference.type is Type.COMPLEX):
        return None
    if len(terms := _coefficients(difference, name) or []) != 3:
        return None
    c, b, a = terms
    square: Expr = zero_of((a, c))
    centre = None if b == _ZERO else filled("-x/(2*y)", b, a)
    square = filled("x**2 + y", centre, square) if centre else square
    flip, conditions = fresh_name(name, claim.variables), [Compare("!=", a, _ZERO)]
    if kind == "real":
        conditions.append(Compare(">=", square, _ZERO))
    value = filled(
        "(1 - 2*x)*sqrt(y)", Name(flip), square if kind == "real" else as_complex(square)
    )
    value = call("add", centre, value) if centre else value
    return _Solution(name, value, tuple(conditions), {flip: Domain("int", _ZERO, _ONE, True, True)})


def _coefficients(expr: Expr, name: str) -> list[Expr] | None:
    """Those of a polynomial of degree two at most, from the constant on."""
    if line := linear_part(expr, name):
        return [line[1], line[0]] if name in expr.free else [expr]
    match expr:
        case Call("pow", (base, Number(2))):
            return _coefficients(call("mul", base, base), name)
        case Call("neg", (inner,)):
            return _coefficients(call("sub", _ZERO, inner), name)
        case Call("add" | "sub" | "mul" | "div" as op, (left, right)):
            first, second = _coefficients(left, name), _coefficients(right, name)
            if not (first and second):
                return None
            if op in ("add", "sub"):
                return [combine(op, x, y) for x, y in zip_longest(first, second, fillvalue=_ZERO)]
            if len(second) > 1 if op == "div" else len(first) + len(second) > 4:
                return None
            terms: list[Expr] = [_ZERO] * (len(first) + len(second) - 1)
            for (i, x), (j, y) in product(enumerate(first), enumerate(second)):
                term = _ZERO if y == _ZERO and op == "mul" else combine(op, x, y)
                terms[i + j] = combine("add", terms[i + j], term)
            return terms
    return None


def _by_whole_root(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    """For an integer of which only one power occurs."""
    domain = claim.variables[name]
    if domain.kind != "int" or difference.type > Type.INTEGER:
        return None
    for power in walk(difference):
        match power:
            case Call("pow", (Name(base), Number(degree))) if base == name and degree in range(
                2, 64
            ):
                if not (line := linear_part(difference, name, power)):
                    continue
                target = call("floor", zero_of(line))
                value = filled("floor(abs(x)**(1/y))", target, number(degree))
                flips = {}
                if degree % 2:
                    value = filled("sign(x)*y", target, value)
                elif domain.type is not Type.NATURAL:
                    flip = fresh_name(name, claim.variables)
                    flips = {flip: Domain("int", _ZERO, _ONE, True, True)}
                    value = filled("(1 - 2*x)*y", Name(flip, Type.NATURAL), value)
                solves = Compare("==", substitute(difference, {name: value}), _ZERO)
                return _Solution(name, value, (Compare("!=", line[0], _ZERO), solves), flips)
    return None


def _by_modulus(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    line = linear_part(difference, name, call("abs", claim.variable(name)))
    if not line or claim.variables[name].kind != "complex" or zero_of(line).type is Type.COMPLEX:
        return None
    # The rational points of the circle, so that witnesses stay short.
    radius, slope = zero_of(line), fresh_name(name, claim.variables)
    turn = call("mul", Name(slope), Constant("I"))
    value = call("mul", radius, call("div", call("add", _ONE, turn), call("sub", _ONE, turn)))
    conditions = (Compare("!=", line[0], _ZERO), Compare(">=", radius, _ZERO))
    return _Solution(name, value, conditions, {slope: Domain("real")})


def _by_root(claim: Claim, difference: Expr, name: str) -> _Solution | None:
    """The search also draws a bracket, so it reaches each root where the sides cross."""
    domain = claim.variables[name]
    stepped = any(name in argument.free for argument, _ in steps_in(difference))
    is_costly = not name.isidentifier() and any(isinstance(x, Binder) for x in walk(difference))
    if domain.kind != "real" or is_costly or stepped or difference.type is Type.COMPLEX:
        return None
    left = fresh_name(name, claim.variables)
    right = fresh_name(name, {*claim.variables, left})
    signs = [call("sign", substitute(difference, {name: Name(end)})) for end in (left, right)]
    root = Binder("Root", difference, name, (Name(left), Name(right)))
    if not name.isidentifier():  # an entry of a vector, which a witness could not bind
        bound = fresh_name("t", difference.free)
        root = replace(root, variable=bound, body=substitute(difference, {name: Name(bound)}))
    return _Solution(
        name,
        root,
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
    bounds = [] if solution.is_root else domain.bounds(solution.value)
    rest = [substitute(other, values) for other in others if other not in guards]
    reduced = Claim(
        {**{n: d for n, d in claim.variables.items() if n != name}, **solution.variables},
        (*guards, *solution.conditions, *bounds, *rest),
        tuple(substitute(relation, values) for relation in claim.relations),
    )
    return replace(
        solved,
        claim=reduced,
        values={**{n: substitute(value, values) for n, value in solved.values.items()}, **values},
        added=solved.added.union(solution.variables),
        brackets=solved.brackets.union(solution.variables if solution.is_root else ()),
    )
