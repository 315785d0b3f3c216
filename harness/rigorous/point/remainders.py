"""An integer modulo another, without forming a power, a product or a far term of a recurrence."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from flint import fmpq, fmpz, fmpz_mod_poly_ctx

from harness.language.recurrences import linear_recurrence
from harness.language.structures import Recursion
from harness.language.tree import Binder, Call, Expr, number
from harness.rigorous.calculus.smooth_pieces import index_range, indices
from harness.rigorous.point.integers import whole
from harness.rigorous.point.operations import OPERATIONS
from harness.rigorous.point.values import Undecided
from harness.rigorous.point.work import Work

if TYPE_CHECKING:
    from harness.rigorous.point.evaluator import BallEvaluator

_RING = ("add", "sub", "mul", "neg")
_STEPS_PER_TERM = 10


def remainder(expr: Expr, modulus: int, evaluator: BallEvaluator) -> int:
    """Raises NoValue, which says nothing of the value, if some part is not certainly an integer."""

    def of(part: Expr) -> int:
        return remainder(part, modulus, evaluator)

    def natural(part: Expr) -> int:
        if (n := whole(evaluator.value(part))) < 0:
            raise Undecided
        return n

    match expr:
        case Call(function, args) if function in _RING:
            return whole(OPERATIONS[function](*(fmpq(of(arg)) for arg in args))) % modulus
        case Call("pow", (base, exponent)):
            evaluator.work.spend(_squarings(n := natural(exponent), modulus))
            return int(pow(fmpz(of(base)), n, abs(modulus))) % modulus
        case Call("factorial", (argument,)):
            return _factorial(natural(argument), modulus, evaluator.work)
        case Binder("Sum" | "Product" as kind):
            first, last = index_range(expr, evaluator)
            if first is not None and last is not None:
                evaluator.work.spend(_STEPS_PER_TERM * max(last - first, 0))
                total = int(kind == "Product")
                for k in indices(expr, first, last):
                    inner = evaluator.bind(expr.variable, fmpq(int(k)), algebra=True)
                    term = remainder(expr.body, modulus, inner)
                    total = (total + term if kind == "Sum" else total * term) % modulus
                return total % modulus
        case Recursion(args=(index,)) | Call(args=(index,)) if found := linear_recurrence(expr):
            if (steps := whole(evaluator.value(index)) - found.start) > len(found.weights):
                evaluator.work.spend(len(found.weights) * _squarings(steps, modulus))
                ring = fmpz_mod_poly_ctx(abs(modulus))
                shift = ring.gen().pow_mod(steps, ring([*(-w for w in found.weights[::-1]), 1]))
                terms = (
                    replace(expr, args=(number(found.start + i),))
                    for i in range(len(found.weights))
                )
                return sum(of(term) * int(shift[i]) for i, term in enumerate(terms)) % modulus
    return whole(evaluator.value(expr)) % modulus


def _squarings(exponent: int, modulus: int) -> int:
    return exponent.bit_length() * (1 + (modulus.bit_length() // 256) ** 2) // 8


def _factorial(n: int, modulus: int, work: Work) -> int:
    if n >= abs(modulus):
        return 0
    work.spend(n // 4)
    total = 1
    for k in range(2, n + 1):
        total = total * k % modulus
    return total % modulus
