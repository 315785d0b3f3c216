"""The cost of a proof attempt, counted in steps so that verdicts repeat on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.rigorous.point.work import Work


class Stuck(Exception):
    """This route leads nowhere. Another may."""


class Exhausted(Exception):
    """The steps are spent, and the whole attempt ends."""


class Budget:
    """Unlike `Work`, it ends the whole attempt when it runs out."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Exhausted

    @contextmanager
    def lent(self) -> Iterator[Work]:
        """Steps for Arb, with enough kept back to try something else."""
        work = Work(self.left * 2 // 3)
        try:
            yield work
        finally:
            self.left -= min(work.spent, work.limit)
