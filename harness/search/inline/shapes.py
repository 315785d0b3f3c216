"""A claim about vectors, sets or functions, as one about numbers for each size or family."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice, product
from math import ceil, floor

from harness.errors import ClaimError
from harness.language.claim import Claim
from harness.language.domains import Domain
from harness.language.instances import membership, placed
from harness.language.rules import filled
from harness.language.sets import NOTHING
from harness.language.structures import Fold, Items, Span
from harness.language.tree import (
    INF,
    MINUS_INF,
    Choice,
    Compare,
    Condition,
    Expr,
    N,
    Name,
    all_of,
    call,
    conjuncts,
    number,
    substitute,
)
from harness.language.types import Sort, Type
from harness.rigorous.point.evaluator import BallEvaluator
from harness.rigorous.point.values import NoValue, Undefined
from harness.rigorous.point.work import Work
from harness.search.inline.families import FAMILIES, function_of, with_fitting_functions
from harness.search.inline.scatter import landmarks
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
# So many sizes are taken from the claim's own constants.
_MOST_LANDMARKS = 4
# The subsets of so few integers are also listed by number, which reaches every size.
_LARGEST_UNIVERSE = 24
SUBSETS = "subsets of any size"
_FITTING_WORK = 1_200_000
_STEPS_PER_NODE = 20  # for writing a shape out


class Shapes:
    def __init__(self, claim: Claim, share: float = 1) -> None:
        self._claim = claim
        structured = {n: d for n, d in claim.variables.items() if d.sort is not Sort.NUMBER}
        measures = (x for d in structured.values() for x in (d.length, *d.arguments) if x)
        counts = {name for measure in measures for name in measure.free}
        self._counts = [
            n for n, d in claim.variables.items() if n in counts and n not in structured
        ]
        self._free = [*self._counts, *(n for n, d in structured.items() if not d.length)]
        self._functions = [name for name, domain in structured.items() if domain.arguments]
        self._fitting = Work(int(_FITTING_WORK * share))
        self._nodes = 0
        self._tried: dict[str, dict[int | str, None]] = {name: {} for name in structured}

    def __iter__(self) -> Iterator[Solved]:
        seen = set()
        for sizes, family in self._choices():
            with suppress(ClaimError, NoValue):  # too large, or no such size
                shaped, labels = self._shaped(sizes, family)
                if (key := tuple(shaped.values.items())) in seen:
                    continue
                seen.add(key)
                self._nodes += sum(node.size for node in shaped.claim.nodes)
                if found := with_fitting_functions(shaped, self._fitting):
                    for name, label in labels.items():
                        self._tried[name][label] = None
                    yield found

    @property
    def work(self) -> int:
        return self._nodes * _STEPS_PER_NODE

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
            if 0 < size < _LARGEST_UNEQUAL and len(self._free) > 2:  # too many to try all
                yield from (({**sizes, name: size + 1}, None) for name in self._free)
            unequal = product(range(size + 1), repeat=len(self._free))
            for each in islice(unequal, _MOST_UNEQUAL) if size <= _LARGEST_UNEQUAL else ():
                yield dict(zip(self._free, each, strict=True)), None
            if size == 2 and self._functions:
                yield from ((sizes, family) for family in FAMILIES)
        if any(map(_universe, domains)):
            yield dict.fromkeys(self._free, _LARGEST_UNEQUAL), SUBSETS
        marks = {
            int(x) + step for x in landmarks(self._claim) if abs(x) < _LONGEST for step in (0, 1)
        }
        for size in sorted(x for x in marks if x > _LARGEST_SET)[:_MOST_LANDMARKS]:
            if not self._functions:
                yield dict.fromkeys(self._free, size), None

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
            elif family == SUBSETS and (universe := _universe(domain)):
                values[name], own = _subsets(name, universe)
                labels[name] = SUBSETS
                variables |= own
            elif domain.arguments:
                formula = None if family == SUBSETS else family
                values[name], own, labels[name] = function_of(name, domain, sizes[name], formula)
                needed += membership(values[name], domain) if formula else []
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
        return Solved(
            Claim(variables, tuple(assumptions), tuple(together)),
            values,
            added,
            unsolved=(all_of(claim.relations),) * len(together),
        ), labels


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
    if size is None or size not in range(_LONGEST + 1):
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


def _universe(domain: Domain) -> range | None:
    """The integers from which a set is taken, if they are few."""
    if domain.sort is not Sort.SET or domain.kind != "int" or domain.free:
        return None
    low, high = (None if x in (INF, MINUS_INF) else rational(x) for x in (domain.low, domain.high))
    if low is None or high is None or not _LARGEST_SET < high - low < _LARGEST_UNIVERSE:
        return None
    first = ceil(low) if domain.low_closed else floor(low) + 1
    return range(first, floor(high) + 1 if domain.high_closed else ceil(high))


def _subsets(name: str, universe: range) -> tuple[Expr, dict[str, Domain]]:
    """The binary digits of one integer say which are members."""
    code, place = Name(f"{name}[]", Type.NATURAL), Name("k", Type.NATURAL)
    is_member = Compare("==", filled("floor(x/2**y) % 2", code, place), number(1))
    member = Items((call("add", place, number(universe.start)),))
    places = Span("int", number(0), number(len(universe) - 1))
    subset = Fold("Set", Choice(is_member, member, NOTHING), place.name, places)
    return subset, {code.name: Domain("int", number(0), number(2 ** len(universe)), True)}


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
