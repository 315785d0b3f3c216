"""Every engine counts its work in steps, and not by a clock, so that results repeat."""

from typing import Any

from flint import acb, arb, ctx, fmpq

from harness.language.functions import record_of
from harness.rigorous.point.operations import zeta_steps
from harness.rigorous.point.values import Undecided, Value
from harness.rigorous.sieves.primes import SIEVE_LIMIT

# A step takes one or two microseconds. A budget in seconds buys this many for each.
STEPS_PER_SECOND = 1_000_000
# This allows a sieve to 10**9.
DEFAULT_WORK = 2_000_000
# Up to this precision the interpreter costs more than the arithmetic.
_FREE_BITS = 256
_SPECIAL_COST = 60
OUT_OF_WORK = "it needs more work than is allowed"
# Of one value within what has been sieved.
_LOOKUP_STEPS = 5000


class Work:
    def __init__(self, steps: int = DEFAULT_WORK) -> None:
        self.limit = steps
        self.spent = 0
        self.memos: dict[object, Any] = {}  # of recursive definitions
        self.proving = 0  # further steps, spent on quantifiers that no search settles
        self.used_z3 = False
        self._sieved = 0

    @property
    def exhausted(self) -> bool:
        return self.spent > self.limit

    def spend(self, steps: int) -> None:
        self.spent = min(self.spent + steps * (1 + ctx.prec // _FREE_BITS), self.limit + 1)
        if self.spent > self.limit:
            raise Undecided(OUT_OF_WORK)

    def spend_on(self, function: str, argument: Value, times: int = 1) -> None:
        """What values cost beyond an operator. For special functions precision costs more."""
        record = record_of(function)
        each = (ctx.prec // _FREE_BITS) * (record.cost >= _SPECIAL_COST)
        if record.factors and isinstance(argument, fmpq):
            each = factoring_steps(argument.height_bits())
        elif function == "zeta" and isinstance(argument, acb):
            each = zeta_steps(argument) - record.ball_cost
        elif record.sieves and isinstance(argument, fmpq | arb):
            size = argument if isinstance(argument, fmpq) else argument.mid()
            reach = record.sieves * int(float(size)) if 0 < size < SIEVE_LIMIT else 0
            self.spend(max(sieving_steps(reach) - self._sieved, 0))
            self._sieved = max(sieving_steps(reach), self._sieved)
            each = min(reach // 1000, _LOOKUP_STEPS)
        self.spend(times * (record.ball_cost + each))


def sieving_steps(count: int) -> int:
    """What a sieve finds is kept for later points, so a long one is charged only in part."""
    return min(count // 20, 100_000) + count // 1000


def factoring_steps(bits: int) -> int:
    """Beyond a hundred bits, only small factors are sought."""
    return 1 << min(bits, 100) // 7
