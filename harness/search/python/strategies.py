"""Letting Hypothesis draw and shrink the cases of a body that uses `case.draw`."""

from contextlib import suppress
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

from harness.api.exact_draws import Draws
from harness.search.python.search import Found, Search

# Shrinking usually ends within a hundred calls; this bounds the rare long one.
_MOST_SHRINKS = 600
# What Hypothesis spends on drawing a case, in steps.
_OWN_WORK = 500


class _Failed(Exception):
    pass


class _Enough(BaseException):
    pass


def search_with_strategies(search: Search, number: int) -> None:
    """Raises Found with the smallest failure. The same `number` gives the same cases."""
    search.single, search.all_hold, search.method = True, False, "exact cases"
    failures: list[Found] = []
    shrinks = started = finished = 0

    def attempt(data: st.DataObject) -> None:
        nonlocal shrinks, started, finished
        started += 1
        shrinks += bool(failures)
        search.work += _OWN_WORK
        try:
            search.exact(Draws(), data.draw)
        except Found as found:
            failures.append(found)
            if search.effort.quick or shrinks > _MOST_SHRINKS:
                raise _Enough from None
            raise _Failed from None
        finished += 1
        if shrinks > _MOST_SHRINKS or (not failures and search.spent() and not search.starved):
            raise _Enough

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
        # Hypothesis stops by itself when it runs out of values, or rejects nearly all of them.
        search.exhausted = 2 * finished > started
    if failures:
        raise failures[-1]
