"""The power of the distance that an integrand follows near an end of its range."""

import numpy as np

from harness.floats.approx import EPS, ZERO, Approx, Grid, exact, select
from harness.floats.arithmetic import add
from harness.floats.body import Body
from harness.floats.quadrature.features import Features
from harness.floats.quadrature.panels import Panels

# A base that has passed the root of this when the variable is this large is growing like a power.
_FAR = 1e60


def snapped_order(
    body: Body, features: Features, panels: Panels, measured: Grid, at_infinity: bool = False
) -> Approx:
    """The b nearest to `measured` for which the tree allows an integrand like d**(b - 1).

    Measuring alone would not do: the integral is about 1/b, and b may be 1e-12.
    """
    symbolic, rational = ZERO, np.zeros(len(measured))
    if features.powers:
        end = Approx(panels.anchor, 8 * EPS * np.abs(panels.anchor))
        there = body.at(exact(panels.direction * _FAR) if at_infinity else end, panels.row)
        for power in features.powers:
            base = there.value(power.base)
            counts = base.size > _FAR**0.5 if at_infinity else base.size <= base.error
            exponent = there.value(power.symbolic)
            symbolic = add(
                symbolic, select(counts, Approx(exponent.value.real, exponent.error), ZERO)
            )
            rational = rational + counts * float(power.rational)
    # The other factors are taken to follow whole or half powers.
    rational = rational + np.rint(2 * (measured - symbolic.value - rational)) / 2
    return add(symbolic, Approx(rational, np.where(rational % 0.5 == 0, 0, 2 * EPS)))
