"""A claim about vectors, sets or functions, as one about numbers for each size or family."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice, product
from math import ceil

from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.instances import membership, placed
from harness.language.structures import Items
from harness.language.tree import (
    MINUS_INF,
    Compare,
    Condition,
    Expr,
    N,
    Name,
    all_of,
    conjuncts,
    number,
    substitute,
)
from harness.language.types import Sort
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Undefined
from harness.search.inline.families import FAMILIES, function_of, with_fitting_functions
from harness.search.inline.solving import Solved
from harness.search.inline.space import rational
from harness.search.inline.unrolling import unrolled

# Some inequalities first fail at a length such as 14 or 25.
_LENGTHS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 20, 25, 32)
# Sets and tables have far more cases at each size.
_LARGEST_SET, _LARGEST_TABLE = 7, 8
# Up to here, sizes that need not agree are also tried unequal.
_LARGEST_UNEQUAL, _MOST_UNEQUAL = 3, 16
_LONGEST = 200


class Shapes:
    def __init__(self, claim: Claim) -> None:
        self._claim = claim
        structured = {n: d for n, d in claim.variables.items() if d.sort is not Sort.NUMBER}
        measures = (x for d in structured.values() for x in (d.length, *d.arguments) if x)
        counts = {name for measure in measures for name in measure.free}
        self._counts = [
            n for n, d in claim.variables.items() if n in counts and n not in structured
        ]
        self._free = [*self._counts, *(n for n, d in structured.items() if not d.length)]
        self._functions = [name for name, domain in structured.items() if domain.arguments]
        self._tried: dict[str, dict[int | str, None]] = {name: {} for name in structured}

    def __iter__(self) -> Iterator[Solved]:
        seen = set()
        for sizes, family in self._choices():
            with suppress(ClaimError, NoValue):  # too large, or no such size
                shaped, labels = self._shaped(sizes, family)
                if (key := tuple(shaped.values.items())) in seen:
                    continue
                seen.add(key)
                if found := with_fitting_functions(shaped):
                    for name, label in labels.items():
                        self._tried[name][label] = None
                    yield found

    @property
    def tried(self) -> dict[str, str]:
        return {
            name: _in_words(self._claim.variables[name], list(labels))
            for name, labels in self._tried.items()
            if labels
        }

    def _choices(self) -> Iterator[tuple[dict[str, int], str | None]]:
        domains = self._claim.variables.values()
        largest = _LARGEST_TABLE if self._functions else max(_LENGTHS)
        largest = _LARGEST_SET if any(d.sort is Sort.SET for d in domains) else largest
        for size in (size for size in _LENGTHS if size <= largest):
            sizes = dict.fromkeys(self._free, size)
            yield sizes, None
            unequal = product(range(size + 1), repeat=len(self._free))
            for each in islice(unequal, _MOST_UNEQUAL) if size <= _LARGEST_UNEQUAL else ():
                yield dict(zip(self._free, each, strict=True)), None
            if size == 2 and self._functions:
                yield from ((sizes, family) for family in FAMILIES)

    def _shaped(
        self, sizes: Mapping[str, int], family: str | None
    ) -> tuple[Solved, dict[str, int | str]]:
        claim = self._claim
        variables: dict[str, Domain] = {}
        values: dict[str, Expr] = {}
        labels: dict[str, int | str] = {}
        needed: list[Condition] = []
        for name, domain in claim.variables.items():
            domain = domain.map(lambda part: unrolled(_placed(claim, values, part)))
            if name in self._counts:
                values[name] = _count(domain, sizes[name])
                needed += domain.bounds(values[name])
            elif domain.sort is Sort.NUMBER:
                variables[name] = domain
            elif domain.arguments:
                values[name], own, labels[name] = function_of(name, domain, sizes[name], family)
                needed += membership(values[name], domain) if family else []
                variables |= own
            else:
                size = labels[name] = _whole(domain.length) if domain.length else sizes[name]
                own = _items(name, domain, size)
                items = tuple(Name(item, domain.type) for item in own)
                values[name] = Items(items, is_set=domain.sort is Sort.SET)
                variables |= own
        assumptions, relations = (
            [
                leaf
                for each in conditions
                for leaf in conjuncts(unrolled(_placed(claim, values, each)))
            ]
            for conditions in ((*needed, *claim.assumptions), claim.relations)
        )
        for assumption in assumptions:
            is_constant = isinstance(assumption, Compare) and not assumption.free
            if is_constant and BallEvaluator({}).decide(assumption) is False:
                raise Undefined
        together = (
            relations if all(isinstance(x, Compare) for x in relations) else [all_of(relations)]
        )
        added = frozenset(variables.keys() - claim.variables.keys())
        return Solved(Claim(variables, tuple(assumptions), tuple(together)), values, added), labels


def _placed(claim: Claim, values: Mapping[str, Expr], node: N) -> N:
    structured = {name: x for name, x in values.items() if x.sort is not Sort.NUMBER}
    counts = {name: x for name, x in values.items() if name not in structured}
    return substitute(placed(node, claim.variables, structured), counts)


def _count(domain: Domain, size: int) -> Expr:
    """Small values, or the first ones of a domain that starts late."""
    start = rational(domain.low) if not domain.low.free and domain.low != MINUS_INF else None
    return number(size + (ceil(start) if start and start > _LARGEST_UNEQUAL else 0))


def _whole(length: Expr) -> int:
    size = None if length.free else rational(length)
    if size is None or size not in range(_LONGEST):
        raise Undefined
    return int(size)


def _items(name: str, domain: Domain, size: int) -> dict[str, Domain]:
    """Those of a set increase."""
    items, numbers = {}, domain.numbers
    for place in range(size):
        items[item := f"{name}[{place}]"] = numbers
        if domain.sort is Sort.SET and domain.kind != "complex":
            numbers = replace(numbers, low=Name(item, domain.type), low_closed=False)
    return items


def _in_words(domain: Domain, labels: Sequence[int | str]) -> str:
    sizes = sorted(label for label in labels if isinstance(label, int))
    noun = {Sort.LIST: "vectors of length", Sort.SET: "sets of size"}.get(
        domain.sort, "tables of size"
    )
    runs = [[x for _, x in run] for _, run in groupby(enumerate(sizes), lambda x: x[1] - x[0])]
    listed = (
        f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )
    words = [f"{noun} {', '.join(listed)}"] if sizes else []
    formulas = [label for label in labels if isinstance(label, str)]
    if formulas:
        words.append(formulas[0] + f" and {len(formulas) - 1} more families" * (len(formulas) > 1))
    return "; ".join(words)
