"""Parts of a claim that drawn cases cannot hit, each as a claim with equalities to solve."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from harness.language.claim import Claim
from harness.language.tree import Call, Compare, Condition, Expr, Logic, Number, conjuncts, number

# Each gets a search of its own, and several `or`s multiply them.
_MOST_CASES = 6
_ZERO = number(0)


def equality_cases(claim: Claim) -> Iterator[Claim]:
    """Claims with the same variables and relations, whose assumptions imply those of this one."""
    return islice(chain(_alternatives(claim), _vanishing_sums(claim)), _MOST_CASES)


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
