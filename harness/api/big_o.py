"""Claims that hold with some constant. The engine reports it, and looks for growth."""

from dataclasses import replace

import numpy as np

from harness.api.arrays import Array, Operand, array
from harness.api.enclosures import floats, lower, upper
from harness.api.maths import inf, where
from harness.api.relations import Relation, Sides
from harness.api.system import current
from harness.floats.approx import Grid

# A constant is reported to three digits. One below 1e-15 is lost in the rounding of its terms.
_DIGITS, _NEGLIGIBLE = 10**4, 10**15


class Ratio(Array):
    """|f| / |g| in a claim f = O(g). It stands as a side, so it survives `&` and `implies`."""

    __slots__ = ("constant", "is_known")

    def __init__(self, ratio: Array, constant: str, is_known: Grid) -> None:
        super().__init__(ratio.data, ratio.key)
        self.constant = constant
        self.is_known = is_known


def big_o(f: Operand, g: Operand, constant: str = "C") -> Relation:
    """There is one constant such that |f| <= constant * |g| in every case and every entry."""
    small, large = abs(array(f)), abs(array(g))
    ratio = where(large == 0, where(small == 0, 0, inf), small / large)
    spread = upper(ratio) - lower(ratio)
    is_known = (spread * _DIGITS <= ratio).true | (ratio * _NEGLIGIBLE < 1).true
    is_known = is_known | (ratio == inf).true
    both = array(f) <= g
    current().unproven = True
    return replace(
        both,
        true=is_known,
        false=np.zeros_like(is_known),
        passes=is_known,
        # Rises with the ratio on every scale, and stays below 0, which would mean a violation.
        score=np.where(is_known, np.arctan(np.log(floats(ratio)) / 8) / np.pi - 0.5, -1.0),
        sides=(Sides("<=", Ratio(ratio, constant, is_known), inf, np.zeros_like(is_known)),),
    )
