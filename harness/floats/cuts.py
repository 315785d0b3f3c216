"""Arguments on and beside branch cuts.

An error is a disc, which reaches both sides of a cut. The way in which a value was built may
still show that it lies exactly on the cut, as I*sqrt(y) does on that of atan.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from harness.floats.approx import NOWHERE, Approx, Grid
from harness.language.functions import record_of
from harness.language.functions.record import Function
from harness.language.tree import Call, Expr


def may_cross(record: Function, args: Sequence[Approx]) -> Grid:
    """Where the error of an argument reaches a cut."""
    z, crosses = args[record.cut_place], NOWHERE
    if not z.is_complex or z.is_exact:
        return crosses
    for cuts, along, across in (
        (record.real_cuts, z.value.real, z.value.imag),
        (record.imaginary_cuts, z.value.imag, z.value.real),
    ):
        if cuts and (near := np.abs(across) < (reach := 2 * z.error)).any():
            for low, high in cuts:
                crosses = crosses | (near & (along >= low - reach) & (along <= high + reach))
    if record.uncut_by is not None and crosses.any():
        return crosses & ~_is_integer(args[record.uncut_by])
    return crosses


def on_axis_of_cuts(expr: Call, value: Callable[[Expr], Approx]) -> Grid:
    """Where the argument certainly lies on the line that holds the function's cuts."""

    @cache
    def axes(part: Expr) -> tuple[Grid, Grid]:
        """Where it is certainly real, and where it is certainly imaginary."""
        z = value(part)
        real, imaginary = z.value.imag == 0, z.value.real == 0
        by_form = np.asarray(not z.is_complex), NOWHERE
        if z.is_complex and isinstance(part, Call) and not z.is_exact and (real | imaginary).any():
            by_form = _axes_of_call(part, axes, value)
        return real & (by_form[0] | z.flawless), imaginary & (by_form[1] | z.flawless)

    record = record_of(expr.function)
    if not (record.real_cuts or record.imaginary_cuts):
        return NOWHERE
    return axes(expr.args[record.cut_place])[bool(record.imaginary_cuts)]


def _axes_of_call(
    expr: Call, axes: Callable[[Expr], tuple[Grid, Grid]], value: Callable[[Expr], Approx]
) -> tuple[Grid, Grid]:
    record = record_of(expr.function)
    if not (record.cuts is not None or expr.function == "conj"):
        return NOWHERE, NOWHERE
    (real, imaginary), (real_too, imaginary_too) = axes(expr.args[0]), axes(expr.args[-1])
    match expr.function:
        case "add" | "sub" | "neg" | "conj" | "complex":
            return real & real_too, imaginary & imaginary_too
        case "mul" | "div":
            like = (real & real_too) | (imaginary & imaginary_too)
            return like, (real & imaginary_too) | (imaginary & real_too)
        case "pow":
            exponent = value(expr.args[1])
            whole, even = _is_integer(exponent), exponent.value.real % 2 == 0
            return whole & (real | (imaginary & even)), whole & imaginary & ~even
    # A function without a cut along the real axis is real there.
    return (NOWHERE if record.cuts else real & real_too), NOWHERE


def _is_integer(z: Approx) -> Grid:
    is_integer: Grid = z.flawless & (z.value == np.rint(z.value.real))
    return is_integer
