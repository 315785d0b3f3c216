"""Letting Hypothesis draw and shrink the cases of a body that uses `case.draw`."""

from contextlib import suppress
from unittest.mock import patch

import numpy as np
from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from harness.engines.python_check.search import Found, Search
from harness.engines.python_check.sources import Point

# Shrinking usually ends within a hundred calls; this bounds the rare long one.
_MOST_SHRINKS = 600


class _Failed(Exception):
    pass


class _Enough(BaseException):
    pass


def search_with_strategies(search: Search, number: int) -> None:
    """Raises Found with the smallest failure. The same `number` gives the same cases."""
    search.single, search.all_hold = True, False
    failures: list[Found] = []
    shrinks = 0

    def attempt(data: st.DataObject) -> None:
        nonlocal shrinks
        shrinks += bool(failures)
        done = search.spent() and not search.starved
        if shrinks > _MOST_SHRINKS or (failures and search.effort.quick) or (done and not failures):
            raise _Enough
        search.work += 300  # Hypothesis's own
        # While shrinking, the other draws stay as they were in the first failure.
        kept = failures[0].failure.source.taken if failures else Point()
        if failures:
            search.picker.rng = np.random.default_rng(number)
        try:
            search.exact(Point(kept.picks, kept.entries), data.draw, walk=not failures)
        except Found as found:
            failures.append(found)
            raise _Failed from None

    options = settings(
        max_examples=10**9,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )
    test = seed(number)(options(given(st.data())(attempt)))
    # Hypothesis would take constants from whichever modules this process has loaded.
    with (
        patch.object(providers, "_get_local_constants", Constants, create=True),
        suppress(_Failed, _Enough, Unsatisfiable),
    ):
        test()
        taken = search.last.source.taken if search.last else Point()
        search.exhausted = not taken.entries and not taken.picks
    if failures:
        raise failures[-1]
