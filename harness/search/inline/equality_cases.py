"""Parts of a claim that drawn cases cannot hit, each as a claim with equalities to solve."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from harness.language.analysis import is_equation
from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.tree import (
    INF,
    Call,
    Compare,
    Condition,
    Expr,
    Logic,
    Name,
    Number,
    call,
    conjuncts,
    number,
    substitute,
)
from harness.language.types import Type
from harness.search.inline.solving import Solved

# Each gets a search of its own, and several `or`s multiply them.
_MOST_CASES = 6
_ZERO = number(0)


def equality_cases(claim: Claim) -> Iterator[Claim]:
    """Claims with the same variables and relations, whose assumptions imply those of this one."""
    return islice(chain(_alternatives(claim), _vanishing_sums(claim)), _MOST_CASES)


def as_fractions(claim: Claim) -> Iterator[Solved]:
    """Rationals that meet an equation are found among the quotients of small integers."""
    names = [name for name, domain in claim.variables.items() if domain.kind == "rational"]
    if not (names and any(map(is_equation, claim.assumptions))):
        return
    bottom = Name("[denominator]", Type.NATURAL)
    tops = {name: Name(f"[{name}]", Type.INTEGER) for name in names}
    values: dict[str, Expr] = {name: call("div", top, bottom) for name, top in tops.items()}
    variables = {bottom.name: Domain("int", number(1), INF, True)}
    variables |= {top.name: Domain("int") for top in tops.values()}
    added = frozenset(variables)
    variables |= {name: domain for name, domain in claim.variables.items() if name not in values}
    bounds = (test for name in names for test in claim.variables[name].bounds(claim.variable(name)))
    whole = Claim(variables, (*bounds, *claim.assumptions), claim.relations)
    yield Solved(whole.map(lambda node: substitute(node, values)), values, added)


def _alternatives(claim: Claim) -> Iterator[Claim]:
    """The first `or` that holds an equality gives way to each such part of it."""
    for index, assumption in enumerate(claim.assumptions):
        if isinstance(assumption, Logic) and assumption.op == "or" and _has_equality(assumption):
            before, after = claim.assumptions[:index], claim.assumptions[index + 1 :]
            for part in filter(_has_equality, assumption.parts):
                case = replace(claim, assumptions=(*before, *conjuncts(part), *after))
                yield from list(islice(_alternatives(case), _MOST_CASES)) or [case]
            return


def _has_equality(condition: Condition) -> bool:
    if isinstance(condition, Logic):
        return any(map(_has_equality, condition.parts))
    return isinstance(condition, Compare) and condition.op == "=="


def _vanishing_sums(claim: Claim) -> Iterator[Claim]:
    """A sum of squares that is said to be positive fails only where every square is zero."""
    for relation in (each for each in claim.relations if isinstance(each, Compare)):
        if relation.op in ("<", ">", "!=") and _ZERO in (relation.left, relation.right):
            bases = _bases(relation.right if relation.left == _ZERO else relation.left)
            if len(bases) > 1:
                zeros = (Compare("==", base, _ZERO) for base in bases)
                yield replace(claim, assumptions=(*zeros, *claim.assumptions))


def _bases(expr: Expr) -> list[Expr]:
    """What is squared in each term of a sum, or nothing if some term is of another kind."""
    match expr:
        case Call("add", (left, right)):
            first, second = _bases(left), _bases(right)
            return first + second if first and second else []
        case Call("mul", (Number(), x)) | Call("mul" | "div", (x, Number())):
            return _bases(x)
        case Call("abs" | "sqrt", (x,)) if x.free:
            return _bases(x) or [x]
        case Call("pow", (x, Number(power))) if x.free and power > 0:
            return _bases(x) or ([x] if power % 2 == 0 else [])
    return []
