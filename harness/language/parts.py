"""A claim as several simpler ones. If they all hold, it holds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import gcd

from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.structures import Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Call,
    Compare,
    Condition,
    Logic,
    Name,
    Number,
    Quantifier,
    avoiding,
    call,
    conjuncts,
    negate,
    number,
)
from harness.language.types import Type


def parts_of(claim: Claim, *, for_proof: bool = False) -> list[Claim]:
    """Premises become assumptions, and quantifiers over numbers become variables.

    An `or` counts as having premises if it is written as an implication, or if drawn cases would
    nearly always meet it at once. With `for_proof` each one does, and a congruence is split into
    those for the prime powers of its modulus.
    """
    claim = _with_existing(replace(claim, assumptions=()), claim.assumptions)
    opened = [part for relation in claim.relations for part in _opened(claim, relation, for_proof)]
    together: dict[tuple[object, ...], Claim] = {}
    for part in opened:
        alone = [relation for relation in part.relations if not isinstance(relation, Compare)]
        key = *part.variables.items(), part.assumptions, *alone
        earlier = together[key].relations if key in together else ()
        together[key] = replace(part, relations=(*earlier, *part.relations))
    return list(together.values())


def _opened(claim: Claim, relation: Condition, for_proof: bool) -> Iterator[Claim]:
    match relation:
        case Logic("and", parts):
            for part in parts:
                yield from _opened(claim, part, for_proof)
        case Logic("or", (*earlier, last)) if for_proof or _has_premises(relation):
            premises = [leaf for part in earlier for leaf in conjuncts(negate(part))]
            yield from _opened(_with_existing(claim, premises), last, for_proof)
        case Quantifier("ForAll", over=Span()) if _can_be_drawn(relation):
            yield from _opened(*_with_variable(claim, relation), for_proof)
        case Compare("==", Call("mod", (x, Number(modulus))), Number(rest)) if (
            for_proof
            and x.type <= Type.INTEGER
            and 0 <= rest < modulus
            and rest.denominator == modulus.denominator == 1
        ):
            congruences = (
                Compare("==", call("mod", x, number(q)), number(rest % q))
                for q in _coprime(int(modulus))
            )
            yield replace(claim, relations=tuple(congruences))
        case _:
            yield replace(claim, relations=(relation,))


def _coprime(modulus: int) -> Iterator[int]:
    """Its small prime powers, and what is left."""
    for factor in range(2, 100):
        if 1 < (power := gcd(modulus, factor ** modulus.bit_length())) < modulus:
            modulus //= power
            yield power
    yield modulus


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
