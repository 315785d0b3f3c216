"""Cases per CPU second in Hypothesis, which is credited with every example that it runs."""

import time
from contextlib import suppress

from hypothesis import HealthCheck, given, settings


class TimeUp(BaseException):
    pass


def hypothesis_rate(strategy, check, seconds):
    cases, started = 0, time.process_time()

    @settings(
        derandomize=True,
        max_examples=10**9,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def test(value):
        nonlocal cases
        if time.process_time() - started > seconds:
            raise TimeUp
        cases += 1
        assert check(value)

    with suppress(TimeUp):
        test()
    return cases / (time.process_time() - started)
