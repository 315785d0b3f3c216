"""Hypothesis strategies for finite structures. Each shrinks towards few and small parts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from hypothesis import strategies as st

from harness.api.discrete.structures import Map, StepFunction

# Coarse enough for ties and repeats to be common, and for a witness to be read.
_DENOMINATOR = 12
# Beyond this, tossing a coin for each item would never give a small set.
_FEW_ITEMS = 10


def rationals(low: int | Fraction, high: int | Fraction) -> st.SearchStrategy[Fraction]:
    first, last = Fraction(low), Fraction(high)
    return st.fractions(
        first, last, max_denominator=_DENOMINATOR * first.denominator * last.denominator
    )


def subsets(items: Sequence[Any], least: int, most: int) -> st.SearchStrategy[frozenset[Any]]:
    if len(items) <= _FEW_ITEMS and least <= 1 and most == len(items):
        # A coin for each item. Hypothesis's own sets seldom leave out much of a small universe.
        coins = st.tuples(*[st.booleans()] * len(items))
        sets = coins.map(lambda kept: frozenset(compress(items, kept[::-1])))
        return sets.map(lambda chosen: chosen or frozenset(items[:least]))
    return st.frozensets(st.sampled_from(items), min_size=least, max_size=most)


def maps(source: Sequence[Any], target: Sequence[Any], injective: bool) -> st.SearchStrategy[Map]:
    if not source:
        return st.builds(Map)
    size = len(source)
    images = st.lists(st.sampled_from(target), min_size=size, max_size=size, unique=injective)
    return images.map(lambda values: Map(zip(source, values, strict=True)))


def sequences(
    terms: st.SearchStrategy[Any], least: int, most: int, increasing: bool
) -> st.SearchStrategy[list[Any]]:
    lists = st.lists(terms, min_size=least, max_size=most)
    return lists.map(sorted) if increasing else lists


def step_functions(
    start: Fraction, end: Fraction, heights: st.SearchStrategy[Fraction], most: int
) -> st.SearchStrategy[StepFunction]:
    def build(first: Fraction, later: list[tuple[Fraction, Fraction]]) -> StepFunction:
        pieces = {start: first} | {cut: height for cut, height in later if start < cut < end}
        cuts = sorted(pieces)
        return StepFunction((*cuts, end), tuple(pieces[cut] for cut in cuts))

    jumps = st.tuples(rationals(0, 1).map(lambda t: start + t * (end - start)), heights)
    return st.builds(build, heights, st.lists(jumps, max_size=most - 1))
