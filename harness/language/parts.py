"""A claim as several simpler ones. If they all hold, it holds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.structures import Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Compare,
    Condition,
    Logic,
    Name,
    Quantifier,
    avoiding,
    call,
    conjuncts,
    negate,
    number,
)


def parts_of(claim: Claim, *, every_or: bool = False) -> list[Claim]:
    """Premises become assumptions, and quantifiers over numbers become variables.

    An `or` counts as having premises if it is written as an implication, or if drawn cases would
    nearly always meet it at once. With `every_or`, each one does.
    """
    claim = _with_existing(replace(claim, assumptions=()), claim.assumptions)
    opened = [part for relation in claim.relations for part in _opened(claim, relation, every_or)]
    together: dict[tuple[object, ...], Claim] = {}
    for part in opened:
        alone = [relation for relation in part.relations if not isinstance(relation, Compare)]
        key = *part.variables.items(), part.assumptions, *alone
        earlier = together[key].relations if key in together else ()
        together[key] = replace(part, relations=(*earlier, *part.relations))
    return list(together.values())


def _opened(claim: Claim, relation: Condition, every_or: bool) -> Iterator[Claim]:
    match relation:
        case Logic("and", parts):
            for part in parts:
                yield from _opened(claim, part, every_or)
        case Logic("or", (*earlier, last)) if every_or or _has_premises(relation):
            premises = [leaf for part in earlier for leaf in conjuncts(negate(part))]
            yield from _opened(_with_existing(claim, premises), last, every_or)
        case Quantifier("ForAll", over=Span()) if _can_be_drawn(relation):
            yield from _opened(*_with_variable(claim, relation), every_or)
        case _:
            yield replace(claim, relations=(relation,))


def _has_premises(relation: Logic) -> bool:
    *earlier, last = relation.parts
    return (
        relation.written == "implies"
        or any(isinstance(part, Compare) and part.op == "!=" for part in earlier)
        or (isinstance(last, Quantifier) and last.kind == "ForAll" and _can_be_drawn(last))
    )


def _can_be_drawn(quantifier: Quantifier) -> bool:
    """`x in S` is better tested than searched, and so is a finite list of primes."""
    match quantifier.over, quantifier.body:
        case _, Compare(_, Name(name), other) if name == quantifier.variable not in other.free:
            return quantifier.body.op not in ("==", "!=") and isinstance(quantifier.over, Span)
        case Span(kind) as over, _:
            return kind != "primes" or not over.is_finite
    return False


def _with_existing(claim: Claim, assumptions: Iterable[Condition]) -> Claim:
    """The claim with more assumptions. What one of them says to exist becomes a variable."""
    for assumption in assumptions:
        match assumption:
            case Quantifier("Exists", over=Span(high=high)) if high == INF and _can_be_drawn(
                assumption
            ):
                claim, body = _with_variable(claim, assumption)
                claim = _with_existing(claim, conjuncts(body))
            case _:
                claim = replace(claim, assumptions=(*claim.assumptions, assumption))
    return claim


def _with_variable(claim: Claim, quantifier: Quantifier) -> tuple[Claim, Condition]:
    quantifier = avoiding(quantifier, claim.variables)
    over, name = quantifier.over, quantifier.variable
    assert isinstance(over, Span)
    low = over.low
    assumptions = claim.assumptions
    if over.kind == "primes":
        low = number(2) if low == MINUS_INF else low
        assumptions += (Compare("==", call("isprime", Name(name, over.type)), number(1)),)
    kind = "int" if over.kind == "primes" else over.kind
    domain = Domain(kind, low, over.high, low != MINUS_INF, over.high != INF)
    variables = {**claim.variables, name: domain}
    return replace(claim, variables=variables, assumptions=assumptions), quantifier.body
